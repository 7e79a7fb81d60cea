package io.millrace.jobtests;

import static java.util.Objects.requireNonNull;

import io.millrace.api.JobException;
import io.millrace.api.Planner;
import io.millrace.api.Sink;
import io.millrace.api.SinkContext;
import io.millrace.api.Transaction;
import io.millrace.api.data.Batch;
import io.millrace.api.data.Schema;
import io.millrace.runtime.job.Scope;
import io.millrace.runtime.job.Step;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of a link, of all the times that its subjob committed. */
final class Capture implements Sink<StandIn.NoSettings> {
  private static final int MOST_ROWS = 1_000_000;

  private final String name;
  private final List<@Nullable Object[]> rows = new ArrayList<>();
  private @Nullable Schema schema;

  Capture(String name) {
    this.name = name;
  }

  /** A step that reads the links into this capture. */
  Step<?> reading(List<String> links) {
    return new Tap(this, links);
  }

  /** Null if its subjob never started. */
  synchronized @Nullable Schema schema() {
    return schema;
  }

  /** The rows, with only some of their columns. */
  synchronized List<@Nullable Object[]> rows(List<String> columns) {
    List<@Nullable Object[]> chosen = new ArrayList<>();
    for (@Nullable Object[] row : rows) {
      @Nullable Object[] values = new Object[columns.size()];
      for (int index = 0; index < values.length; index++) {
        values[index] = row[requireNonNull(schema).indexOf(columns.get(index))];
      }
      chosen.add(values);
    }
    return chosen;
  }

  synchronized void add(Batch batch) {
    meet(batch.schema());
    addRows(batch, rows);
  }

  private synchronized void meet(Schema columns) {
    if (schema != null && !schema.names().equals(columns.names())) {
      throw new JobException(
          "its columns change from one iteration to the next, so a test can state only its counters");
    }
    schema = columns;
  }

  private static void addRows(Batch batch, List<@Nullable Object[]> to) {
    if (to.size() + batch.size() > MOST_ROWS) {
      throw new JobException(
          "a test compares at most a million rows of a link; state its counters");
    }
    for (int row = 0; row < batch.size(); row++) {
      to.add(batch.row(row));
    }
  }

  @Override
  public Class<StandIn.NoSettings> settings() {
    return StandIn.NoSettings.class;
  }

  @Override
  public void plan(StandIn.NoSettings settings, Planner planner) {}

  @Override
  public BatchWriter open(StandIn.NoSettings settings, SinkContext context) throws Exception {
    meet(context.input());
    Staged staged = context.transaction(this, Staged.class, Staged::new);
    return (batch, rejects) -> addRows(batch, staged.pending);
  }

  private final class Staged implements Transaction {
    final List<@Nullable Object[]> pending = new ArrayList<>();

    @Override
    public void commit() {
      synchronized (Capture.this) {
        rows.addAll(pending);
      }
    }

    @Override
    public void abort() {
      pending.clear();
    }
  }

  private static final class Tap extends Step<StandIn.NoSettings> {
    Tap(Capture capture, List<String> links) {
      super("the rows of " + capture.name, "Capture", capture);
      links.forEach(this::from);
    }

    @Override
    public StandIn.NoSettings settings(Scope scope) {
      return new StandIn.NoSettings();
    }
  }
}
