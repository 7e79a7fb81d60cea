package io.millrace.components.formats.binary;

import static java.util.Objects.requireNonNull;

import io.millrace.api.Rejects;
import io.millrace.api.data.Batch;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Kind;
import io.millrace.api.data.LongVector;
import io.millrace.api.data.PairVector;
import io.millrace.api.data.ValueException;
import io.millrace.api.data.Vector;
import io.millrace.components.formats.rows.Refusals;
import io.millrace.support.text.Names;
import org.jspecify.annotations.Nullable;

/** What a stored time or timestamp counts. */
public enum TimeUnit {
  MILLIS(1_000_000),
  MICROS(1000),
  NANOS(1);

  private static final long NANOS_PER_SECOND = 1_000_000_000;

  private final long nanos;

  TimeUnit(long nanos) {
    this.nanos = nanos;
  }

  /** Turns counts since midnight or 1970 into values, and takes over the array. */
  public Vector read(DataType type, int size, boolean @Nullable [] nulls, long[] counts) {
    long perSecond = NANOS_PER_SECOND / nanos;
    if (type.kind() == Kind.TIME) {
      for (int row = 0; row < size; row++) {
        // What is no time of day must not wrap round into one.
        counts[row] = Math.max(-1, Math.min(counts[row], 86_400 * perSecond)) * nanos;
      }
      return new LongVector(type, size, nulls, counts);
    }
    long[] fractions = new long[size];
    for (int row = 0; row < size; row++) {
      long seconds = Math.floorDiv(counts[row], perSecond);
      fractions[row] = (counts[row] - seconds * perSecond) * nanos;
      counts[row] = seconds;
    }
    return new PairVector(type, size, nulls, counts, fractions);
  }

  /**
   * Returns the count that stands for a time, timestamp or instant.
   *
   * @throws ValueException if there is none
   */
  public long count(Vector values, int row) {
    long seconds = values instanceof PairVector pairs ? pairs.highs()[row] : 0;
    long fraction =
        values instanceof PairVector pairs
            ? pairs.lows()[row]
            : ((LongVector) values).values()[row];
    if (fraction % nanos != 0) {
      throw refusal(values, row, " is finer than " + Names.of(this) + "; set timeUnit to nanos");
    }
    try {
      return Math.addExact(Math.multiplyExact(seconds, NANOS_PER_SECOND / nanos), fraction / nanos);
    } catch (ArithmeticException e) {
      throw refusal(values, row, " is too far from 1970 to be counted in " + Names.of(this));
    }
  }

  /** Returns the rows whose dates fit 32 bits and whose times fit this unit. */
  public Batch screen(Batch batch, Rejects rejects) {
    Refusals refusals = new Refusals(batch);
    for (int index = 0; index < batch.schema().size(); index++) {
      Vector values = batch.column(index);
      if (values.type().kind() == Kind.DATE) {
        long[] days = ((LongVector) values).values();
        refusals.check(
            index,
            row -> {
              if (days[row] != (int) days[row]) {
                throw refusal(values, row, " is too far from 1970");
              }
            });
      } else if (values.type().kind().isTemporal()) {
        refusals.check(index, row -> count(values, row));
      }
    }
    return refusals.apply(rejects);
  }

  private static ValueException refusal(Vector values, int row, String reason) {
    return new ValueException(
        ValueException.DOES_NOT_FIT,
        ValueException.quote(requireNonNull(values.get(row))) + reason);
  }
}
