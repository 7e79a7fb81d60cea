package io.millrace.components.ojai;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.api.Memory;
import io.millrace.api.Rejects;
import io.millrace.api.Sink;
import io.millrace.api.data.Batch;
import io.millrace.api.data.BatchBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * Holds as many rows as memory allows, and passes them on in the order of their IDs. The embedded
 * store then reads each of its pages once for all of them, rather than once for each.
 */
final class IdOrder implements Sink.BatchWriter {
  private static final int BYTES_PER_ROW = 64;
  private static final int ROWS_AT_ONCE = 512;
  private static final byte[] NO_ID = {};

  private final DocumentWriter writer;
  private final int idColumn;
  private final Memory memory;
  private final List<Batch> held = new ArrayList<>();
  private final List<Row> rows = new ArrayList<>();

  private record Row(byte[] id, int batch, int row) {}

  private record Reject(Row row, String code, String message) {}

  IdOrder(DocumentWriter writer, int idColumn, Memory memory) {
    this.writer = writer;
    this.idColumn = idColumn;
    this.memory = memory;
  }

  @Override
  public void begin() {
    writer.begin();
  }

  @Override
  public Batch encode(Batch batch, Rejects rejects) {
    return BatchBuilder.copyOf(batch);
  }

  @Override
  public void write(Batch batch, Rejects rejects) {
    for (int row = 0; row < batch.size(); row++) {
      Object id = batch.column(idColumn).get(row);
      byte[] bytes =
          id == null ? NO_ID : id instanceof byte[] binary ? binary : id.toString().getBytes(UTF_8);
      rows.add(new Row(bytes, held.size(), row));
    }
    held.add(batch);
    // The store's own buffers are outside the budget.
    if (!memory.tryReserve(batch.bytes() + (long) BYTES_PER_ROW * batch.size())
        || memory.reserved() > memory.budget() / 2) {
      passOn(rejects);
    }
  }

  /** Rows of one ID, and all that are rejected, keep the input's order. */
  private void passOn(Rejects rejects) {
    rows.sort((left, right) -> Arrays.compareUnsigned(left.id(), right.id()));
    List<Reject> rejected = new ArrayList<>();
    for (int start = 0; start < rows.size(); start += ROWS_AT_ONCE) {
      List<Row> next = rows.subList(start, Math.min(rows.size(), start + ROWS_AT_ONCE));
      BatchBuilder sorted = new BatchBuilder(held.get(0).schema(), next.size());
      next.forEach(row -> sorted.addRowFrom(held.get(row.batch()), row.row()));
      writer.writeNow(
          sorted.build(),
          (batch, row, code, message) -> rejected.add(new Reject(next.get(row), code, message)));
    }
    rejected.sort(
        Comparator.comparing(
            Reject::row, Comparator.comparingInt(Row::batch).thenComparingInt(Row::row)));
    for (Reject reject : rejected) {
      rejects.reject(
          held.get(reject.row().batch()), reject.row().row(), reject.code(), reject.message());
    }
    rows.clear();
    held.clear();
    memory.release(memory.reserved());
  }

  @Override
  public void end(Rejects rejects) {
    passOn(rejects);
    memory.close();
    writer.end(rejects);
  }
}
