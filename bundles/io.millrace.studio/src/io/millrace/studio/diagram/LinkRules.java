package io.millrace.studio.diagram;

import io.millrace.api.Link;
import io.millrace.api.Output;
import io.millrace.model.job.Wire;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Which links may be drawn, and which one a drag between two components means. */
public final class LinkRules {
  private LinkRules() {}

  /** The first output that nothing reads yet, or else the first. */
  public static Link nextOutput(Diagram diagram, Node node) {
    List<Link> outputs =
        node.regularOutputs().stream().map(name -> new Link(node.id(), name)).toList();
    return outputs.stream()
        .filter(
            output ->
                diagram.edges().stream()
                    .noneMatch(edge -> edge.kind().carriesRows() && edge.source().equals(output)))
        .findFirst()
        .orElse(outputs.isEmpty() ? new Link(node.id(), Output.MAIN) : outputs.get(0));
  }

  /** As in Talend, a second flow into a component that takes lookups is a lookup. */
  public static Edge rows(Diagram diagram, Link source, Node target) {
    boolean fed =
        diagram.edges().stream()
            .anyMatch(edge -> edge.kind() == Wire.Type.ROW && edge.target().equals(target.id()));
    return new Edge(
        fed && target.lookupsKey() != null ? Wire.Type.LOOKUP : Wire.Type.ROW, source, target.id());
  }

  /** The link that joins two components: by rows where it can, or else by a trigger. */
  public static Optional<Edge> between(Diagram diagram, String from, String to) {
    Node source = diagram.node(from);
    Node target = diagram.node(to);
    Edge edge =
        target.takesRows() && !source.regularOutputs().isEmpty()
            ? rows(diagram, nextOutput(diagram, source), target)
            : new Edge(Wire.Type.AFTER, new Link(from, Output.MAIN), to);
    return refusal(diagram, edge) == null ? Optional.of(edge) : Optional.empty();
  }

  /** Why the link cannot be drawn; null if it can. */
  public static @Nullable String refusal(Diagram diagram, Edge edge) {
    String source = edge.source().component();
    Node target = diagram.node(edge.target());
    if (source.equals(target.id())) {
      return "A component cannot be linked to itself";
    } else if (diagram.edges().stream().anyMatch(other -> repeats(edge, other))) {
      return "These two are linked already";
    } else if (!edge.kind().carriesRows()) {
      return diagram.inOneSubjob(source, target.id()) ? "A trigger leads to another subjob" : null;
    } else if (!target.takesRows()) {
      return target.type() + " takes no rows; use a trigger";
    } else if (edge.kind() == Wire.Type.LOOKUP && target.lookupsKey() == null) {
      return target.type() + " takes no lookups";
    }
    return diagram.flows(target.id(), source) ? "The rows would go round in a circle" : null;
  }

  private static boolean repeats(Edge edge, Edge other) {
    return edge.equals(other)
        || (edge.kind().carriesRows()
            && other.kind() == Wire.Type.LOOKUP
            && edge.source().equals(other.source())
            && edge.target().equals(other.target()));
  }

  /** Whether dropping the component onto the link should put it into that flow. */
  public static boolean fitsInto(Diagram diagram, Node node, Edge edge) {
    return edge.kind() == Wire.Type.ROW
        && node.takesRows()
        && !node.regularOutputs().isEmpty()
        && diagram.edges().stream().noneMatch(other -> other.touches(node.id()));
  }
}
