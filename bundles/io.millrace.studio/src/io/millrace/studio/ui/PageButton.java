package io.millrace.studio.ui;

import org.eclipse.swt.SWT;
import org.eclipse.swt.accessibility.AccessibleListener;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Composite;

/** One of the buttons of {@link Pages}. It is drawn here, because native ones look pressed in. */
public final class PageButton extends Canvas {
  private static final int PADDING_X = 11;
  private static final int PADDING_Y = 5;

  private String text;
  private boolean chosen;

  PageButton(Composite parent, String text, Runnable choose) {
    super(parent, SWT.DOUBLE_BUFFERED);
    this.text = text;
    addListener(SWT.Paint, event -> paint(event.gc));
    addListener(SWT.MouseDown, event -> choose.run());
    addListener(SWT.Traverse, event -> event.doit = true);
    addListener(SWT.FocusIn, event -> redraw());
    addListener(SWT.FocusOut, event -> redraw());
    addListener(
        SWT.KeyDown,
        event -> {
          if (event.character == ' ' || event.character == SWT.CR) {
            choose.run();
          }
        });
    getAccessible()
        .addAccessibleListener(
            AccessibleListener.getNameAdapter(event -> event.result = getText()));
  }

  public String getText() {
    return text;
  }

  public void setText(String newText) {
    text = newText;
    requestLayout();
    redraw();
  }

  void setChosen(boolean isChosen) {
    chosen = isChosen;
    redraw();
  }

  @Override
  public Point computeSize(int widthHint, int heightHint, boolean changed) {
    GC ruler = new GC(this);
    ruler.setFont(Look.font(0, SWT.BOLD));
    Point size = ruler.stringExtent(text);
    ruler.dispose();
    return new Point(size.x + 2 * PADDING_X, size.y + 2 * PADDING_Y);
  }

  private void paint(GC gc) {
    Point size = getSize();
    gc.setAntialias(SWT.ON);
    gc.setForeground((chosen ? Shade.ACCENT : Shade.MUTED).color());
    if (chosen) {
      gc.setBackground(Shade.ACCENT_SOFT.color());
      gc.fillRoundRectangle(0, 0, size.x, size.y, 12, 12);
    }
    if (isFocusControl()) {
      gc.drawRoundRectangle(0, 0, size.x - 1, size.y - 1, 12, 12);
    }
    gc.setFont(Look.font(0, chosen ? SWT.BOLD : SWT.NORMAL));
    gc.drawString(text, (size.x - gc.stringExtent(text).x) / 2, PADDING_Y, true);
  }
}
