package io.millrace.runtime.flow;

import static java.util.Objects.requireNonNull;

import io.millrace.api.Action;
import io.millrace.api.JobException;
import io.millrace.api.Link;
import io.millrace.api.Output;
import io.millrace.api.RunContext;
import io.millrace.api.Sink;
import io.millrace.api.Source;
import io.millrace.api.Transaction;
import io.millrace.api.control.Trait;
import io.millrace.api.data.Batch;
import io.millrace.api.data.Schema;
import io.millrace.runtime.job.Harness;
import io.millrace.runtime.job.Step;
import io.millrace.runtime.state.Failures;
import io.millrace.runtime.state.Run;
import io.millrace.runtime.state.Shared;
import io.millrace.runtime.state.Tally;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One execution of a subjob: open, move all rows, then commit everything or nothing. */
public final class Flow {
  /** What a subjob is busy with. A share is from 0 to 1, or NaN if it is unknown. */
  public record Activity(String component, double share) {}

  private final Run run;
  private final List<Step<?>> steps;
  private final boolean dryRun;
  private final Collection<String> iterated;
  private final Map<String, Node> nodes = new LinkedHashMap<>();
  private final Map<String, Edge> iteratedLinks = new HashMap<>();
  private final Map<String, Consumer<Batch>> interleaved = new HashMap<>();
  private final Shared shared = new Shared();
  private final Transactions transactions = new Transactions(this);
  private final Set<RejectFile> rejectFiles = ConcurrentHashMap.newKeySet();
  private final List<Map.Entry<String, RunContext.Step>> afterCommit = new CopyOnWriteArrayList<>();
  private final List<Receipt> receipts = new CopyOnWriteArrayList<>();
  private final Deque<RunContext.Step> onCancel = new ConcurrentLinkedDeque<>();
  private @Nullable Placement placement;
  private volatile @Nullable Stage stage;
  private volatile @Nullable String stopReason;

  /**
   * Makes a flow.
   *
   * @param steps in flow order
   * @param dryRun whether sinks and actions are passed over, and no state is saved
   * @param iterated the links whose rows a forEach will want
   */
  public Flow(Run run, List<Step<?>> steps, boolean dryRun, Collection<String> iterated) {
    this.run = run;
    this.steps = steps;
    this.dryRun = dryRun;
    this.iterated = iterated;
  }

  /** Has the loop over an iterated link run as its rows are emitted. */
  public void interleave(String link, Consumer<Batch> loop) {
    interleaved.put(link, loop);
  }

  /**
   * Runs the subjob.
   *
   * @return the rows of each iterated link that had any, for the caller to close
   * @throws ComponentFailure after undoing what can be undone
   */
  public Map<String, HeldRows> execute() {
    try {
      open();
      List<Node> all = new ArrayList<>(nodes.values());
      new Scheduler(this, all).runToEnd();
      Guards.check(all);
      commit();
      Map<String, HeldRows> rows = new HashMap<>();
      for (Map.Entry<String, Edge> link : iteratedLinks.entrySet()) {
        HeldRows held = link.getValue().release();
        if (held != null) {
          rows.put(link.getKey(), held);
        }
      }
      return rows;
    } catch (RuntimeException | Error e) {
      abort();
      throw ComponentFailure.of(steps.get(0).id(), e);
    } finally {
      for (Exception e : shared.closeAll()) {
        run.note("while closing " + steps.get(0).id() + ": " + Failures.describe(e));
      }
    }
  }

  /** Sources open first, since one may have to find the schema that the others are planned with. */
  private void open() {
    if (run.engine() != null && !(steps.get(steps.size() - 1) instanceof Preview)) {
      placement = new Placement(this, steps);
    }
    Map<String, Planned<?>> planned = new HashMap<>();
    for (Step<?> step : steps) {
      long start = System.nanoTime();
      try {
        run.tally(step.id()).start();
        Planned<?> component = new Planned<>(step, run);
        if (!component.plan(planned)) {
          throw new JobException("with these settings, an output that it reads does not exist");
        }
        planned.put(step.id(), component);
        add(component);
      } catch (Throwable e) {
        throw ComponentFailure.of(step.id(), e);
      } finally {
        run.tally(step.id()).busyNanos().addAndGet(System.nanoTime() - start);
      }
    }
    for (String link : iterated) {
      Edge edge = connect(link, null, null);
      edge.interleave(interleaved.get(link));
      iteratedLinks.put(link, edge);
    }
    for (Node node : nodes.values()) {
      long start = System.nanoTime();
      try {
        if (!(node instanceof SourceNode)) {
          node.open();
        }
      } catch (Throwable e) {
        throw ComponentFailure.of(node.id(), e);
      }
      node.tally.busyNanos().addAndGet(System.nanoTime() - start);
    }
  }

  private void add(Planned<?> planned) throws Exception {
    Step<?> step = planned.step();
    if (step.component() instanceof Action) {
      if (writes(step) || step.component().has(Trait.STAYS_INSIDE)) {
        runAction(planned);
      }
      return;
    }
    Node node = nodeOf(planned);
    nodes.put(step.id(), node);
    for (String link : step.lookups()) {
      node.inputs.add(connect(link, node, link));
    }
    for (String link : step.inputs()) {
      node.inputs.add(connect(link, node, null));
    }
    if (step.impureCall() != null) {
      node.context.note("ran on one thread, a row at a time, because it uses " + step.impureCall());
    }
    if (node instanceof SourceNode source) {
      source.open();
      if (placement != null) {
        placement.place(source);
      }
    }
  }

  private Node nodeOf(Planned<?> planned) {
    if (planned.step().component() instanceof Source) {
      return new SourceNode(planned, this);
    }
    Node remote = placement == null ? null : placement.place(planned);
    if (remote != null) {
      return remote;
    }
    return planned.step().component() instanceof Sink
        ? new SinkNode(planned, this)
        : new TransformNode(planned, this);
  }

  private void runAction(Planned<?> planned) throws Exception {
    Step<?> step = planned.step();
    boolean changes =
        !step.component().has(Trait.STAYS_INSIDE) && !step.component().has(Trait.REPEATABLE);
    if (changes) {
      run.journal().changing(step.id(), false);
    }
    boolean lasts = false;
    try {
      planned.runAction(new NodeContext(planned, this));
      lasts = !run.holdings().isUnsaved(step.id());
    } catch (Transaction.OutcomeUnknown e) {
      lasts = true;
      throw e;
    } finally {
      if (changes && !lasts) {
        run.journal().unchanged();
      }
    }
  }

  /** Tells the journal if the subjob is about to end with a change that outlives the run. */
  private void announceChanges() {
    String sink = transactions.firstLasting();
    if (sink != null) {
      run.journal().changing(sink, true);
    }

    for (Step<?> step : steps) {
      if (nodes.containsKey(step.id())
          && (step.impureCall() != null || step.component().has(Trait.ACTS_OUTSIDE))) {
        run.journal().changing(step.id(), false);
      }
    }
  }

  private Edge connect(String text, @Nullable Node reader, @Nullable String lookup) {
    Link link = Link.parse(text);
    Node producer = node(link.component());
    Schema schema =
        reader == null || lookup != null
            ? requireNonNull(producer.planned.output(link.output()))
            : reader.planned.input();
    Edge edge = new Edge(producer, reader, lookup, schema, this);
    producer.outputs.putIfAbsent(link.output(), new ArrayList<>());
    requireNonNull(producer.outputs.get(link.output())).add(edge);
    return edge;
  }

  private void commit() {
    try {
      for (RejectFile file : rejectFiles) {
        file.sync();
      }
    } catch (IOException e) {
      throw new JobException("the rejected rows cannot be saved: " + Failures.describe(e), e);
    }
    transactions.prepare();
    if (stopReason != null) {
      throw new JobException(stopReason);
    }
    onCancel.clear(); // From here on, breaking a call off would do more harm than ending it.
    announceChanges();
    transactions.commit();
    for (Map.Entry<String, RunContext.Step> step : afterCommit) {
      try {
        step.getValue().run();
      } catch (Exception e) {
        throw ComponentFailure.afterCommit(step.getKey(), e);
      }
    }
  }

  private void abort() {
    for (Node node : nodes.values()) {
      try {
        node.close();
      } catch (Throwable e) {
        run.note("while closing " + node.id() + ": " + Failures.describe(e));
      }
    }
    for (Edge link : iteratedLinks.values()) {
      HeldRows held = link.release();
      if (held != null) {
        shared.own(held);
      }
    }
    for (String id : transactions.abort()) {
      if (nodes.get(id) instanceof SinkNode sink && !sink.passesRowsOn()) {
        sink.tally.counter(Tally.ROWS).addAndGet(sink.rowsRejected.get() - sink.rowsIn.get());
      }
    }
  }

  /** Makes the subjob fail soon, unless it is committing already. Any thread may call it. */
  public void stop(String reason) {
    stopReason = reason;
    Stage current = stage;
    if (current == null) {
      cancelBlockedCalls();
    } else {
      current.stop(ComponentFailure.of(current.origin(), reason));
    }
  }

  /** What is being read, if anything. Any thread may ask. */
  public @Nullable Activity activity() {
    Stage current = stage;
    return current == null ? null : new Activity(current.origin().id(), current.share());
  }

  long runStage(Stage next) {
    stage = next;
    try {
      checkNotStopped(next.origin());
      return next.run();
    } finally {
      stage = null;
    }
  }

  void checkNotStopped(Node node) {
    if (stopReason != null) {
      throw ComponentFailure.of(node, stopReason);
    }
  }

  void cancelBlockedCalls() {
    for (RunContext.Step step = onCancel.poll(); step != null; step = onCancel.poll()) {
      try {
        step.run();
      } catch (Exception e) {
        run.note("while stopping: " + Failures.describe(e));
      }
    }
  }

  void saveRejects(Node node, Batch rejects) throws IOException {
    if (dryRun) {
      return;
    }
    Harness test = run.job().harness();
    if (test != null) {
      test.rejectsSaved(node.id(), rejects);
    }
    RejectFile file;
    try {
      // All iterations of a loop, and all calls of a child job, add to one file.
      List<String> key = List.of("rejects", run.job().name(), node.id());
      file =
          run.sharedWithChildren().get(key, RejectFile.class, () -> new RejectFile(run, node.id()));
      node.tally.rejectsFile(file.path());
      file.write(rejects);
    } catch (Exception e) {
      throw new IOException(
          "its rejected rows cannot be saved: "
              + Failures.describe(e)
              + "; --state DIR chooses another folder",
          e);
    }
    rejectFiles.add(file);
  }

  HeldRows hold(Schema schema) {
    return shared.own(new HeldRows(schema, run));
  }

  /** Whether a link reads an output. A source may ask before its readers have been planned. */
  boolean isRead(String component, String output) {
    List<String> links = new ArrayList<>(iterated);
    for (Step<?> step : steps) {
      links.addAll(step.inputs());
      links.addAll(step.lookups());
    }
    return links.contains(component + "." + output)
        || (output.equals(Output.MAIN) && links.contains(component));
  }

  boolean sourcesAreRead() {
    for (Node node : nodes.values()) {
      if (node instanceof SourceNode && !node.isDone()) {
        return false;
      }
    }
    return true;
  }

  void afterCommit(String component, RunContext.Step step) {
    if (!dryRun) {
      afterCommit.add(Map.entry(component, step));
    }
  }

  void afterDelivery(Receipt receipt) {
    if (!dryRun) {
      receipts.add(receipt);
    }
  }

  /** What is due once the rows have arrived wherever they go. */
  public List<Receipt> receipts() {
    return receipts;
  }

  void onCancel(RunContext.Step step) {
    onCancel.add(step);
    if (stopReason != null) {
      cancelBlockedCalls();
    }
  }

  boolean isDryRun() {
    return dryRun;
  }

  boolean writes(Step<?> step) {
    return !dryRun || step instanceof Preview;
  }

  boolean has(String id) {
    return nodes.containsKey(id);
  }

  Node node(String id) {
    return requireNonNull(nodes.get(id), id);
  }

  Run run() {
    return run;
  }

  Shared shared() {
    return shared;
  }

  Transactions transactions() {
    return transactions;
  }
}
