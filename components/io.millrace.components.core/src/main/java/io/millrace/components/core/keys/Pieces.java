package io.millrace.components.core.keys;

import io.millrace.api.Output;
import io.millrace.api.Splits;
import io.millrace.api.data.Batch;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Reads the splits of an operator that another component runs inside itself. */
public final class Pieces {
  private Pieces() {}

  /** Returns the same splits, with each batch changed on its way out. */
  public static Splits map(Splits splits, UnaryOperator<Batch> change) {
    return () -> {
      Splits.Split split = splits.next();
      return split == null
          ? null
          : output -> {
            for (Batch batch : read(split)) {
              output.emit(change.apply(batch));
            }
          };
    };
  }

  /** Returns the batches of a split that emits only on its main output, and rejects nothing. */
  static List<Batch> read(Splits.Split split) throws Exception {
    Collector collector = new Collector(new ArrayList<>());
    split.read(collector);
    return collector.batches();
  }

  private record Collector(List<Batch> batches) implements Output {
    @Override
    public void emit(String output, Batch batch) {
      batches.add(batch);
    }

    @Override
    public boolean isLinked(String output) {
      return output.equals(MAIN);
    }

    @Override
    public void reject(Batch batch, int row, String code, String message) {
      throw new IllegalStateException(message);
    }

    @Override
    public void rejectRecord(
        @Nullable Object[] values,
        String code,
        String message,
        String record,
        String source,
        long line) {
      throw new IllegalStateException(message);
    }
  }
}
