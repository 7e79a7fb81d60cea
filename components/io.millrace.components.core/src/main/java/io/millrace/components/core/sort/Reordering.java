package io.millrace.components.core.sort;

import static java.util.Objects.requireNonNullElseGet;

import io.millrace.api.RunContext;
import io.millrace.api.Splits;
import io.millrace.api.data.Batch;
import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Puts rows that were worked on in partitions back in order. Their last column is their position;
 * rows of equal position stay in the order in which they were added. Many threads may add.
 */
public final class Reordering implements Closeable {
  private final ExternalSorter sorter;
  private final Queue<RunMaker> idle = new ConcurrentLinkedQueue<>();
  private final AtomicLong added = new AtomicLong();

  private Reordering(RunContext context, Schema schema, boolean mayTie) {
    RowOrder order = new RowOrder(schema, List.of(SortKey.ascending(schema.size() - 1)), mayTie);
    sorter = new ExternalSorter(context, order, true);
  }

  public static Reordering of(RunContext context, Schema schema) {
    return new Reordering(context, schema, true);
  }

  /** For rows of which no two have one position, and which so need no column to break ties. */
  public static Reordering ofDistinctPositions(RunContext context, Schema schema) {
    return new Reordering(context, schema, false);
  }

  /** Returns the schema with a last column for positions, under a name that no other has. */
  public static Schema withPosition(Schema schema) {
    String name = "position";
    while (schema.indexOf(name) >= 0) {
      name += "_";
    }
    List<Column> columns = new ArrayList<>(schema.columns());
    columns.add(Column.of(name, DataType.LONG));
    return new Schema(columns);
  }

  public void add(Batch rows) throws IOException {
    RunMaker worker = requireNonNullElseGet(idle.poll(), sorter::runMaker);
    worker.accept(rows, added.getAndAdd(rows.size()));
    idle.add(worker);
  }

  /** Returns the rows in order, once no more are being added. */
  public Splits finish() throws IOException {
    for (RunMaker worker = idle.poll(); worker != null; worker = idle.poll()) {
      worker.end();
    }
    return sorter.finish();
  }

  @Override
  public void close() throws IOException {
    sorter.close();
  }
}
