package io.millrace.runtime.job;

import io.millrace.api.JobException;
import io.millrace.api.data.Batch;
import io.millrace.api.data.BytesVector;
import io.millrace.api.data.LongVector;
import io.millrace.api.data.Vector;
import io.millrace.api.expression.CurrentRow;
import io.millrace.api.expression.Reference;
import java.math.BigDecimal;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/**
 * One column, as generated code reads it: {@code get} gives the value in the row that the code is
 * at. Each common kind has a class of its own, so that the JIT drops the boxes.
 */
public abstract class Cursor {
  final CurrentRow rows;
  final Vector vector;

  private Cursor(CurrentRow rows, String variable, String column, Class<?> javaClass) {
    this.rows = rows;
    Batch batch = rows.batch(variable);
    int index = batch.schema().indexOf(column);
    if (index < 0 || batch.schema().column(index).type().kind().javaClass() != javaClass) {
      throw new JobException(
          Reference.spell(variable, column)
              + " is not the column that the job was compiled for; macros may not change the columns that expressions read");
    }
    vector = batch.column(index);
  }

  /** Reads a {@code string}. */
  public static final class OfString extends Cursor {
    private final RecentTexts texts = new RecentTexts((BytesVector) vector);

    public OfString(CurrentRow rows, String variable, String column) {
      super(rows, variable, column, String.class);
    }

    public @Nullable String get() {
      return vector.isNull(rows.index()) ? null : texts.get(rows.index());
    }
  }

  /** Reads a {@code boolean}. */
  public static final class OfBoolean extends Cursor {
    private final long[] values = ((LongVector) vector).values();

    public OfBoolean(CurrentRow rows, String variable, String column) {
      super(rows, variable, column, Boolean.class);
    }

    public @Nullable Boolean get() {
      return vector.isNull(rows.index()) ? null : values[rows.index()] != 0;
    }
  }

  /** Reads an {@code int}. */
  public static final class OfInt extends Cursor {
    private final long[] values = ((LongVector) vector).values();

    public OfInt(CurrentRow rows, String variable, String column) {
      super(rows, variable, column, Integer.class);
    }

    public @Nullable Integer get() {
      return vector.isNull(rows.index()) ? null : (int) values[rows.index()];
    }
  }

  /** Reads a {@code long}. */
  public static final class OfLong extends Cursor {
    private final long[] values = ((LongVector) vector).values();

    public OfLong(CurrentRow rows, String variable, String column) {
      super(rows, variable, column, Long.class);
    }

    public @Nullable Long get() {
      return vector.isNull(rows.index()) ? null : values[rows.index()];
    }
  }

  /** Reads a {@code double}. */
  public static final class OfDouble extends Cursor {
    private final LongVector bits = (LongVector) vector;

    public OfDouble(CurrentRow rows, String variable, String column) {
      super(rows, variable, column, Double.class);
    }

    public @Nullable Double get() {
      return bits.isNull(rows.index()) ? null : bits.getDouble(rows.index());
    }
  }

  /** Reads a {@code decimal}. */
  public static final class OfDecimal extends Cursor {
    private final long @Nullable [] unscaled =
        vector instanceof LongVector compact ? compact.values() : null;
    private final int scale = vector.type().scale();

    public OfDecimal(CurrentRow rows, String variable, String column) {
      super(rows, variable, column, BigDecimal.class);
    }

    public @Nullable BigDecimal get() {
      if (unscaled == null || vector.isNull(rows.index())) {
        return (BigDecimal) vector.get(rows.index());
      }
      return BigDecimal.valueOf(unscaled[rows.index()], scale);
    }
  }

  /** Reads a {@code date}. */
  public static final class OfDate extends Cursor {
    private final long[] days = ((LongVector) vector).values();

    public OfDate(CurrentRow rows, String variable, String column) {
      super(rows, variable, column, LocalDate.class);
    }

    public @Nullable LocalDate get() {
      return vector.isNull(rows.index()) ? null : LocalDate.ofEpochDay(days[rows.index()]);
    }
  }

  /**
   * Reads any other kind.
   *
   * @param <T> the kind's Java class
   */
  public static final class Of<T> extends Cursor {
    public Of(CurrentRow rows, String variable, String column, Class<? super T> javaClass) {
      super(rows, variable, column, javaClass);
    }

    @SuppressWarnings("unchecked") // The constructor checked the class.
    public @Nullable T get() {
      return (T) vector.get(rows.index());
    }
  }
}
