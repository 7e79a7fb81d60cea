package io.millrace.studio.ui;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Point;

/** Remembers the sizes of texts, since measuring one takes as long as drawing it. */
public final class Extents {
  private static final int MOST = 10_000;
  private static final Map<List<?>, Point> BY_FONT_AND_TEXT = new HashMap<>();

  private Extents() {}

  /** The size of a line in the font that is set. Only the UI thread may ask. */
  public static Point of(GC gc, String text) {
    if (BY_FONT_AND_TEXT.size() > MOST) {
      BY_FONT_AND_TEXT.clear();
    }
    return BY_FONT_AND_TEXT.computeIfAbsent(
        List.of(gc.getFont(), text), absent -> gc.stringExtent(text));
  }
}
