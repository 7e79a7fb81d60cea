package io.millrace.runtime.flow;

import static java.util.Objects.requireNonNull;

import io.millrace.api.Memory;
import io.millrace.api.RunContext;
import io.millrace.api.SinkContext;
import io.millrace.api.Spill;
import io.millrace.api.Transaction;
import io.millrace.api.control.Control;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.runtime.control.ComponentControl;
import io.millrace.runtime.job.Harness;
import io.millrace.runtime.spill.SpillFile;
import io.millrace.runtime.state.Run;
import io.millrace.runtime.state.Turn;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.ZonedDateTime;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** What one component may ask of its run. */
final class NodeContext implements SinkContext {
  private final Planned<?> planned;
  private final Flow flow;
  private final Run run;
  private volatile boolean waitsForSources;
  private volatile boolean prints;
  private volatile @Nullable String discarded;

  NodeContext(Planned<?> planned, Flow flow) {
    this.planned = planned;
    this.flow = flow;
    run = flow.run();
  }

  Run run() {
    return run;
  }

  boolean waitsForSources() {
    return waitsForSources;
  }

  /** Whether the component has asked for standard output. */
  boolean prints() {
    return prints;
  }

  /** What committing would empty, if anything. */
  @Nullable String discarded() {
    return discarded;
  }

  @Override
  public String jobName() {
    return run.job().name();
  }

  @Override
  public String componentId() {
    return planned.step().id();
  }

  @Override
  public Schema input() {
    return planned.input();
  }

  @Override
  public Schema lookup(String link) {
    return planned.lookup(link);
  }

  @Override
  public Schema output(String name) {
    return requireNonNull(planned.output(name), name);
  }

  @Override
  public boolean isLinked(String output) {
    return flow.isRead(componentId(), output);
  }

  @Override
  public boolean allowEmpty() {
    return planned.errorSettings().allowEmpty();
  }

  @Override
  public int threads() {
    return run.threads();
  }

  @Override
  public boolean rowAtATime() {
    return planned.step().impureCall() != null;
  }

  @Override
  public ZonedDateTime now() {
    return run.now();
  }

  @Override
  public Path path(String path) {
    return run.host().path(path);
  }

  @Override
  public @Nullable String environment(String name) {
    return run.host().environment().get(name);
  }

  @Override
  public Path stateDirectory() {
    return run.stateDirectory();
  }

  @Override
  public @Nullable Object contextValue(String name) {
    return run.scope().context(name);
  }

  @Override
  public DataType contextType(String name) {
    return run.scope().contextType(name);
  }

  @Override
  public OutputStream standardOutput() {
    prints = true;
    return run.screen().data();
  }

  @Override
  public void warn(String message) {
    run.screen().warn(componentId(), message);
    run.events().message(componentId(), run.tally(componentId()), false, message);
  }

  @Override
  public Control control() {
    return new ComponentControl(run, this);
  }

  @Override
  public void note(String message) {
    run.note(componentId() + ": " + message);
  }

  @Override
  public void count(String counter, long amount) {
    run.tally(componentId()).counter(counter).addAndGet(amount);
  }

  @Override
  public void publish(String name, @Nullable Object value) {
    run.tally(componentId()).publish(name, value);
  }

  @Override
  public void mask(String secret) {
    run.secrets().add(secret);
  }

  @Override
  public Memory memory() {
    return flow.shared().own(run.memory().open());
  }

  @Override
  public Spill spill(Schema schema) throws IOException {
    return flow.shared().own(SpillFile.create(run.spillDirectory(), schema));
  }

  @Override
  public Spill spillForJob(Schema schema) throws IOException {
    return run.shared().own(SpillFile.create(run.spillDirectory(), schema));
  }

  @Override
  public boolean isTrial() {
    Harness test = run.job().harness();
    return flow.isDryRun() || (test != null && !test.isReal(componentId()));
  }

  @Override
  public <T> T sharedInSubjob(Object key, Class<T> type, Callable<T> create) throws Exception {
    return flow.shared().get(key, type, create);
  }

  @Override
  public <T> T sharedInJob(Object key, Class<T> type, Callable<T> create) throws Exception {
    return run.shared().get(key, type, create);
  }

  @Override
  public void afterCommit(RunContext.Step step) {
    flow.afterCommit(componentId(), step);
  }

  @Override
  public void afterDelivery(RunContext.Step step) {
    flow.afterDelivery(new Receipt(componentId(), step));
  }

  @Override
  public void onCancel(RunContext.Step step) {
    flow.onCancel(step);
  }

  @Override
  public <T extends Transaction> T transaction(Object key, Class<T> type, Callable<T> begin)
      throws Exception {
    return flow.transactions().join(componentId(), key, type, begin);
  }

  @Override
  public void waitForSources() {
    waitsForSources = true;
  }

  @Override
  public void excludeOtherIterations() {
    Turn turn = run.turn();
    if (turn != null) {
      flow.shared().own(turn.take());
    }
  }

  @Override
  public void discardsRowsOf(String what) {
    discarded = what;
  }
}
