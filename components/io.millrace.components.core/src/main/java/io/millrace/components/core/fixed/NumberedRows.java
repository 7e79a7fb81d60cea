package io.millrace.components.core.fixed;

import io.millrace.api.Output;
import io.millrace.api.Source;
import io.millrace.api.data.Batch;
import io.millrace.api.data.Schema;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** A known number of rows, which can be made in any order, handed out a batch at a time. */
abstract class NumberedRows implements Source.Rows {
  private final Schema schema;
  private final long total;
  private final AtomicLong handedOut = new AtomicLong();

  NumberedRows(Schema schema, long total) {
    this.schema = schema;
    this.total = total;
  }

  /** Emits {@code count} rows, starting with the one numbered {@code first} from 0. */
  abstract void emit(long first, int count, Output output);

  @Override
  public final Schema schema() {
    return schema;
  }

  @Override
  public final @Nullable Split next() {
    int count = (int) Math.min(Batch.TARGET_ROWS, total - handedOut.get());
    long first = handedOut.getAndAdd(count);
    return count == 0 ? null : output -> emit(first, count, output);
  }

  @Override
  public final double progress() {
    return (double) handedOut.get() / total;
  }
}
