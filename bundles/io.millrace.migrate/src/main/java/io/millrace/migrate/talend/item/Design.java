package io.millrace.migrate.talend.item;

import io.millrace.migrate.Untranslatable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a job's or joblet's file holds. */
public final class Design {
  private final Element root;
  private final Parameters parameters;
  private final Map<String, Node> nodes = new LinkedHashMap<>();
  private final List<Link> links = new ArrayList<>();
  private final List<Element> roots = new ArrayList<>();

  Design(Element root) {
    this.root = root;
    parameters = new Parameters(root.first("parameters"));
    roots.add(root);
    for (Element element : root.all("node")) {
      Node node = new Node(element);
      if (node.name().isEmpty() || nodes.putIfAbsent(node.name(), node) != null) {
        throw new Untranslatable("a " + node.type() + " has no name of its own");
      }
    }
    root.all("connection").forEach(link -> links.add(Link.of(link)));
  }

  public Element root() {
    return root;
  }

  public Parameters parameters() {
    return parameters;
  }

  /** The elements of a name under the job's root, and then under those of its joblets. */
  public List<Element> all(String name) {
    return roots.stream().flatMap(one -> one.all(name).stream()).toList();
  }

  void adoptRoots(Design joblet) {
    roots.addAll(joblet.roots);
  }

  public List<Node> nodes() {
    return List.copyOf(nodes.values());
  }

  public @Nullable Node find(String name) {
    return nodes.get(name);
  }

  public Node node(String name) {
    Node node = nodes.get(name);
    if (node == null) {
      throw new Untranslatable("a link names " + name + ", which the job does not have");
    }
    return node;
  }

  public List<Link> into(Node node) {
    return links.stream()
        .filter(link -> link.target().equals(node.name()))
        .sorted(Comparator.comparingInt(Link::mergeOrder))
        .toList();
  }

  public List<Link> outOf(Node node) {
    return links.stream()
        .filter(link -> link.source().equals(node.name()))
        .sorted(Comparator.comparingInt(Link::order))
        .toList();
  }

  /** The nodes that row links join with one, each after those that it reads. */
  public List<Node> subjobOf(Node member) {
    Set<Node> members = new LinkedHashSet<>();
    gather(member, members);
    Set<Node> ordered = new LinkedHashSet<>();
    Set<Node> seen = new HashSet<>();
    members.forEach(node -> afterInputs(node, seen, ordered));
    return List.copyOf(ordered);
  }

  private void gather(Node node, Set<Node> members) {
    if (members.add(node)) {
      outOf(node).stream()
          .filter(Link::carriesRows)
          .forEach(out -> gather(node(out.target()), members));
      into(node).stream()
          .filter(Link::carriesRows)
          .forEach(in -> gather(node(in.source()), members));
    }
  }

  private void afterInputs(Node node, Set<Node> seen, Set<Node> ordered) {
    if (seen.add(node)) {
      into(node).stream()
          .filter(Link::carriesRows)
          .forEach(in -> afterInputs(node(in.source()), seen, ordered));
      ordered.add(node);
    }
  }

  /** The subjobs' titles that are shown, by their first nodes. */
  public Map<Node, String> titles() {
    Map<Node, String> titles = new LinkedHashMap<>();
    for (Element subjob : root.all("subjob")) {
      Parameters settings = new Parameters(subjob);
      Node first = nodes.get(settings.get("UNIQUE_NAME"));
      String title = settings.get("SUBJOB_TITLE").replaceAll("<[^>]*>", "");
      if (first != null
          && settings.is("SHOW_SUBJOB_TITLE")
          && !title.isBlank()
          && !first.type().matches("tPrejob|tPostjob")) {
        titles.put(first, title);
      }
    }
    return titles;
  }

  List<Link> links() {
    return links;
  }

  /** Adds a node, or replaces the one of its name. */
  void put(Node node) {
    nodes.put(node.name(), node);
  }

  void replace(Link old, Link other) {
    links.set(links.indexOf(old), other);
  }

  /** The links that bring a node the rows of active ones. */
  List<Link> rowsInto(Node node) {
    return into(node).stream()
        .filter(link -> link.carriesRows() && node(link.source()).isActive())
        .toList();
  }

  /** A link, and then the main and iterate links that lead to it, back to the subjob's start. */
  public List<Link> pathTo(Link last) {
    Set<Link> path = new LinkedHashSet<>();
    for (Link link = last; link != null && path.add(link); ) {
      link =
          into(node(link.source())).stream()
              .filter(
                  one ->
                      (one.carriesRows() || one.iterates())
                          && !one.lookup()
                          && node(one.source()).isActive())
              .findFirst()
              .orElse(null);
    }
    return List.copyOf(path);
  }

  /** The active nodes that a node's rows reach. */
  Set<Node> downstreamOf(Node start) {
    Set<Node> reached = new LinkedHashSet<>();
    for (Deque<Node> next = new ArrayDeque<>(List.of(start)); !next.isEmpty(); ) {
      outOf(next.remove()).stream()
          .filter(Link::carriesRows)
          .map(link -> node(link.target()))
          .filter(node -> node.isActive() && reached.add(node))
          .forEach(next::add);
    }
    return reached;
  }

  String headOf(Link link) {
    List<Link> path = pathTo(link);
    return path.get(path.size() - 1).source();
  }

  /** The columns that Talend gave a link. */
  List<Field> columnsOf(Link link) {
    for (Link earlier : pathTo(link)) {
      for (String schema : List.of(earlier.schema(), earlier.connector(), "FLOW")) {
        Node source = node(earlier.source());
        List<Field> columns = source.columns(schema);
        if (!columns.isEmpty() && (!source.type().equals(Reloads.LOOP) || earlier.lookup())) {
          return columns;
        }
      }
    }
    return List.of();
  }

  void remove(Node node) {
    nodes.remove(node.name());
  }

  /**
   * Adds copies of nodes, and of the links among them, under prefixed names.
   *
   * @param retype gives each copy's component
   */
  void copy(
      List<Node> originals,
      List<Link> theirLinks,
      String prefix,
      Function<Node, String> retype,
      boolean active,
      int down) {
    Set<String> names = originals.stream().map(Node::name).collect(Collectors.toSet());
    Pattern key =
        Pattern.compile(
            names.stream().map(Pattern::quote).collect(Collectors.joining("|", "\"(?=(?:", ")_)")));
    UnaryOperator<String> rename =
        text ->
            names.contains(text)
                ? prefix + text
                : key.matcher(text).replaceAll(Matcher.quoteReplacement('"' + prefix));
    for (Node node : originals) {
      String name = prefix + node.name();
      put(node.copy(rename, name, retype.apply(node), active, down));
    }
    for (Link link : List.copyOf(theirLinks)) {
      if (names.contains(link.source()) && names.contains(link.target())) {
        links.add(link.between(prefix + link.source(), prefix + link.target()));
      }
    }
  }

  /** How far down a block of nodes must move to stand below all that is here. */
  int shiftBelow(List<Node> block) {
    int gap = 160;
    return nodes.values().stream().mapToInt(Node::y).max().orElse(0)
        + gap
        - block.stream().mapToInt(Node::y).min().orElse(0);
  }
}
