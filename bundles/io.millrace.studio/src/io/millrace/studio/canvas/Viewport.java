package io.millrace.studio.canvas;

import io.millrace.studio.diagram.Spot;
import io.millrace.studio.ui.Listeners;
import java.util.Arrays;
import java.util.stream.DoubleStream;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.ScrollBar;

/** Which part of the diagram the canvas shows, and how large. */
public final class Viewport {
  private static final double[] STEPS = {0.25, 0.33, 0.5, 0.67, 0.75, 0.875, 1, 1.25, 1.5, 2, 3};
  private static final double READABLE_ZOOM = 0.67;
  private static final int MARGIN = 24;
  private static final int ROOM_TO_GROW = 160;

  private final Canvas canvas;
  private final Listeners zoomListeners = new Listeners();
  private Rectangle extent = new Rectangle(0, 0, 0, 0);
  private double zoom = 1;

  /** The pixel of the zoomed diagram that is at the canvas's top left corner. */
  private final Point origin = new Point(0, 0);

  /** The pixel that the scroll bars start at. */
  private final Point least = new Point(0, 0);

  Viewport(Canvas canvas) {
    this.canvas = canvas;
    canvas.addListener(SWT.Resize, event -> updateBars());
    canvas.getHorizontalBar().addListener(SWT.Selection, event -> followBars());
    canvas.getVerticalBar().addListener(SWT.Selection, event -> followBars());
    canvas.addListener(
        SWT.MouseVerticalWheel,
        event -> {
          if ((event.stateMask & SWT.MOD1) != 0 && event.count != 0) {
            event.doit = false;
            zoomAround(step(event.count > 0), new Point(event.x, event.y));
          }
        });
  }

  public double zoom() {
    return zoom;
  }

  public Listeners zoomListeners() {
    return zoomListeners;
  }

  public void zoomIn() {
    setZoom(step(true));
  }

  public void zoomOut() {
    setZoom(step(false));
  }

  public void setZoom(double factor) {
    Rectangle area = canvas.getClientArea();
    zoomAround(
        factor, new Point(origin.x > 0 ? area.width / 2 : 0, origin.y > 0 ? area.height / 2 : 0));
  }

  /** Shows the whole job, at no more than its natural size. */
  public void fit() {
    showFromCorner(Math.max(STEPS[0], fittingZoom()));
  }

  /**
   * For a job that was just opened: shows all of it if it then stays readable, or else its start.
   */
  void introduce() {
    Rectangle area = canvas.getClientArea();
    if (!area.isEmpty() && !area.equals(area.union(toCanvas(extent)))) {
      showFromCorner(fittingZoom() >= READABLE_ZOOM ? fittingZoom() : 1);
    }
  }

  private double fittingZoom() {
    Rectangle area = canvas.getClientArea();
    Rectangle all = Scene.grown(extent, MARGIN);
    double factor = Math.min(area.width / (double) all.width, area.height / (double) all.height);
    return Math.min(1, Math.floor(factor * 100) / 100);
  }

  private void showFromCorner(double factor) {
    zoom = factor;
    scrollTo((int) ((extent.x - MARGIN) * zoom), (int) ((extent.y - MARGIN) * zoom));
    zoomListeners.fire();
  }

  public Spot toDiagram(int x, int y) {
    return new Spot(
        (int) Math.floor((x + origin.x) / zoom), (int) Math.floor((y + origin.y) / zoom));
  }

  public Point toCanvas(Spot spot) {
    return new Point(
        (int) Math.round(spot.x() * zoom) - origin.x, (int) Math.round(spot.y() * zoom) - origin.y);
  }

  Rectangle toCanvas(Rectangle area) {
    Point corner = toCanvas(new Spot(area.x, area.y));
    return new Rectangle(
        corner.x,
        corner.y,
        (int) Math.ceil(area.width * zoom),
        (int) Math.ceil(area.height * zoom));
  }

  Rectangle toDiagram(Rectangle area) {
    Spot corner = toDiagram(area.x, area.y);
    return new Rectangle(
        corner.x(), corner.y(), (int) (area.width / zoom) + 2, (int) (area.height / zoom) + 2);
  }

  void setExtent(Rectangle newExtent) {
    extent = newExtent;
    updateBars();
  }

  void scrollBy(int dx, int dy) {
    if (dx != 0 || dy != 0) {
      scrollTo(origin.x + dx, origin.y + dy);
    }
  }

  /** Scrolls no further than it takes to show this part of the diagram. */
  void reveal(Rectangle part) {
    Rectangle shown = toCanvas(part);
    Rectangle area = canvas.getClientArea();
    if (!area.isEmpty()) {
      scrollBy(
          Math.min(shown.x, Math.max(0, shown.x + shown.width - area.width)),
          Math.min(shown.y, Math.max(0, shown.y + shown.height - area.height)));
    }
  }

  private double step(boolean larger) {
    DoubleStream steps = Arrays.stream(STEPS);
    return (larger
            ? steps.filter(step -> step > zoom).min()
            : steps.filter(step -> step < zoom).max())
        .orElse(zoom);
  }

  private void zoomAround(double factor, Point fixed) {
    double ratio = factor / zoom;
    zoom = factor;
    scrollTo(
        (int) ((origin.x + fixed.x) * ratio) - fixed.x,
        (int) ((origin.y + fixed.y) * ratio) - fixed.y);
    zoomListeners.fire();
  }

  private void scrollTo(int x, int y) {
    origin.x = x;
    origin.y = y;
    updateBars();
    canvas.redraw();
  }

  private void followBars() {
    origin.x = least.x + canvas.getHorizontalBar().getSelection();
    origin.y = least.y + canvas.getVerticalBar().getSelection();
    canvas.redraw();
  }

  private void updateBars() {
    Rectangle area = canvas.getClientArea();
    least.x = updateBar(canvas.getHorizontalBar(), extent.x, extent.width, origin.x, area.width);
    least.y = updateBar(canvas.getVerticalBar(), extent.y, extent.height, origin.y, area.height);
  }

  private int updateBar(ScrollBar bar, int start, int length, int position, int visible) {
    int first = Math.min(Math.min(0, position), (int) (start * zoom));
    int last = Math.max(position + visible, (int) ((start + length) * zoom) + ROOM_TO_GROW);
    bar.setValues(
        position - first, 0, last - first, Math.max(1, visible), MARGIN, Math.max(1, visible));
    return first;
  }
}
