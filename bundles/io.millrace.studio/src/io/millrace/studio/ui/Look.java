package io.millrace.studio.ui;

import org.eclipse.e4.core.services.events.IEventBroker;
import org.eclipse.e4.ui.css.swt.theme.ITheme;
import org.eclipse.e4.ui.css.swt.theme.IThemeEngine;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.resource.FontRegistry;
import org.eclipse.jface.resource.JFaceResources;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Font;
import org.eclipse.swt.graphics.FontData;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Widget;
import org.eclipse.ui.PlatformUI;
import org.jspecify.annotations.Nullable;
import org.osgi.service.event.EventHandler;

/** The theme, the fonts and the style classes that the studio's parts share. UI thread only. */
public final class Look {
  private static final String CSS_CLASS = "org.eclipse.e4.ui.css.CssClassName";
  private static @Nullable IThemeEngine engine;

  private Look() {}

  public static boolean isDark() {
    IThemeEngine themes = themes();
    ITheme theme = themes == null ? null : themes.getActiveTheme();
    return theme != null && theme.getId().endsWith("dark");
  }

  /** Switches between the studio's two themes, and remembers the choice. */
  public static void setDark(boolean dark) {
    IThemeEngine themes = themes();
    if (themes != null) {
      themes.setTheme("io.millrace.studio." + (dark ? "dark" : "light"), true);
    }
  }

  /** Runs {@code restyle} now, and after each change of theme while the widget lives. */
  public static void follow(Widget widget, Runnable restyle) {
    IEventBroker broker = PlatformUI.getWorkbench().getService(IEventBroker.class);
    EventHandler handler = event -> Ui.later(widget, restyle);
    broker.subscribe(IThemeEngine.Events.THEME_CHANGED, handler);
    widget.addDisposeListener(event -> broker.unsubscribe(handler));
    restyle.run();
  }

  /** Gives a control a class of the style sheets: {@code muted} or {@code error}. */
  public static <C extends Control> C styled(C control, String styleClass) {
    control.setData(CSS_CLASS, styleClass);
    IThemeEngine themes = themes();
    if (themes != null) {
      themes.applyStyles(control, false);
    }
    return control;
  }

  /** Adds a thin line across a composite that has a grid layout of one column. */
  public static void rule(Composite parent) {
    Label line = styled(new Label(parent, SWT.NONE), "rule");
    GridDataFactory.fillDefaults().grab(true, false).hint(SWT.DEFAULT, 1).applyTo(line);
  }

  public static Font monospace() {
    return JFaceResources.getTextFont();
  }

  /** The dialog font, larger or smaller by so many points, in a style such as {@code SWT.BOLD}. */
  public static Font font(int points, int style) {
    return font(points, style, 1);
  }

  /** Likewise, and then enlarged by a factor. */
  public static Font font(int points, int style, double zoom) {
    FontRegistry fonts = JFaceResources.getFontRegistry();
    String key = "io.millrace.studio.font." + points + "." + style + "." + Math.round(zoom * 100);
    if (!fonts.hasValueFor(key)) {
      FontData base = JFaceResources.getDialogFont().getFontData()[0];
      // Only this form of a font's description takes fractions of a point on every system.
      String description =
          "1|" + base.getName() + "|" + (base.getHeight() + points) * zoom + "|" + style + "|";
      fonts.put(key, new FontData[] {new FontData(description)});
    }
    return fonts.get(key);
  }

  private static @Nullable IThemeEngine themes() {
    if (engine == null) {
      engine = PlatformUI.getWorkbench().getService(IThemeEngine.class);
    }
    return engine;
  }
}
