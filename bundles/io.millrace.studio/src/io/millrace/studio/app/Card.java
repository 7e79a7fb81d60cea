package io.millrace.studio.app;

import io.millrace.studio.ui.Icons;
import io.millrace.studio.ui.Look;
import io.millrace.studio.ui.Shade;
import io.millrace.studio.ui.Ui;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.accessibility.AccessibleListener;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.graphics.TextLayout;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Composite;

/** A large button of the welcome page, with an icon, a title and a sentence. */
public final class Card extends Canvas {
  private static final int HEIGHT = 108;
  private static final int PADDING = 14;

  private final String icon;
  private final String title;
  private final String text;
  private boolean hot;

  Card(Composite parent, String icon, String title, String text, Runnable action) {
    super(parent, SWT.DOUBLE_BUFFERED);
    this.icon = icon;
    this.title = title;
    this.text = text;
    GridDataFactory.fillDefaults().grab(true, false).hint(SWT.DEFAULT, HEIGHT).applyTo(this);
    setCursor(parent.getDisplay().getSystemCursor(SWT.CURSOR_HAND));
    getAccessible()
        .addAccessibleListener(AccessibleListener.getNameAdapter(event -> event.result = title));
    addListener(SWT.Paint, event -> paint(event.gc));
    addListener(SWT.MouseUp, event -> Ui.later(this, action));
    addListener(SWT.Traverse, event -> event.doit = event.detail != SWT.TRAVERSE_RETURN);
    addListener(
        SWT.KeyDown,
        event -> {
          if (event.character == SWT.CR || event.character == ' ') {
            Ui.later(this, action);
          }
        });
    for (int type : new int[] {SWT.MouseEnter, SWT.MouseExit, SWT.FocusIn, SWT.FocusOut}) {
      addListener(
          type,
          event -> {
            hot = type == SWT.MouseEnter || type == SWT.FocusIn;
            redraw();
          });
    }
  }

  public String title() {
    return title;
  }

  private void paint(GC gc) {
    Rectangle area = getClientArea();
    gc.setAntialias(SWT.ON);
    gc.setBackground((hot ? Shade.ACCENT_SOFT : Shade.CANVAS).color());
    gc.fillRoundRectangle(0, 0, area.width - 1, area.height - 1, 14, 14);
    gc.setForeground((hot ? Shade.ACCENT : Shade.BORDER).color());
    gc.drawRoundRectangle(0, 0, area.width - 1, area.height - 1, 14, 14);
    gc.drawImage(Icons.image(icon, 20), PADDING, PADDING - 2);
    gc.setFont(Look.font(0, SWT.BOLD));
    gc.setForeground(Shade.TEXT.color());
    gc.drawString(title, PADDING + 28, PADDING, true);
    TextLayout layout = new TextLayout(gc.getDevice());
    layout.setFont(Look.font(-1, SWT.NORMAL));
    layout.setWidth(Math.max(1, area.width - 2 * PADDING));
    layout.setText(text);
    gc.setForeground(Shade.MUTED.color());
    Ui.cutShort(layout, area.height - PADDING - 28 - 8);
    layout.draw(gc, PADDING, PADDING + 28);
    layout.dispose();
  }
}
