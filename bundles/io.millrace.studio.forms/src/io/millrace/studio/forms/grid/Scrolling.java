package io.millrace.studio.forms.grid;

import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.ScrolledComposite;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;

/** A page that is as wide as its room, and scrolls up and down. */
public final class Scrolling {
  private Scrolling() {}

  /** Adds such a page, and returns the composite for its content. */
  public static Composite page(Composite parent) {
    ScrolledComposite scrolled = new ScrolledComposite(parent, SWT.V_SCROLL);
    Composite content = new Composite(scrolled, SWT.NONE);
    scrolled.setContent(content);
    scrolled.setExpandHorizontal(true);
    scrolled.setExpandVertical(true);
    scrolled.addListener(SWT.Resize, event -> fit(content));
    return content;
  }

  /** Lays a page's content out again, after it has changed. */
  public static void fit(Composite content) {
    ScrolledComposite scrolled = (ScrolledComposite) content.getParent();
    int width = scrolled.getClientArea().width;
    if (width > 0) {
      scrolled.setMinHeight(content.computeSize(width, SWT.DEFAULT).y);
      content.layout(true, true);
    }
  }

  /** Scrolls the page that a control is on, if any, until a part of the control shows. */
  public static void reveal(Control control, Rectangle part) {
    for (Composite outer = control.getParent(); outer != null; outer = outer.getParent()) {
      if (outer instanceof ScrolledComposite scrolled) {
        Rectangle shown = control.getDisplay().map(control, scrolled, part);
        int beyond = shown.y + shown.height - scrolled.getClientArea().height;
        scrolled.setOrigin(0, scrolled.getOrigin().y + Math.min(shown.y, Math.max(0, beyond)));
        return;
      }
    }
  }
}
