package io.millrace.migrate.talend.job;

import io.millrace.migrate.talend.item.Design;
import io.millrace.migrate.talend.item.Expansion;
import io.millrace.migrate.talend.item.Link;
import io.millrace.migrate.talend.item.Node;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Puts a job's nodes in the order in which Talend starts them: depth first along the triggers. */
final class Order {
  private final Design design;
  private final Set<Node> started = new HashSet<>();
  private final List<Node> ordered = new ArrayList<>();

  private Order(Design design) {
    this.design = design;
  }

  static List<Node> of(Design design) {
    Order order = new Order(design);
    List<Node> nodes = new ArrayList<>(design.nodes());
    nodes.sort(Comparator.comparingInt(Order::phase));
    for (Node node : nodes) {
      if (design.into(node).isEmpty() && design.outOf(node).stream().noneMatch(Link::lookup)) {
        order.start(node, false);
      }
    }
    nodes.forEach(node -> order.start(node, true));
    return order.ordered;
  }

  private static int phase(Node node) {
    return switch (node.type()) {
      case "tPrejob" -> 0;
      case Expansion.JOB_BEGINS -> 1;
      case "tPostjob" -> 3;
      default -> node.type().endsWith("Catcher") ? 4 : 2;
    };
  }

  private void start(Node first, boolean anyway) {
    if (started.contains(first)) {
      return;
    }
    List<Node> subjob = design.subjobOf(first);
    boolean waits =
        subjob.stream()
            .flatMap(node -> design.into(node).stream())
            .anyMatch(link -> !link.carriesRows() && !started.contains(design.node(link.source())));
    if (waits && !anyway) {
      return;
    }
    started.addAll(subjob);
    ordered.addAll(subjob);
    subjob.stream()
        .flatMap(node -> design.outOf(node).stream())
        .filter(link -> !link.carriesRows())
        .sorted(Comparator.comparingInt(Order::urgency))
        .forEach(link -> start(design.node(link.target()), false));
  }

  private static int urgency(Link trigger) {
    return switch (trigger.connector()) {
      case "ITERATE" -> 0;
      case "SUBJOB_OK", "SUBJOB_ERROR", "SYNCHRONIZE" -> 2;
      default -> 1;
    };
  }
}
