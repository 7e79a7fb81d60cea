package io.millrace.runtime.flow;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.millrace.api.Output;
import io.millrace.api.Rejects;
import io.millrace.api.data.Batch;
import io.millrace.api.data.BatchBuilder;
import io.millrace.api.data.ValueException;
import io.millrace.api.data.VectorBuilder;
import io.millrace.api.settings.ErrorSettings;
import io.millrace.runtime.state.Tally;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Collects one thread's rejects of one component into batches, and applies its error settings. */
abstract class RejectBatches implements Rejects {
  private final Node node;
  private @Nullable BatchBuilder rows;

  RejectBatches(Node node) {
    this.node = node;
  }

  /** Takes rows in the component's reject schema. */
  abstract void deliver(Batch rejects) throws IOException;

  @Override
  public final void reject(Batch batch, int row, String code, String message) {
    BatchBuilder builder = builder();
    int width = batch.schema().size();
    for (int column = 0; column < width; column++) {
      builder.column(column).addFrom(batch.column(column), row);
    }
    String reason = addReason(width, code, message);
    node.uncountRow();
    endRow(reason);
  }

  final void rejectRecord(
      @Nullable Object[] values,
      String code,
      String message,
      String record,
      String source,
      long line) {
    BatchBuilder builder = builder();
    for (int column = 0; column < values.length; column++) {
      try {
        builder.column(column).add(values[column]);
      } catch (ValueException misfit) {
        builder.column(column).addNull(); // The raw record keeps it.
      }
    }
    String reason = addReason(values.length, code, message);
    addText(values.length + 2, record);
    addText(values.length + 3, source);
    builder.column(values.length + 4).add(line);
    endRow(source + ":" + line + ": " + reason);
  }

  private BatchBuilder builder() {
    if (rows == null) {
      rows = new BatchBuilder(requireNonNull(node.planned.output(Output.REJECT)));
    }
    return rows;
  }

  private String addReason(int column, String code, String message) {
    String masked = node.context.run().secrets().mask(message);
    addText(column, code);
    addText(column + 1, masked);
    return masked;
  }

  private void addText(int column, String text) {
    byte[] bytes = text.getBytes(UTF_8);
    ((VectorBuilder.OfBytes) builder().column(column)).addStored(bytes, 0, bytes.length);
  }

  private void endRow(String reason) {
    builder().endRow();
    long rejected = node.rowsRejected.incrementAndGet();
    node.tally.counter(Tally.REJECTED).incrementAndGet();
    node.tally.errorMessage(reason);
    ErrorSettings settings = node.planned.errorSettings();
    if (settings.dieOnError()) {
      throw ComponentFailure.of(node, reason + " (dieOnError is set)");
    }
    Long most = settings.maxRejects();
    if (most != null && rejected > most) {
      flush();
      throw tooMany(node, most, reason);
    }
    if (builder().isFull()) {
      flush();
    }
  }

  static ComponentFailure tooMany(Node node, long most, String reason) {
    return ComponentFailure.of(
        node, "more rows were rejected than maxRejects (" + most + ") permits; one is " + reason);
  }

  final void flush() {
    if (rows != null && rows.size() > 0) {
      try {
        deliver(rows.build());
      } catch (IOException e) {
        throw ComponentFailure.of(node.id(), e);
      }
    }
  }
}
