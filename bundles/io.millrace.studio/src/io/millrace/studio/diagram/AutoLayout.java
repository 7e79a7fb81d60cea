package io.millrace.studio.diagram;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.elk.alg.layered.LayeredLayoutProvider;
import org.eclipse.elk.alg.layered.options.LayeredMetaDataProvider;
import org.eclipse.elk.alg.layered.options.LayeredOptions;
import org.eclipse.elk.alg.layered.options.NodePlacementStrategy;
import org.eclipse.elk.core.data.LayoutMetaDataService;
import org.eclipse.elk.core.options.Direction;
import org.eclipse.elk.core.options.EdgeRouting;
import org.eclipse.elk.core.util.NullElkProgressMonitor;
import org.eclipse.elk.graph.ElkEdge;
import org.eclipse.elk.graph.ElkNode;
import org.eclipse.elk.graph.util.ElkGraphUtil;

/** Lays out each subjob from left to right, and the subjobs one below the other. */
public final class AutoLayout {
  /** The distance from one component of a flow to the next. */
  public static final int COLUMN = 168;

  private static final int MARGIN = 72;
  private static final int ROW = 120;
  private static final int SUBJOB_GAP = 176;
  private static final int MAIN_FLOW_PRIORITY = 10;

  private AutoLayout() {}

  /** A position for every component, whatever it had before. */
  public static Map<String, Spot> all(Diagram diagram) {
    return complete(diagram.withSpots(Map.of())).spots();
  }

  /** Gives the components without a position one, below those that have theirs. */
  public static Diagram complete(Diagram diagram) {
    Map<String, Spot> spots = new HashMap<>(diagram.spots());
    int top =
        Math.max(
            spots.values().stream().mapToInt(spot -> spot.y() + SUBJOB_GAP).max().orElse(MARGIN),
            diagram.notes().stream()
                .mapToInt(note -> note.at().y() + note.height() + MARGIN)
                .max()
                .orElse(MARGIN));
    for (List<String> subjob : diagram.subjobs()) {
      List<String> unplaced = subjob.stream().filter(id -> !spots.containsKey(id)).toList();
      int bottom = top - SUBJOB_GAP;
      for (Map.Entry<String, Spot> placed : arrange(unplaced, diagram.edges()).entrySet()) {
        Spot spot = placed.getValue().plus(MARGIN, top).snapped();
        spots.put(placed.getKey(), spot);
        bottom = Math.max(bottom, spot.y());
      }
      top = bottom + SUBJOB_GAP;
    }
    return diagram.withSpots(spots);
  }

  private static Map<String, Spot> arrange(List<String> ids, List<Edge> edges) {
    return ids.isEmpty() ? Map.of() : Elk.arrange(ids, edges);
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
