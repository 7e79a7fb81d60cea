package io.millrace.studio.ui;

import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Font;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.TableItem;
import org.eclipse.swt.widgets.TreeItem;
import org.jspecify.annotations.Nullable;

/** Draws the cells of trees and tables that have icons, which GTK would blur on a HiDPI screen. */
public final class SharpIcons {
  private static final int GAP = 4;

  private record Cell(@Nullable Image icon, String text, Font font, int left) {}

  private SharpIcons() {}

  /** For a {@code Tree} or a {@code Table}. */
  public static void draw(Composite list) {
    list.addListener(
        SWT.EraseItem,
        event -> {
          if (cell(event) != null) {
            event.detail &= ~SWT.FOREGROUND;
          }
        });
    list.addListener(SWT.PaintItem, SharpIcons::paint);
  }

  /** A tree's lines without an icon are drawn too, so that their text leaves no room for one. */
  private static @Nullable Cell cell(Event event) {
    if (event.item instanceof TreeItem line) {
      return new Cell(line.getImage(), line.getText(), line.getFont(0), line.getImageBounds(0).x);
    }
    TableItem row = (TableItem) event.item;
    Image icon = row.getImage(event.index);
    return icon == null ? null : new Cell(icon, row.getText(event.index), row.getFont(), event.x);
  }

  private static void paint(Event event) {
    Cell cell = cell(event);
    if (cell == null) {
      return;
    }
    int left = cell.left() + GAP / 2;
    if (cell.icon() != null) {
      Rectangle size = cell.icon().getBounds();
      event.gc.drawImage(cell.icon(), left, event.y + (event.height - size.height) / 2);
      left += size.width + GAP;
    }
    event.gc.setFont(cell.font());
    event.gc.drawString(
        cell.text(),
        left,
        event.y + (event.height - event.gc.stringExtent(cell.text()).y) / 2,
        true);
  }
}
