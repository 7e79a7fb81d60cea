package io.millrace.api.data;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Values stored as two longs each: timestamps and instants as seconds since 1970-01-01T00:00 and
 * nanoseconds, UUIDs as their upper and lower halves.
 */
public final class PairVector extends Vector {
  private final long[] highs;
  private final long[] lows;

  public PairVector(
      DataType type, int size, boolean @Nullable [] nulls, long[] highs, long[] lows) {
    super(type, size, nulls);
    this.highs = highs;
    this.lows = lows;
  }

  public long[] highs() {
    return highs;
  }

  public long[] lows() {
    return lows;
  }

  @Override
  Object value(int row) {
    return switch (type().kind()) {
      case TIMESTAMP -> LocalDateTime.ofEpochSecond(highs[row], (int) lows[row], ZoneOffset.UTC);
      case INSTANT -> Instant.ofEpochSecond(highs[row], lows[row]);
      case UUID -> new UUID(highs[row], lows[row]);
      default -> throw new IllegalArgumentException(type() + " is not stored as a pair");
    };
  }

  @Override
  public PairVector select(int[] rows, int count) {
    return new PairVector(
        type(),
        count,
        selectNulls(rows, count),
        gather(highs, rows, count),
        gather(lows, rows, count));
  }

  @Override
  public long bytes() {
    return 17L * size();
  }
}
