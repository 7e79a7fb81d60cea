package io.millrace.studio.canvas;

import static io.millrace.studio.diagram.Node.SIZE;

import io.millrace.model.job.Wire;
import io.millrace.studio.canvas.Pen.Line;
import io.millrace.studio.diagram.Diagram;
import io.millrace.studio.diagram.Edge;
import io.millrace.studio.diagram.Item;
import io.millrace.studio.diagram.Node;
import io.millrace.studio.diagram.Note;
import io.millrace.studio.diagram.Spot;
import io.millrace.studio.ui.Icons;
import io.millrace.studio.ui.Shade;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.graphics.Transform;

/** Draws one frame of the canvas: only what touches the damaged area. */
final class Painter {
  private static final int DOT_SPACING = 24;
  private static final int FADED = 80;
  private static final int OPAQUE = 255;
  private static final int[] LOOKUP_DASHES = {6, 4};
  private static final int[] TRIGGER_DASHES = {3, 3};

  /** Below this zoom, small print cannot be read. */
  private static final double DETAIL_ZOOM = 0.55;

  private final JobCanvas canvas;
  private final Scene scene;
  private final Diagram diagram;
  private final Feedback feedback;
  private final Viewport viewport;
  private final GC gc;
  private final Pen pen;
  private final Rectangle damaged;
  private final Rectangle area;
  private final boolean detailed;

  Painter(JobCanvas canvas, GC gc, Rectangle damaged) {
    this.canvas = canvas;
    this.gc = gc;
    this.damaged = damaged;
    scene = canvas.scene();
    diagram = scene.diagram();
    feedback = canvas.feedback();
    viewport = canvas.viewport();
    Point origin = viewport.toCanvas(new Spot(0, 0));
    float zoom = (float) viewport.zoom();
    pen =
        new Pen(gc, viewport, new Transform(gc.getDevice(), zoom, 0, 0, zoom, origin.x, origin.y));
    area = viewport.toDiagram(damaged);
    detailed = viewport.zoom() >= DETAIL_ZOOM;
  }

  void paint() {
    gc.setBackground(Shade.CANVAS.color());
    gc.fillRectangle(damaged);
    if (detailed) {
      grid();
    }
    gc.setAntialias(SWT.ON);
    gc.setTransform(pen.transform());
    if (canvas.isReady() && diagram.nodes().isEmpty() && diagram.notes().isEmpty()) {
      invitation();
    }
    frames();
    for (int index = 0; index < diagram.notes().size(); index++) {
      note(diagram.notes().get(index), canvas.isSelected(new Item.NoteAt(index)));
    }
    diagram.edges().forEach(this::edge);
    diagram.nodes().values().forEach(this::node);
    gesture();
    gc.setTransform(null);
    pen.transform().dispose();
  }

  private void grid() {
    gc.setBackground(Shade.GRID.color());
    int left = Math.floorDiv(area.x, DOT_SPACING) * DOT_SPACING;
    int top = Math.floorDiv(area.y, DOT_SPACING) * DOT_SPACING;
    for (int x = left; x <= area.x + area.width; x += DOT_SPACING) {
      for (int y = top; y <= area.y + area.height; y += DOT_SPACING) {
        Point dot = viewport.toCanvas(new Spot(x, y));
        gc.fillRectangle(dot.x - 1, dot.y - 1, 2, 2);
      }
    }
  }

  private void invitation() {
    Rectangle all = viewport.toDiagram(canvas.getClientArea());
    Spot middle = new Spot(all.x + all.width / 2, all.y + all.height / 2);
    String advice = "Drag a component from the Palette, or click here and type its name.";
    pen.centred(
        new Line("This job is empty", 4, SWT.BOLD, Shade.TEXT), middle.plus(0, -36), all.width);
    pen.centred(new Line(advice, 0, SWT.NORMAL, Shade.MUTED), middle, all.width);
  }

  private void frames() {
    for (List<String> subjob : scene.subjobs()) {
      Rectangle frame = scene.frame(subjob);
      if (Scene.grown(frame, 2).intersects(area)) {
        pen.box(frame, 20, Shade.FRAME, Shade.FRAME_BORDER);
      }
    }
  }

  private void note(Note note, boolean selected) {
    Rectangle bounds = Scene.bounds(note);
    if (!Scene.grown(bounds, 2).intersects(area)) {
      return;
    }
    pen.box(bounds, 10, Shade.NOTE, Shade.NOTE_BORDER);
    if (selected) {
      pen.outline(bounds, 10, Shade.ACCENT, 2);
      Spot corner = note.at().plus(note.width() - 5, note.height() - 5);
      gc.drawLine(corner.x() - 6, corner.y(), corner.x(), corner.y() - 6);
    }
    pen.paragraph(new Line(note.text(), -1, SWT.NORMAL, Shade.TEXT), Scene.grown(bounds, -8));
  }

  private void edge(Edge edge) {
    Curve curve = scene.curve(edge);
    if (!Scene.withCaptions(curve).intersects(area)) {
      return;
    }
    boolean active =
        diagram.node(edge.target()).runs() && diagram.node(edge.source().component()).runs();
    boolean marked = canvas.isSelected(edge) || edge.equals(feedback.splitting);
    Shade shade = shade(edge);
    gc.setAlpha(active ? OPAQUE : FADED);
    int[] dashes = edge.kind() == Wire.Type.LOOKUP ? LOOKUP_DASHES : TRIGGER_DASHES;
    pen.arrow(
        curve,
        marked ? Shade.ACCENT : shade,
        marked ? 3 : 2,
        edge.kind() == Wire.Type.ROW ? null : dashes);
    if (detailed) {
      captions(edge, curve, shade == Shade.LINE ? Shade.MUTED : shade);
    }
    gc.setAlpha(OPAQUE);
  }

  /** A link's name, rows and rate: around a bare, level link, and on a plate over any other. */
  private void captions(Edge edge, Curve curve, Shade shade) {
    List<Line> lines = new ArrayList<>();
    if (!edge.caption().isEmpty()) {
      lines.add(Line.small(edge.caption(), shade));
    }
    List<String> counts = canvas.counts(edge);
    if (!counts.isEmpty()) {
      lines.add(
          new Line(counts.get(0), -2, SWT.BOLD, edge.isReject() ? Shade.ERROR : Shade.ACCENT));
      counts.stream().skip(1).forEach(rate -> lines.add(Line.small(rate, Shade.MUTED)));
    }
    Spot middle = curve.at(0.5);
    if (edge.caption().isEmpty() && curve.from().y() == curve.to().y()) {
      for (int index = 0; index < lines.size(); index++) {
        pen.centred(lines.get(index), middle.plus(0, -19 + 24 * index), Scene.LABEL_WIDTH);
      }
    } else if (!lines.isEmpty()) {
      pen.plate(lines, middle);
    }
  }

  private static Shade shade(Edge edge) {
    return switch (edge.kind()) {
      case ROW, LOOKUP -> edge.isReject() ? Shade.ERROR : Shade.LINE;
      case AFTER -> Shade.SUCCESS;
      case ON_ERROR -> Shade.WARNING;
      case FOR_EACH -> Shade.VIOLET;
    };
  }

  private void node(Node node) {
    if (!Scene.grown(scene.bounds(node.id()), 16).intersects(area)) {
      return;
    }
    Spot spot = diagram.spot(node.id());
    Rectangle halo = new Rectangle(spot.x() - 4, spot.y() - 4, SIZE + 8, SIZE + 8);
    if (node.id().equals(feedback.target)) {
      pen.outline(halo, 31, feedback.refused ? Shade.ERROR : Shade.SUCCESS, 2);
    } else if (canvas.isSelected(node.item())) {
      pen.outline(halo, 31, Shade.ACCENT, 2);
    }
    gc.setAlpha(node.runs() ? OPAQUE : FADED);
    int pixels = (int) Math.round(SIZE * viewport.zoom());
    gc.drawImage(
        Icons.component(node.type(), pixels), 0, 0, pixels, pixels, spot.x(), spot.y(), SIZE, SIZE);
    Spot below = spot.plus(SIZE / 2, SIZE + 6);
    pen.centred(new Line(node.title(), 0, SWT.BOLD, Shade.TEXT), below, Scene.LABEL_WIDTH);
    if (detailed) {
      Line type = Line.small(node.type(), node.installed() == null ? Shade.ERROR : Shade.MUTED);
      pen.centred(type, below.plus(0, 18), Scene.LABEL_WIDTH);
    }
    gc.setAlpha(OPAQUE);
    if (node.condition() != null) {
      pen.plate(List.of(Line.small("if", Shade.VIOLET)), spot);
    }
    if (!canvas.problems(node).isEmpty()) {
      Spot badge = spot.plus(SIZE - 2, 2);
      pen.disc(badge, 11, Shade.FRAME);
      pen.disc(badge, 9, Shade.ERROR);
      gc.setBackground(Shade.SURFACE.color());
      gc.fillRectangle(badge.x() - 1, badge.y() - 5, 2, 6);
      gc.fillRectangle(badge.x() - 1, badge.y() + 3, 2, 2);
    }
    if (node.id().equals(feedback.hovered)) {
      ports(node, spot);
    }
  }

  private void ports(Node node, Spot spot) {
    for (Port port : Port.values()) {
      if (port.existsOn(node)) {
        pen.disc(port.of(spot), Port.RADIUS, port.shade());
        if (port != feedback.port) {
          pen.disc(port.of(spot), Port.RADIUS - 2, Shade.SURFACE);
        }
      }
    }
  }

  private void gesture() {
    Rectangle band = feedback.band;
    if (band != null) {
      gc.setAlpha(FADED / 3);
      gc.setBackground(Shade.ACCENT.color());
      gc.fillRectangle(band);
      gc.setAlpha(OPAQUE);
      pen.outline(band, 2, Shade.ACCENT, 1);
    }
    Curve line = feedback.line;
    if (line != null) {
      Shade shade = feedback.refused ? Shade.ERROR : Shade.ACCENT;
      pen.arrow(line, shade, 2, LOOKUP_DASHES);
      if (!feedback.hint.isEmpty()) {
        pen.plate(List.of(new Line(feedback.hint, -1, SWT.NORMAL, shade)), line.to().plus(0, -44));
      }
    }
  }
}
