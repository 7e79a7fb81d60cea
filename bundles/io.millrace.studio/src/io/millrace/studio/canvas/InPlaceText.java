package io.millrace.studio.canvas;

import java.util.function.Consumer;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Text;

/** A field over the canvas. Enter or a click elsewhere keeps what was typed, and Esc drops it. */
final class InPlaceText {
  private final Text field;
  private final Consumer<String> keep;
  private boolean closed;

  /** In a field of several lines, Shift+Enter starts a new one. */
  InPlaceText(
      Composite canvas,
      Rectangle bounds,
      String text,
      boolean severalLines,
      Consumer<String> keep) {
    this.keep = keep;
    field = new Text(canvas, SWT.BORDER | (severalLines ? SWT.MULTI | SWT.WRAP : SWT.CENTER));
    field.setText(text);
    int height = severalLines ? bounds.height : field.computeSize(SWT.DEFAULT, SWT.DEFAULT).y;
    field.setBounds(bounds.x, bounds.y, bounds.width, height);
    field.selectAll();
    field.setFocus();
    field.addListener(SWT.FocusOut, event -> close(true));
    field.addListener(
        SWT.KeyDown,
        event -> {
          boolean enter = event.character == SWT.CR && (event.stateMask & SWT.SHIFT) == 0;
          if (enter || event.character == SWT.ESC) {
            event.doit = false;
            close(enter);
            canvas.forceFocus();
          }
        });
  }

  void close(boolean keeping) {
    if (closed) {
      return;
    }
    closed = true;
    String text = field.getText().replace(Text.DELIMITER, "\n");
    field.setVisible(false);
    field.getDisplay().asyncExec(field::dispose);
    if (keeping) {
      keep.accept(text);
    }
  }
}
