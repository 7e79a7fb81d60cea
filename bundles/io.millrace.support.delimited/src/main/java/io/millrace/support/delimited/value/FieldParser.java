package io.millrace.support.delimited.value;

import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.ValueException;
import io.millrace.support.text.ValueText;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Reads one column's values from text. {@link #parse} says what a text means; {@link #quick} is a
 * short cut to the same answer for the usual spellings. Threads may share a parser.
 */
public class FieldParser {
  /** What {@link #quick} answers for a text that it leaves to {@link #parse}. */
  public static final long UNUSUAL = Long.MIN_VALUE;

  final DataType type;

  FieldParser(DataType type) {
    this.type = type;
  }

  /** A parser of {@link ValueText}'s spelling, or else of the column's {@code pattern}. */
  public static FieldParser of(Column column) {
    return of(column.type(), column.pattern(), NumberStyle.PLAIN);
  }

  /**
   * Returns a parser.
   *
   * @param pattern matters to dates and times only
   * @param style matters to numbers only
   */
  public static FieldParser of(DataType type, @Nullable String pattern, NumberStyle style) {
    return switch (type.kind()) {
      case SHORT, INT, LONG, DECIMAL, FLOAT, DOUBLE -> new NumberParser(type, style);
      case DATE, TIME, TIMESTAMP, INSTANT ->
          pattern == null ? new IsoParser(type) : new PatternParser(type, pattern);
      case BOOLEAN -> new BooleanParser();
      case STRING, UUID, BYTES, DOCUMENT, OBJECT -> new FieldParser(type);
    };
  }

  /** A parser that gives the answer of any of these, which agree wherever two have one. */
  public static FieldParser anyOf(List<FieldParser> parsers) {
    return new AnyOf(parsers.toArray(new FieldParser[0]));
  }

  /** The value that a {@link #quick} answer for a timestamp stands for. */
  public static LocalDateTime timestamp(long micros) {
    return LocalDate.EPOCH.atStartOfDay().plus(micros, ChronoUnit.MICROS);
  }

  /**
   * Returns the Java value of a text.
   *
   * @throws ValueException if it is not of the type, or does not fit it exactly
   */
  public Object parse(String text) {
    return ValueText.parse(type, text);
  }

  /**
   * Returns what a {@link LongVector} stores for a text that is not empty, the microseconds since
   * 1970 of a timestamp or instant, or {@link #UNUSUAL}.
   */
  public long quick(byte[] data, int start, int length) {
    return UNUSUAL;
  }

  /**
   * Gives each row its {@link #quick} answer, and returns whether none is unusual, as nulls are.
   */
  boolean quickAll(FieldTable table, int field, long[] values) {
    byte[] data = table.data();
    int[] cells = table.cells();
    int stride = 2 * table.width();
    boolean complete = true;
    for (int row = 0, cell = 2 * field; row < values.length; row++, cell += stride) {
      int length = cells[cell + 1];
      values[row] = length > 0 ? quick(data, cells[cell], length) : UNUSUAL;
      complete &= values[row] != UNUSUAL;
    }
    return complete;
  }

  private static final class AnyOf extends FieldParser {
    private final FieldParser[] parsers;

    /** The one to try first, since a refusal is slow. Threads may race to set it. */
    private int latest;

    AnyOf(FieldParser[] parsers) {
      super(parsers[0].type);
      this.parsers = parsers;
    }

    @Override
    public Object parse(String text) {
      ValueException refusal = ValueException.invalid(text, type);
      int first = latest;
      for (int tried = 0; tried < parsers.length; tried++) {
        int index = (first + tried) % parsers.length;
        try {
          Object value = parsers[index].parse(text);
          latest = index;
          return value;
        } catch (ValueException e) {
          refusal = e.code().equals(ValueException.INVALID) ? refusal : e;
        }
      }
      throw refusal;
    }

    @Override
    public long quick(byte[] data, int start, int length) {
      long value = UNUSUAL;
      for (int i = 0; i < parsers.length && value == UNUSUAL; i++) {
        value = parsers[i].quick(data, start, length);
      }
      return value;
    }
  }

  private static final class BooleanParser extends FieldParser {
    private static final int LOWER_CASE = 0x20;

    BooleanParser() {
      super(DataType.BOOLEAN);
    }

    @Override
    public long quick(byte[] data, int start, int length) {
      if (length == 1) {
        return switch (data[start]) {
          case '1', 't', 'T', 'y', 'Y' -> 1;
          case '0', 'f', 'F', 'n', 'N' -> 0;
          default -> UNUSUAL;
        };
      }
      String word = length == 4 ? "true" : "false";
      if (length != word.length()) {
        return UNUSUAL;
      }
      for (int i = 0; i < length; i++) {
        if ((data[start + i] | LOWER_CASE) != word.charAt(i)) {
          return UNUSUAL;
        }
      }
      return length == 4 ? 1 : 0;
    }
  }
}
