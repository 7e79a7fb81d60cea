package io.millrace.components.hbase.write;

import io.millrace.api.JobException;
import io.millrace.api.Transaction;
import java.util.ArrayList;
import java.util.List;

/** A subjob's outputs to one table, which take turns. */
final class TableChanges implements Transaction {
  private final List<TableWriter> writers = new ArrayList<>();

  void join(TableWriter writer) {
    if (!writers.isEmpty() && (writer.mayStage() || writers.get(0).mayStage())) {
      throw new JobException(
          writers.get(0).id()
              + " writes to "
              + writer.table()
              + " too, and an output that empties it, chooses its regions or loads in bulk must be"
              + " the subjob's only one; give one output both inputs, or use two subjobs");
    }
    writers.add(writer);
  }

  @Override
  public void prepare() throws InterruptedException {
    for (TableWriter writer : writers) {
      writer.prepare();
    }
  }

  @Override
  public void commit() throws InterruptedException {
    for (TableWriter writer : writers) {
      writer.commit();
    }
  }

  @Override
  public void abort() {
    writers.forEach(TableWriter::abort);
  }
}
