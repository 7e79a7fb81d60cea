package io.millrace.studio.ui;

import com.github.weisj.jsvg.SVGDocument;
import com.github.weisj.jsvg.parser.SVGLoader;
import com.github.weisj.jsvg.view.ViewBox;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.net.URL;
import org.eclipse.swt.graphics.ImageData;
import org.eclipse.swt.graphics.PaletteData;
import org.eclipse.swt.graphics.RGB;
import org.jspecify.annotations.Nullable;

/** Draws an SVG file at any size; SWT itself draws one only at the size that it states. */
final class Svg {
  private static final PaletteData RGB = new PaletteData(0xff0000, 0xff00, 0xff);

  private final SVGDocument document;

  private Svg(SVGDocument document) {
    this.document = document;
  }

  /** Returns null for a file that is no SVG. */
  static @Nullable Svg load(URL file) {
    SVGDocument document = new SVGLoader().load(file);
    return document == null ? null : new Svg(document);
  }

  /** A square picture so many pixels wide, its empty margins included. */
  synchronized ImageData draw(int pixels, int margin) {
    BufferedImage drawn = new BufferedImage(pixels, pixels, BufferedImage.TYPE_INT_ARGB);
    Graphics2D graphics = drawn.createGraphics();
    graphics.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
    graphics.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
    graphics.translate(margin, margin);
    document.render(null, graphics, new ViewBox(0, 0, pixels - 2 * margin, pixels - 2 * margin));
    graphics.dispose();

    int[] argb = drawn.getRGB(0, 0, pixels, pixels, null, 0, pixels);
    ImageData data = new ImageData(pixels, pixels, 24, RGB);
    data.setPixels(0, 0, argb.length, argb, 0);
    data.alphaData = new byte[argb.length];
    for (int i = 0; i < argb.length; i++) {
      data.alphaData[i] = (byte) (argb[i] >>> 24);
    }
    return data;
  }
}
