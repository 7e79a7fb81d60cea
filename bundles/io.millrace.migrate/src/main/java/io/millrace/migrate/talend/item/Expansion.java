package io.millrace.migrate.talend.item;

import io.millrace.migrate.Untranslatable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Rewrites a design until each node stands for itself, and runs when its place says. */
public final class Expansion {
  /** The type of the node that gives a tStatCatcher's first row. */
  public static final String JOB_BEGINS = "tJobBegins";

  private static final int MOST_NODES = 5000;

  private Expansion() {}

  /**
   * Reads a job, with its joblets in their places.
   *
   * @param reader gives the root of a job or joblet
   */
  public static Design of(Item job, Map<String, Item> joblets, Function<Item, Element> reader) {
    Design design = expand(job, joblets, reader, List.of());
    design.nodes().stream().filter(node -> !node.isActive()).forEach(node -> bridge(design, node));
    rewrite(design, "tXMLMap", XmlMaps::rewrite);
    rewrite(design, "tELT.*Map", EltMaps::rewrite);
    rewrite(design, "tMap", Reloads::rewrite);
    rewrite(design, "tUnite", Merges::rewrite);
    rewrite(design, "tStatCatcher", Expansion::splitOffBeginning);
    return design;
  }

  private static void rewrite(Design design, String types, BiConsumer<Design, Node> rewrite) {
    Pattern wanted = Pattern.compile(types);
    design.nodes().stream()
        .filter(node -> node.isActive() && wanted.matcher(node.type()).matches())
        .forEach(node -> rewrite.accept(design, node));
  }

  private static Design expand(
      Item item, Map<String, Item> joblets, Function<Item, Element> reader, List<String> callers) {
    if (callers.contains(item.label())) {
      throw new Untranslatable("the joblet " + item.label() + " contains itself");
    }
    Design design = new Design(reader.apply(item));
    for (Node node : design.nodes()) {
      Item joblet = joblets.get(node.type());
      if (joblet != null) {
        List<String> chain = Stream.concat(callers.stream(), Stream.of(item.label())).toList();
        try {
          inline(design, node, expand(joblet, joblets, reader, chain));
        } catch (Untranslatable e) {
          throw new Untranslatable("joblet " + joblet.label() + ": " + e.getMessage());
        }
      }
      if (design.nodes().size() > MOST_NODES) {
        throw new Untranslatable("the job has more than " + MOST_NODES + " components");
      }
    }
    return design;
  }

  /** A link's end at a joblet names the port by its connector, its schema or a setting. */
  private static void inline(Design design, Node call, Design joblet) {
    String prefix = call.name() + "_";
    List<Link> inner = joblet.links();
    List<Link> joined = new ArrayList<>();
    for (Link in : design.into(call)) {
      for (Link next : inner) {
        if (isPort(joblet, next.source(), in, in.carriesRows() ? "INPUT" : "TRIGGER_INPUT")) {
          Link link = in.carriesRows() ? next.fedBy(in) : in;
          joined.add(link.between(in.source(), prefix + next.target()));
        }
      }
    }
    for (Link out : design.outOf(call)) {
      for (Link last : inner) {
        if (isPort(joblet, last.target(), out, last.carriesRows() ? "OUTPUT" : "TRIGGER_OUTPUT")
            && (last.carriesRows() == out.carriesRows() || out.connector().equals(last.target()))) {
          Link link = last.carriesRows() ? out.fedBy(last) : last;
          joined.add(link.between(prefix + last.source(), out.target()));
        }
      }
    }
    if (joined.size() < design.into(call).size() + design.outOf(call).size()) {
      return; // It stays one node, which is then marked.
    }
    design
        .links()
        .removeIf(link -> link.source().equals(call.name()) || link.target().equals(call.name()));
    design.remove(call);
    design.copy(
        joblet.nodes(),
        inner,
        prefix,
        Node::type,
        call.isActive(),
        design.shiftBelow(joblet.nodes()));
    design.links().addAll(joined);
    design.adoptRoots(joblet);
  }

  private static boolean isPort(Design joblet, String name, Link outer, String kind) {
    List<String> ports =
        joblet.root().all("jobletNodes").stream()
            .map(Node::new)
            .filter(port -> port.type().equals(kind))
            .map(Node::name)
            .toList();
    return ports.contains(name)
        && (ports.size() == 1
            || List.of(outer.connector(), outer.schema(), outer.parameters().get("INPUT_NAME"))
                .contains(name));
  }

  /** Rows pass through a deactivated node that is set to let them. */
  private static void bridge(Design design, Node node) {
    List<Link> inputs = design.into(node).stream().filter(Link::carriesRows).toList();
    if (node.parameters().is("DUMMY") && inputs.size() == 1) {
      design
          .links()
          .replaceAll(
              link ->
                  link.carriesRows() && link.source().equals(node.name())
                      ? link.fedBy(inputs.get(0))
                      : link);
    }
  }

  /**
   * Talend hands over the job's "begin" row at once, and a StatCatcher only at the end. Where the
   * rest of the job may depend on that, the subjob gets a copy for this row, which runs first.
   */
  private static void splitOffBeginning(Design design, Node catcher) {
    List<Node> subjob = design.subjobOf(catcher).stream().filter(Node::isActive).toList();
    if (subjob.stream()
        .anyMatch(
            node ->
                node.type().matches("tJava.*|tSetGlobalVar|tContextLoad")
                    || design.into(node).stream().anyMatch(Link::lookup))) {
      design.copy(
          subjob,
          design.links(),
          JOB_BEGINS + "_",
          node -> node.equals(catcher) ? JOB_BEGINS : node.type(),
          true,
          design.shiftBelow(subjob));
    }
  }
}
