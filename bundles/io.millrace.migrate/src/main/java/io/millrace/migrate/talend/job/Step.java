package io.millrace.migrate.talend.job;

import io.millrace.migrate.Entries;
import io.millrace.migrate.Untranslatable;
import io.millrace.migrate.talend.item.Field;
import io.millrace.migrate.talend.item.Link;
import io.millrace.migrate.talend.item.Node;
import io.millrace.migrate.talend.item.Parameters;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One node on its way into the new job. It becomes one component with the node's ID and triggers,
 * and perhaps some helpers before and behind that, which give the rows the shape that Talend's had.
 */
public final class Step {
  private final JobTranslation job;
  private final Node node;
  private final String id;
  private final Values values;
  private final Rows rows = new Rows(this);
  private final Map<String, Flow> outputs = new HashMap<>();
  private final Set<String> aliases = new LinkedHashSet<>();
  private final Set<String> todos = new LinkedHashSet<>();
  private final List<String> helpers = new ArrayList<>();
  private final Map<Field, String> unfinished = new LinkedHashMap<>();
  private @Nullable Entries keys;
  private @Nullable Flow input;
  private @Nullable String loopId;
  private boolean passesRowsOn;
  private boolean idle;
  private String anchor;

  Step(JobTranslation job, Node node, String id) {
    this.job = job;
    this.node = node;
    this.id = id;
    anchor = id;
    values = new Values(this);
  }

  public JobTranslation job() {
    return job;
  }

  public Node node() {
    return node;
  }

  public String id() {
    return id;
  }

  public Parameters parameters() {
    return node.parameters();
  }

  public boolean is(String name) {
    return node.parameters().is(name);
  }

  public Values values() {
    return values;
  }

  public Rows rows() {
    return rows;
  }

  /** Whether it takes part in a run. */
  public boolean runs() {
    return node.isActive() && !idle;
  }

  /** The links that lead here. An active node has none from one that does not run. */
  public List<Link> links() {
    return job.design().into(node).stream()
        .filter(link -> !runs() || job.step(link.source()).runs())
        .toList();
  }

  /** The links that take rows away to active nodes. */
  public List<Link> readers() {
    return job.design().outOf(node).stream()
        .filter(
            link ->
                link.carriesRows() && (!node.isActive() || job.step(link.target()).node.isActive()))
        .toList();
  }

  @Nullable Link mainLink() {
    return links().stream()
        .filter(link -> link.carriesRows() && !link.lookup() && job.step(link.source()).givesRows())
        .findFirst()
        .orElse(null);
  }

  public boolean hasInput() {
    return mainLink() != null;
  }

  /** The rows that it takes, after any helpers so far. */
  public Flow input() {
    if (input == null) {
      Link link = mainLink();
      if (link == null && links().stream().anyMatch(one -> one.carriesRows() && !one.lookup())) {
        throw new Untranslatable("the component before it gives no rows here");
      }
      // Talend does not run what no rows reach, but its settings are worth keeping.
      idle = link == null;
      link = mainLink();
      input = link == null ? new Flow("", node.columns()) : flowOf(link);
    }
    return input;
  }

  public void input(Flow shaped) {
    input = shaped;
  }

  public Flow flowOf(Link link) {
    Step source = job.step(link.source());
    return Stream.of(link.schema(), link.connector(), "FLOW")
        .filter(name -> !name.equals("FLOW") || !link.connector().equals("REJECT"))
        .map(source.outputs::get)
        .filter(Objects::nonNull)
        .findFirst()
        .orElseThrow(
            () ->
                new Untranslatable(
                    "it reads the output "
                        + link.connector()
                        + " of "
                        + source.id
                        + ", which has no such output in Millrace"));
  }

  /** The loops that it is in, the innermost first. */
  List<Step> loops() {
    List<Step> loops = new ArrayList<>();
    Set<Step> seen = new HashSet<>();
    for (Step at = this; seen.add(at); ) {
      for (Link link : at.links()) {
        if (!link.lookup()) {
          at = job.step(link.source());
          if (link.iterates()) {
            loops.add(at);
          }
          break;
        }
      }
    }
    return loops;
  }

  /** Becomes a component that makes rows of the node's schema. */
  public Entries source(String type) {
    if (hasInput()) {
      todo("rows lead into it, which " + type + " does not take; link it by forEach or after");
    }
    output(new Flow(id, node.columns()));
    return become(type);
  }

  /** Becomes a component that takes rows. The caller says what it gives. */
  public Entries transform(String type) {
    String from = input().link();
    rows.callInput("row");
    return become(type).set("from", from.isEmpty() ? null : from);
  }

  /** Becomes a component that gives its input's columns. */
  public Entries filter(String type) {
    Entries entries = transform(type);
    output(new Flow(id, input().columns()));
    return entries;
  }

  /** Becomes a component that writes the node's columns. Its readers take its input instead. */
  public Entries sink(String type) {
    if (!outputs.containsKey("FLOW")) {
      Shapes.prepareSink(this);
    }
    return transform(type);
  }

  /** Becomes a component without rows. Where rows lead into it, it runs for each. */
  public Entries action(String type) {
    if (!hasInput()) {
      return become(type);
    }
    Flow flow = input();
    String loop = flow.link();
    if (followsSideEffects() || loop.contains(".")) {
      loop =
          Shapes.helper(this, followsSideEffects() ? "RowLoop" : "FlowToIterate", "Rows", flow)
              .id();
    }
    output("FLOW", flow);
    passRowsOn();
    return inLoop(loop, type);
  }

  /** Becomes a component that runs for each row of another. */
  public Entries inLoop(String loop, String type) {
    rows.callInput("globals." + loop);
    anchor = loop;
    return become(type).set("forEach", loop);
  }

  /**
   * Whether Java before it sets shared values for each row, which only that row's turn can read.
   */
  public boolean followsSideEffects() {
    Link link = mainLink();
    return link != null
        && job.design().pathTo(link).stream()
            .takeWhile(Link::carriesRows)
            .map(earlier -> job.design().node(earlier.source()))
            .anyMatch(
                earlier ->
                    earlier.type().equals("tSetGlobalVar")
                        || earlier.texts().anyMatch(Java::setsSharedValues));
  }

  /** Says that the node's work ends with a helper's subjob, which its triggers must wait for. */
  public void endWith(String helper) {
    anchor = helper;
  }

  /** What a trigger names to fire once, when the node has had all of its rows. */
  String anchor() {
    return anchor;
  }

  /** Becomes a component, with no word about rows. */
  public Entries become(String type) {
    Entries own = job.add(id, type, node.x(), node.y());
    keys = own;
    String label = Ids.label(node);
    own.set("label", Names.identifier(label).isEmpty() || !label.contains(" ") ? null : label);
    Triggers.write(this, own);
    return own.when(is("TSTATCATCHER_STATS"), "statistics");
  }

  boolean gives(String output) {
    return outputs.containsKey(output);
  }

  List<String> helpers() {
    return helpers;
  }

  public void output(Flow flow) {
    output("FLOW", flow);
    loopId = flow.link().contains(".") ? null : flow.link();
  }

  /** Says what the links of a connector, or of a tMap's table, read. */
  public void output(String name, Flow flow) {
    outputs.put(name, flow);
  }

  /** Lets later Java read its rows by the names of earlier links. */
  public void passRowsOn() {
    passesRowsOn = true;
  }

  boolean passesRowsOn() {
    return passesRowsOn;
  }

  boolean givesRows() {
    return !outputs.isEmpty();
  }

  /** What {@code forEach} names, or null if it has no rows to loop over. */
  public @Nullable String loopId() {
    return loopId;
  }

  /**
   * Java for the columns that the component gives in another type, and a helper has yet to convert.
   */
  Map<Field, String> unfinished() {
    return unfinished;
  }

  void alias(String name) {
    aliases.add(name);
  }

  /** Marks the component, so that the job does not pass its check. */
  public void todo(String reason) {
    todos.add(reason);
  }

  /** Tells the report of a difference that needs no work. */
  public void remark(String remark) {
    if (runs()) {
      job.remark(id + ": " + remark);
    }
  }

  void translate() {
    try {
      if (!parameters().get(Node.TODO).isEmpty()) {
        todo(parameters().get(Node.TODO));
      }
      job.families().translate(this);
      if (!unfinished.isEmpty() && gives("FLOW")) {
        output(Shapes.finished(this, Objects.requireNonNull(outputs.get("FLOW"))));
      }
      Shapes.rejects(this);
    } catch (Untranslatable e) {
      todo(String.valueOf(e.getMessage()));
      keepOnCanvas();
    }
  }

  /** What follows is translated all the same, against the schemas that Talend has stored. */
  private void keepOnCanvas() {
    Entries own = keys == null ? become(node.type()) : keys;
    List<String> from = new ArrayList<>();
    for (Link link : job.design().into(node)) {
      Step source = job.step(link.source());
      if (link.carriesRows() && source.givesRows()) {
        from.add(
            source
                .outputs
                .getOrDefault(
                    link.schema(),
                    source.outputs.getOrDefault(
                        link.connector(),
                        source.outputs.getOrDefault("FLOW", new Flow(source.id, List.of()))))
                .link());
      }
    }
    if (!own.toMap().containsKey("from") && !own.toMap().containsKey("forEach")) {
      own.set("from", from.size() == 1 ? from.get(0) : from);
    }
    for (Link link : job.design().outOf(node)) {
      if (link.carriesRows()) {
        outputs.putIfAbsent(link.schema(), new Flow(id, node.columns(link.schema())));
        outputs.putIfAbsent(link.connector(), new Flow(id, node.columns(link.connector())));
      }
    }
    loopId = id;
  }

  /** Writes what became known after its own turn, and returns what is left to do. */
  List<String> finish() {
    Entries own = Objects.requireNonNull(keys);
    own.set("alias", aliases.size() == 1 ? aliases.iterator().next() : List.copyOf(aliases));
    if (!runs()) {
      own.set("active", false);
      helpers.forEach(job::deactivate);
    }
    if (idle && node.isActive()) {
      job.remark(id + ": no rows reach it, so Talend did not run it; it is deactivated");
    }
    if (!todos.isEmpty()) {
      own.set("todo", node.type() + ": " + String.join("; ", todos));
    }
    return runs()
        ? todos.stream().map(todo -> id + " (" + node.type() + "): " + todo).toList()
        : List.of();
  }
}
