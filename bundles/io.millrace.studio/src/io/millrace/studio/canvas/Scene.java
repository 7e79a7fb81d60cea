package io.millrace.studio.canvas;

import static io.millrace.studio.diagram.Node.SIZE;

import io.millrace.model.job.Wire;
import io.millrace.studio.diagram.Diagram;
import io.millrace.studio.diagram.Edge;
import io.millrace.studio.diagram.Item;
import io.millrace.studio.diagram.Node;
import io.millrace.studio.diagram.Note;
import io.millrace.studio.diagram.Spot;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.swt.graphics.Rectangle;
import org.jspecify.annotations.Nullable;

/** Where everything in a diagram lies, at 100% zoom, and what lies at a point. */
final class Scene {
  /** A component's icon with its two lines of text. */
  static final int NODE_HEIGHT = SIZE + 40;

  static final int LABEL_WIDTH = 128;

  private static final int FRAME_PADDING = 16;
  private static final int LINK_GAP = 3;
  private static final int LINK_REACH = 7;
  private static final int CAPTION_REACH = 90;
  private static final int GRIP = 14;

  private final Diagram diagram;
  private final List<List<String>> subjobs;
  private final Map<Edge, Curve> triggers = new HashMap<>();

  Scene(Diagram diagram) {
    this(diagram, diagram.subjobs());
  }

  private Scene(Diagram diagram, List<List<String>> subjobs) {
    this.diagram = diagram;
    this.subjobs = subjobs;
  }

  /** For a diagram that differs only in positions and sizes. */
  Scene rearranged(Diagram moved) {
    return new Scene(moved, subjobs);
  }

  Diagram diagram() {
    return diagram;
  }

  List<List<String>> subjobs() {
    return subjobs;
  }

  Rectangle bounds(String id) {
    Spot spot = diagram.spot(id);
    return new Rectangle(spot.x() - (LABEL_WIDTH - SIZE) / 2, spot.y(), LABEL_WIDTH, NODE_HEIGHT);
  }

  static Rectangle bounds(Note note) {
    return new Rectangle(note.at().x(), note.at().y(), note.width(), note.height());
  }

  Rectangle bounds(Item item) {
    if (item instanceof Item.Component component) {
      return bounds(component.id());
    }
    return item instanceof Item.NoteAt note
        ? bounds(diagram.notes().get(note.index()))
        : curve((Edge) item).bounds();
  }

  Rectangle frame(List<String> subjob) {
    Rectangle frame = bounds(subjob.get(0));
    subjob.forEach(id -> frame.add(bounds(id)));
    return new Rectangle(
        frame.x - 4,
        frame.y - FRAME_PADDING - 8,
        frame.width + 8,
        frame.height + 2 * FRAME_PADDING);
  }

  /** All that is drawn, or an empty rectangle at the origin. */
  Rectangle extent() {
    return Stream.of(
            subjobs.stream().map(this::frame),
            diagram.notes().stream().map(Scene::bounds),
            triggerEdges().stream().map(edge -> curve(edge).bounds()))
        .flatMap(parts -> parts)
        .reduce(Rectangle::union)
        .orElse(new Rectangle(0, 0, 0, 0));
  }

  /** The part of the canvas whose look depends on where these items are. */
  Rectangle footprint(Set<Item> items) {
    List<Rectangle> parts = new ArrayList<>();
    items.stream().filter(diagram::has).forEach(item -> parts.add(grown(bounds(item), 24)));
    for (Edge edge : diagram.edges()) {
      if (items.contains(new Item.Component(edge.target()))
          || items.contains(new Item.Component(edge.source().component()))) {
        parts.add(withCaptions(curve(edge)));
      }
    }
    return parts.stream().reduce(Rectangle::union).orElse(new Rectangle(0, 0, 0, 0));
  }

  /** The parts of the canvas that look different now that these items have moved or grown. */
  List<Rectangle> differences(Scene before, Set<Item> items) {
    List<Rectangle> parts = new ArrayList<>(List.of(before.footprint(items), footprint(items)));
    for (List<String> subjob : subjobs) {
      Rectangle old = before.frame(subjob);
      Rectangle now = frame(subjob);
      // Inside a frame nothing changes, so only the strips that its sides swept count.
      Rectangle all = grown(old.union(now), 2);
      Rectangle kept = grown(old.intersection(now), -FRAME_PADDING);
      if (!old.equals(now)) {
        parts.addAll(kept.isEmpty() ? List.of(all) : around(kept, all));
      }
    }
    for (Edge edge : triggerEdges()) {
      if (!before.curve(edge).equals(curve(edge))) {
        parts.add(withCaptions(before.curve(edge)).union(withCaptions(curve(edge))));
      }
    }
    return parts;
  }

  private List<Edge> triggerEdges() {
    return diagram.edges().stream().filter(edge -> !edge.kind().carriesRows()).toList();
  }

  private static List<Rectangle> around(Rectangle inner, Rectangle outer) {
    int right = inner.x + inner.width;
    int bottom = inner.y + inner.height;
    return List.of(
        new Rectangle(outer.x, outer.y, outer.width, inner.y - outer.y),
        new Rectangle(outer.x, bottom, outer.width, outer.y + outer.height - bottom),
        new Rectangle(outer.x, outer.y, inner.x - outer.x, outer.height),
        new Rectangle(right, outer.y, outer.x + outer.width - right, outer.height));
  }

  Curve curve(Edge edge) {
    return edge.kind().carriesRows() ? direct(edge) : triggers.computeIfAbsent(edge, this::detour);
  }

  private Curve detour(Edge edge) {
    String source = edge.source().component();
    List<Rectangle> obstacles = new ArrayList<>();
    for (String id : diagram.nodes().keySet()) {
      Spot spot = diagram.spot(id);
      boolean end = id.equals(source) || id.equals(edge.target());
      obstacles.add(
          end
              ? new Rectangle(spot.x(), spot.y(), SIZE, SIZE)
              : new Rectangle(spot.x() - SIZE / 2, spot.y(), 2 * SIZE, NODE_HEIGHT));
    }
    return Detour.around(
        obstacles, direct(edge), diagram.spot(source), diagram.spot(edge.target()), lane(edge));
  }

  /** Side by side, so that a success and an error link between the same two stay apart. */
  private static int lane(Edge trigger) {
    return SIZE / 2 + (trigger.kind() == Wire.Type.ON_ERROR ? 12 : 0);
  }

  private Curve direct(Edge edge) {
    Spot from = diagram.spot(edge.source().component());
    Spot to = diagram.spot(edge.target());
    int middle = SIZE / 2;
    if (!edge.kind().carriesRows()) {
      int lane = lane(edge);
      if (to.y() > from.y() + NODE_HEIGHT + GRIP) {
        return Curve.along(from.plus(lane, NODE_HEIGHT), to.plus(lane, -LINK_GAP));
      } else if (from.y() > to.y() + NODE_HEIGHT + GRIP) {
        return Curve.along(from.plus(lane, -LINK_GAP), to.plus(lane, NODE_HEIGHT));
      }
    }
    int leaves = edge.isReject() ? middle + 14 : middle;
    int arrives = middle;
    if (edge.kind() == Wire.Type.LOOKUP) {
      arrives += from.y() < to.y() ? -14 : 14;
    }
    return Curve.across(from.plus(SIZE + LINK_GAP, leaves), to.plus(-LINK_GAP, arrives));
  }

  static Rectangle withCaptions(Curve curve) {
    Rectangle bounds = grown(curve.bounds(), 8);
    Spot middle = curve.at(0.5);
    return bounds.union(
        new Rectangle(middle.x() - CAPTION_REACH, middle.y() - 44, 2 * CAPTION_REACH, 88));
  }

  /** The topmost item at a point. */
  @Nullable Item itemAt(Spot spot) {
    Node node = nodeAt(spot);
    if (node != null) {
      return node.item();
    }
    Edge edge = edgeAt(spot, LINK_REACH);
    if (edge != null) {
      return edge;
    }
    for (int index = diagram.notes().size() - 1; index >= 0; index--) {
      if (bounds(diagram.notes().get(index)).contains(spot.x(), spot.y())) {
        return new Item.NoteAt(index);
      }
    }
    return null;
  }

  @Nullable Node nodeAt(Spot spot) {
    Node found = null;
    for (Node node : diagram.nodes().values()) {
      Spot corner = diagram.spot(node.id());
      int dx = Math.abs(spot.x() - corner.x() - SIZE / 2);
      int dy = spot.y() - corner.y();
      if (dy >= -8 && dy < NODE_HEIGHT && dx <= (dy < SIZE ? SIZE / 2 + 8 : SIZE)) {
        found = node;
      }
    }
    return found;
  }

  /** The component whose ports show while the mouse is here. */
  @Nullable Node nodeNear(Spot spot) {
    Node under = nodeAt(spot);
    if (under != null) {
      return under;
    }
    return diagram.nodes().values().stream()
        .filter(node -> grown(bounds(node.id()), GRIP).contains(spot.x(), spot.y()))
        .findFirst()
        .orElse(null);
  }

  @Nullable Port portAt(Node node, Spot spot) {
    for (Port port : Port.values()) {
      Spot centre = port.of(diagram.spot(node.id()));
      if (port.existsOn(node)
          && Math.hypot(spot.x() - centre.x(), spot.y() - centre.y()) <= Port.RADIUS + 3) {
        return port;
      }
    }
    return null;
  }

  @Nullable Edge edgeAt(Spot spot, int reach) {
    return diagram.edges().stream()
        .filter(edge -> grown(curve(edge).bounds(), reach).contains(spot.x(), spot.y()))
        .filter(edge -> curve(edge).distance(spot) <= reach)
        .min(Comparator.comparingDouble(edge -> curve(edge).distance(spot)))
        .orElse(null);
  }

  /** The subjob whose frame's upper edge, by which it is dragged, lies at a point. */
  List<String> subjobAt(Spot spot) {
    for (List<String> subjob : subjobs) {
      Rectangle frame = frame(subjob);
      if (frame.contains(spot.x(), spot.y()) && spot.y() < frame.y + FRAME_PADDING) {
        return subjob;
      }
    }
    return List.of();
  }

  boolean isResizeGrip(Item.NoteAt note, Spot spot) {
    Rectangle bounds = bounds(note);
    return spot.x() > bounds.x + bounds.width - GRIP && spot.y() > bounds.y + bounds.height - GRIP;
  }

  /** The components and notes that a rectangle touches. */
  List<Item> itemsIn(Rectangle area) {
    List<Item> items = new ArrayList<>();
    for (Node node : diagram.nodes().values()) {
      Spot spot = diagram.spot(node.id());
      if (area.intersects(spot.x(), spot.y(), SIZE, SIZE)) {
        items.add(node.item());
      }
    }
    for (int index = 0; index < diagram.notes().size(); index++) {
      if (area.intersects(bounds(diagram.notes().get(index)))) {
        items.add(new Item.NoteAt(index));
      }
    }
    return items;
  }

  static Rectangle grown(Rectangle area, int by) {
    return new Rectangle(area.x - by, area.y - by, area.width + 2 * by, area.height + 2 * by);
  }
}
