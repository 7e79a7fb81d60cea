package io.millrace.components.core.sort;

import io.millrace.api.Memory;
import io.millrace.api.Output;
import io.millrace.api.RunContext;
import io.millrace.api.Splits;
import io.millrace.api.Transform;
import io.millrace.api.data.Schema;
import java.io.IOException;
import java.util.List;

/**
 * Sorts any number of rows within the memory budget, on as many threads as feed and read it. Rows
 * with equal keys come out by their position, so the result never depends on the threads.
 *
 * <p>Give each thread a {@link #worker()}, end them all, read {@link #finish()} and close the
 * sorter. A worker takes positions in any order, provided that no two rows share one.
 */
public final class ExternalSorter implements Transform.Operator {
  private final RowOrder order;
  private final Memory memory;
  private final SortSizes sizes;
  private final RunStore store;

  /** A sorter of rows of the schema. With no keys, it sorts by position alone. */
  public ExternalSorter(RunContext context, Schema schema, List<SortKey> keys) {
    this(context, new RowOrder(schema, keys), false);
  }

  /** With {@code tooLarge}, the rows are known not to fit, and none waits on the heap. */
  ExternalSorter(RunContext context, RowOrder order, boolean tooLarge) {
    this.order = order;
    memory = context.memory();
    sizes = new SortSizes(memory.budget(), context.threads(), order.keyedSchema().size());
    store = new RunStore(context, order.keyedSchema(), tooLarge ? 0 : sizes.held(), memory);
  }

  /** Returns a worker for one thread. It copies the rows that it is given. */
  public Transform.Worker worker() {
    return runMaker();
  }

  @Override
  public Transform.Worker worker(Output output) {
    return worker();
  }

  RunMaker runMaker() {
    return new RunMaker(order, sizes, store, memory);
  }

  /** Returns the rows in order, on the main output. Every worker must have ended. */
  @Override
  public Splits finish() {
    long least = 4 * sizes.leastRun();
    long allowance = sizes.merge();
    while (allowance > least && !memory.tryReserve(allowance)) {
      allowance /= 2;
    }
    if (allowance <= least) {
      allowance = least;
      memory.reserve(least);
    }
    return new MergedSplits(order, sizes, store, allowance);
  }

  @Override
  public void close() throws IOException {
    try (memory) {
      store.close();
    }
  }
}
