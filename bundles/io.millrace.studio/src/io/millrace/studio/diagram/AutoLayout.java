package io.millrace.studio.diagram;

import io.millrace.model.job.Wire;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.eclipse.elk.alg.layered.LayeredLayoutProvider;
import org.eclipse.elk.alg.layered.options.LayeredMetaDataProvider;
import org.eclipse.elk.alg.layered.options.LayeredOptions;
import org.eclipse.elk.alg.layered.options.NodePlacementStrategy;
import org.eclipse.elk.alg.layered.options.OrderingStrategy;
import org.eclipse.elk.core.data.LayoutMetaDataService;
import org.eclipse.elk.core.options.Direction;
import org.eclipse.elk.core.options.EdgeRouting;
import org.eclipse.elk.core.util.NullElkProgressMonitor;
import org.eclipse.elk.graph.ElkEdge;
import org.eclipse.elk.graph.ElkNode;
import org.eclipse.elk.graph.util.ElkGraphUtil;
import org.eclipse.swt.graphics.Rectangle;

/** Lays out each subjob from left to right, and the subjobs in lines like words on a page. */
public final class AutoLayout {
  /** The distance from one component of a flow to the next. */
  public static final int COLUMN = 168;

  private static final int MARGIN = 72;
  private static final int ROW = 120;
  private static final int SUBJOB_GAP = 176;
  private static final int SUBJOB_SPACE = COLUMN + 24;
  private static final int LINE_WIDTH = MARGIN + 4 * SUBJOB_SPACE;
  private static final int MAIN_FLOW_PRIORITY = 10;

  private AutoLayout() {}

  /** A position for every component, whatever it had before. */
  public static Map<String, Spot> all(Diagram diagram) {
    return complete(diagram.withSpots(Map.of())).spots();
  }

  /** Gives the components without a position one, below those that have theirs. */
  public static Diagram complete(Diagram diagram) {
    Map<String, Spot> spots = new HashMap<>(diagram.spots());
    Spot beside = new Spot(MARGIN, MARGIN);
    List<String> last = List.of();
    for (List<String> subjob : diagram.subjobs()) {
      List<String> unplaced = subjob.stream().filter(id -> !spots.containsKey(id)).toList();
      if (unplaced.isEmpty()) {
        continue;
      }
      Map<String, Spot> arranged = Elk.arrange(topToBottom(unplaced, diagram), diagram.edges());
      Spot size = farCorner(arranged.values());
      boolean sameLine =
          areSiblings(last, subjob, diagram)
              || (beside.x() + size.x() <= LINE_WIDTH && mayFollow(last, subjob, diagram));
      Spot below =
          new Spot(MARGIN, spots.isEmpty() ? MARGIN : farCorner(spots.values()).y() + SUBJOB_GAP);
      Spot corner = clearOf(diagram.notes(), sameLine ? beside : below, size);
      arranged.forEach((id, spot) -> spots.put(id, spot.plus(corner.x(), corner.y()).snapped()));
      beside = corner.plus(size.x() + SUBJOB_SPACE, 0);
      last = subjob;
    }
    return diagram.withSpots(spots);
  }

  /** Subjobs that one component starts lie side by side below it, however many they are. */
  private static boolean areSiblings(List<String> last, List<String> next, Diagram diagram) {
    return !Collections.disjoint(triggersOf(last, diagram), triggersOf(next, diagram));
  }

  /** Whether a subjob can stand right of another with no trigger that passes a component. */
  private static boolean mayFollow(List<String> last, List<String> next, Diagram diagram) {
    Set<String> triggers = triggersOf(next, diagram);
    if (last.size() == 1 && triggers.equals(Set.copyOf(last))) {
      return diagram.edges().stream()
              .filter(edge -> last.contains(edge.source().component()))
              .count()
          == 1;
    }
    return !last.isEmpty() && triggers.isEmpty();
  }

  /** As in Talend: lookups above the main flow, other outputs below it, and rejects last. */
  private static List<String> topToBottom(List<String> ids, Diagram diagram) {
    Map<String, Integer> depth = new HashMap<>();
    for (Edge edge : diagram.edges()) {
      if (!ids.contains(edge.target())) {
        continue;
      }
      if (edge.kind() == Wire.Type.LOOKUP) {
        diagram
            .upstream(edge.source().component())
            .forEach(id -> depth.merge(id, -1, Integer::sum));
      } else if (edge.kind() == Wire.Type.ROW && !edge.caption().isEmpty()) {
        diagram
            .downstream(edge.target())
            .forEach(id -> depth.merge(id, edge.isReject() ? 2 : 1, Integer::sum));
      }
    }
    return ids.stream().sorted(Comparator.comparingInt(id -> depth.getOrDefault(id, 0))).toList();
  }

  private static Spot farCorner(Collection<Spot> spots) {
    return new Spot(
        spots.stream().mapToInt(Spot::x).max().orElseThrow(),
        spots.stream().mapToInt(Spot::y).max().orElseThrow());
  }

  private static Set<String> triggersOf(List<String> subjob, Diagram diagram) {
    return diagram.edges().stream()
        .filter(edge -> !edge.kind().carriesRows() && subjob.contains(edge.target()))
        .map(edge -> edge.source().component())
        .collect(Collectors.toSet());
  }

  /** Moves a subjob's corner down until the subjob covers no note. */
  private static Spot clearOf(List<Note> notes, Spot wanted, Spot size) {
    Spot corner = wanted;
    for (Note note :
        notes.stream().sorted(Comparator.comparingInt(each -> each.at().y())).toList()) {
      Rectangle frame =
          new Rectangle(
              corner.x() - Node.SIZE,
              corner.y() - Node.SIZE / 2,
              size.x() + 3 * Node.SIZE,
              size.y() + ROW);
      if (frame.intersects(note.at().x(), note.at().y(), note.width(), note.height())) {
        corner = new Spot(corner.x(), note.at().y() + note.height() + Node.SIZE);
      }
    }
    return corner;
  }

  /** Apart, so that a job with a layout never loads ELK. */
  private static final class Elk {
    static {
      LayoutMetaDataService.getInstance()
          .registerLayoutMetaDataProviders(new LayeredMetaDataProvider());
    }

    static synchronized Map<String, Spot> arrange(List<String> ids, List<Edge> edges) {
      ElkNode graph = ElkGraphUtil.createGraph();
      graph.setProperty(LayeredOptions.DIRECTION, Direction.RIGHT);
      graph.setProperty(LayeredOptions.EDGE_ROUTING, EdgeRouting.POLYLINE);
      graph.setProperty(
          LayeredOptions.CONSIDER_MODEL_ORDER_STRATEGY, OrderingStrategy.PREFER_NODES);
      graph.setProperty(LayeredOptions.CROSSING_MINIMIZATION_FORCE_NODE_MODEL_ORDER, true);
      graph.setProperty(
          LayeredOptions.NODE_PLACEMENT_STRATEGY, NodePlacementStrategy.NETWORK_SIMPLEX);
      graph.setProperty(LayeredOptions.SPACING_NODE_NODE, (double) ROW);
      graph.setProperty(LayeredOptions.SPACING_EDGE_NODE, ROW * 0.75);
      graph.setProperty(LayeredOptions.SPACING_COMPONENT_COMPONENT, (double) ROW);
      graph.setProperty(LayeredOptions.SPACING_NODE_NODE_BETWEEN_LAYERS, (double) COLUMN);
      // Nodes are points, so that the links of a straight flow meet them at one height.
      Map<String, ElkNode> nodes = new LinkedHashMap<>();
      ids.forEach(id -> nodes.put(id, ElkGraphUtil.createNode(graph)));
      for (Edge edge : edges) {
        ElkNode source = nodes.get(edge.source().component());
        ElkNode target = nodes.get(edge.target());
        if (source != null && target != null && !source.equals(target)) {
          ElkEdge link = ElkGraphUtil.createSimpleEdge(source, target);
          if (edge.caption().isEmpty()) {
            link.setProperty(LayeredOptions.PRIORITY_STRAIGHTNESS, MAIN_FLOW_PRIORITY);
          }
        }
      }
      new LayeredLayoutProvider().layout(graph, new NullElkProgressMonitor());

      double left = nodes.values().stream().mapToDouble(ElkNode::getX).min().orElseThrow();
      double top = nodes.values().stream().mapToDouble(ElkNode::getY).min().orElseThrow();
      Map<String, Spot> spots = new HashMap<>();
      nodes.forEach(
          (id, node) ->
              spots.put(id, new Spot((int) (node.getX() - left), (int) (node.getY() - top))));
      return spots;
    }
  }
}
