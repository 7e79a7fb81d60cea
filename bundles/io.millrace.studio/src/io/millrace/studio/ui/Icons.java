package io.millrace.studio.ui;

import static java.util.Objects.requireNonNull;

import io.millrace.model.catalogue.ComponentType;
import io.millrace.studio.Installation;
import java.net.URL;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.eclipse.jface.resource.ImageDescriptor;
import org.eclipse.jface.resource.JFaceResources;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.graphics.ImageData;
import org.eclipse.swt.graphics.ImageDataProvider;
import org.eclipse.swt.widgets.Display;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.FrameworkUtil;

/** The studio's pictures, sharp at any zoom. They are shared, so nobody disposes of one. */
public final class Icons {
  /** The width and height of a {@link #listed} icon. */
  public static final int LISTED_SIZE = 26;

  private static final Map<String, Svg> DRAWINGS = new ConcurrentHashMap<>();
  private static final String ANY_FAMILY = "families/other";

  private static final int LISTED_MARGIN = 3;
  private static final int BUTTON_SIZE = 16;

  private Icons() {}

  /** One of the plug-in's {@code icons}, by its name without the ending. */
  public static ImageDescriptor descriptor(String name) {
    return ImageDescriptor.createFromURL(file(name));
  }

  public static Image image(String name) {
    return shared(name, () -> descriptor(name).createImage());
  }

  public static Image image(String name, int size) {
    return shared(name + "@" + size, () -> draw(requireNonNull(load(file(name)), name), size));
  }

  /** The icon of a disabled button. SWT's own version is brighter than the icon in a dark theme. */
  static Image faded(String name) {
    ImageDataProvider atZoom =
        zoom -> {
          ImageData data = requireNonNull(load(file(name)), name).draw(BUTTON_SIZE * zoom / 100, 0);
          for (int pixel = 0; pixel < data.alphaData.length; pixel++) {
            data.alphaData[pixel] = (byte) (Byte.toUnsignedInt(data.alphaData[pixel]) / 2);
          }
          return data;
        };
    return shared("faded " + name, () -> new Image(Display.getCurrent(), atZoom));
  }

  /** The picture in the title area of a dialog. */
  public static Image banner() {
    return image("banner");
  }

  public static ImageDescriptor bannerDescriptor() {
    return descriptor("banner");
  }

  /** The icon in the component's bundle, or else that of its family. */
  public static Image component(String type, int size) {
    return shared("component " + type + "@" + size, () -> draw(drawing(type), size));
  }

  /** A component's icon for a line of a list, with room around it. */
  public static Image listed(String type) {
    ImageDataProvider atZoom =
        zoom -> drawing(type).draw(LISTED_SIZE * zoom / 100, LISTED_MARGIN * zoom / 100);
    return shared("listed " + type, () -> new Image(Display.getCurrent(), atZoom));
  }

  /** Reads a component's icon, so that the UI thread need not. */
  public static void prepare(String type) {
    drawing(type);
  }

  private static Svg drawing(String type) {
    return DRAWINGS.computeIfAbsent(
        type,
        name ->
            candidates(Installation.catalogue().find(name)).stream()
                .map(Icons::load)
                .filter(Objects::nonNull)
                .findFirst()
                .orElseThrow());
  }

  private static List<@Nullable URL> candidates(@Nullable ComponentType type) {
    if (type == null) {
      return Arrays.asList(file("families/missing"));
    }
    return Arrays.asList(
        type.component().getClass().getResource("/META-INF/millrace/icons/" + type.name() + ".svg"),
        file("families/" + type.family().toLowerCase(Locale.ROOT).replaceAll("[^a-z]+", "-")),
        file(ANY_FAMILY));
  }

  private static @Nullable Svg load(@Nullable URL file) {
    return file == null ? null : Svg.load(file);
  }

  private static @Nullable URL file(String name) {
    return FrameworkUtil.getBundle(Icons.class).getEntry("icons/" + name + ".svg");
  }

  private static Image draw(Svg drawing, int size) {
    ImageDataProvider atZoom = zoom -> drawing.draw(Math.round(size * zoom / 100f), 0);
    return new Image(Display.getCurrent(), atZoom);
  }

  private static Image shared(String name, Supplier<Image> maker) {
    String key = "io.millrace.studio." + name;
    Image image = JFaceResources.getImage(key);
    if (image == null) {
      image = maker.get();
      JFaceResources.getImageRegistry().put(key, image);
    }
    return image;
  }
}
