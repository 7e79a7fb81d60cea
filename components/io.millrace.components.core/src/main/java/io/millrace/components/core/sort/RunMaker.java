package io.millrace.components.core.sort;

import io.millrace.api.Memory;
import io.millrace.api.Transform;
import io.millrace.api.data.Batch;
import io.millrace.api.data.BatchBuilder;
import java.io.IOException;

/** One thread's share of the input, which it turns into sorted runs. */
final class RunMaker implements Transform.Worker {
  private final RowOrder order;
  private final SortSizes sizes;
  private final RunStore store;
  private final Memory memory;
  private BatchBuilder buffer;
  private BatchSorter sorter;
  private long runBytes;
  private long rowBytes;
  private long reserved;

  RunMaker(RowOrder order, SortSizes sizes, RunStore store, Memory memory) {
    this.order = order;
    this.sizes = sizes;
    this.store = store;
    this.memory = memory;
    buffer = new BatchBuilder(order.keyedSchema());
    sorter = new BatchSorter(order, 0);
    runBytes = sizes.run(0);
  }

  @Override
  public void accept(Batch batch, long position) throws IOException {
    Batch keyed = order.addKeys(batch, position);
    buffer.addAll(keyed);
    rowBytes += keyed.bytes();
    long used = rowBytes + (long) BatchSorter.BYTES_PER_ROW * buffer.size();
    boolean granted = used <= reserved || reserveUpTo(used);
    if (used >= runBytes || (!granted && used >= sizes.leastRun())) {
      writeRun();
    }
  }

  /** The rows are on the heap already, so they go on the account even if the budget is spent. */
  private boolean reserveUpTo(long bytes) {
    boolean granted = memory.tryReserve(bytes - reserved);
    if (!granted) {
      memory.reserve(bytes - reserved);
      runBytes = Math.max(sizes.leastRun(), reserved);
    }
    reserved = bytes;
    return granted;
  }

  private void writeRun() throws IOException {
    if (sorter.capacity() < buffer.size()) {
      sorter = new BatchSorter(order, buffer.size() + buffer.size() / 8);
    }
    Batch rows = buffer.view();
    Run run = store.newRun(rowBytes);
    new SortedRows(rows, sorter.sort(rows)).writeTo(run, sizes);
    runBytes = sizes.run(store.add(run));
    buffer.clear();
    rowBytes = 0;
  }

  @Override
  public void end() throws IOException {
    if (buffer.size() > 0) {
      writeRun();
    }
    buffer = new BatchBuilder(order.keyedSchema());
    sorter = new BatchSorter(order, 0);
    memory.release(reserved);
    reserved = 0;
  }
}
