package io.millrace.support.delimited.value;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.millrace.api.data.BytesVector;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Kind;
import io.millrace.api.data.LongVector;
import io.millrace.api.data.PairVector;
import io.millrace.api.data.Vector;
import io.millrace.support.text.ValueText;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Writes one column's values as unquoted UTF-8 text: by default, exactly that of {@link
 * ValueText#format}. A writer has no state, so threads may share it.
 */
public abstract class ValueWriter {
  private static final int LONGEST_NUMBER_OR_TIME = 40;
  private static final long NANOS = 1_000_000_000;

  protected ValueWriter() {}

  public static ValueWriter of(DataType type) {
    return of(type, '.', null);
  }

  /**
   * Returns a writer of another spelling.
   *
   * @param decimalSeparator an ASCII character; it matters to numbers only
   * @param pattern for a date or time, which it shows in UTC if it is an instant
   */
  public static ValueWriter of(DataType type, char decimalSeparator, @Nullable String pattern) {
    if (pattern != null) {
      return new Patterned(type, pattern);
    }
    return switch (type.kind()) {
      case STRING -> new Text();
      case SHORT, INT, LONG -> new Scaled(0, decimalSeparator);
      case DECIMAL ->
          type.storage() == DataType.Storage.LONG
              ? new Scaled(type.scale(), decimalSeparator)
              : new General(decimalSeparator);
      case FLOAT -> new General(decimalSeparator);
      case DOUBLE -> new Real(decimalSeparator);
      case BOOLEAN -> new Truth();
      case UUID -> new Uuid();
      case DATE, TIME, TIMESTAMP, INSTANT -> new Iso(type.kind());
      case BYTES, DOCUMENT, OBJECT -> new General('.');
    };
  }

  /** Appends a value that is not null. */
  public abstract void write(Vector vector, int row, TextBuffer out);

  /** Writes each value through a function of its Java value. */
  public static ValueWriter formatting(Function<Object, String> format) {
    return new ValueWriter() {
      @Override
      public void write(Vector vector, int row, TextBuffer out) {
        out.append(format.apply(requireNonNull(vector.get(row))));
      }
    };
  }

  private static final class Text extends ValueWriter {
    @Override
    public void write(Vector vector, int row, TextBuffer out) {
      BytesVector text = (BytesVector) vector;
      out.append(text.data(), text.starts()[row], text.lengths()[row]);
    }
  }

  private static class General extends ValueWriter {
    private final char decimalSeparator;

    General(char decimalSeparator) {
      this.decimalSeparator = decimalSeparator;
    }

    @Override
    public void write(Vector vector, int row, TextBuffer out) {
      out.append(ValueText.format(requireNonNull(vector.get(row))).replace('.', decimalSeparator));
    }
  }

  private static final class Real extends General {
    private final byte point;

    Real(char decimalSeparator) {
      super(decimalSeparator);
      point = (byte) decimalSeparator;
    }

    @Override
    public void write(Vector vector, int row, TextBuffer out) {
      double value = ((LongVector) vector).getDouble(row);
      int end = Numerals.real(value, point, out.reserve(Numerals.ROOM), out.size());
      if (end < 0) {
        super.write(vector, row, out);
      } else {
        out.setSize(end);
      }
    }
  }

  private static final class Truth extends ValueWriter {
    private static final byte[] WORDS = "falsetrue".getBytes(UTF_8);

    @Override
    public void write(Vector vector, int row, TextBuffer out) {
      int value = (int) ((LongVector) vector).values()[row];
      out.append(WORDS, "false".length() * value, "false".length() - value);
    }
  }

  private static final class Uuid extends ValueWriter {
    @Override
    public void write(Vector vector, int row, TextBuffer out) {
      PairVector halves = (PairVector) vector;
      Uuids.write(halves.highs()[row], halves.lows()[row], out.reserve(Uuids.LENGTH), out.size());
      out.setSize(out.size() + Uuids.LENGTH);
    }
  }

  private static final class Patterned extends ValueWriter {
    private final DateTimeFormatter formatter;
    private final @Nullable DigitPattern shortCut;

    Patterned(DataType type, String pattern) {
      DateTimeFormatter local = ValueText.pattern(pattern);
      formatter = type.kind() == Kind.INSTANT ? local.withZone(ZoneOffset.UTC) : local;
      shortCut =
          DigitPattern.of(pattern, type.kind() == Kind.INSTANT ? Kind.TIMESTAMP : type.kind());
    }

    private static boolean writeStored(
        DigitPattern pattern, Vector vector, int row, TextBuffer out) {
      if (vector instanceof PairVector pairs) {
        long seconds = pairs.highs()[row];
        return pattern.write(
            Math.floorDiv(seconds, Days.SECONDS),
            Math.floorMod(seconds, Days.SECONDS),
            (int) pairs.lows()[row],
            out);
      }
      long value = ((LongVector) vector).values()[row];
      return vector.type().kind() == Kind.DATE
          ? pattern.write(value, 0, 0, out)
          : pattern.write(0, (int) (value / NANOS), (int) (value % NANOS), out);
    }

    @Override
    public void write(Vector vector, int row, TextBuffer out) {
      if (shortCut != null && writeStored(shortCut, vector, row, out)) {
        return;
      }
      Object value = requireNonNull(vector.get(row));
      out.append(
          formatter.format(
              value instanceof LocalDate date ? date.atStartOfDay() : (TemporalAccessor) value));
    }
  }

  private static final class Scaled extends ValueWriter {
    private final int scale;
    private final byte decimalSeparator;

    Scaled(int scale, char decimalSeparator) {
      this.scale = scale;
      this.decimalSeparator = (byte) decimalSeparator;
    }

    @Override
    public void write(Vector vector, int row, TextBuffer out) {
      long value = ((LongVector) vector).values()[row];
      byte[] data = out.reserve(Numerals.ROOM);
      int end =
          scale == 0
              ? Numerals.integer(value, data, out.size())
              : Numerals.decimal(value, scale, decimalSeparator, data, out.size());
      if (end < 0) {
        out.append(Long.toString(value));
      } else {
        out.setSize(end);
      }
    }
  }

  private static final class Iso extends ValueWriter {

    private static final long COLONS = (long) ':' << 16 | (long) ':' << 40;

    private final Kind kind;

    Iso(Kind kind) {
      this.kind = kind;
    }

    @Override
    public void write(Vector vector, int row, TextBuffer out) {
      byte[] data = out.reserve(LONGEST_NUMBER_OR_TIME);
      int end;
      if (vector instanceof LongVector longs) {
        long value = longs.values()[row];
        end =
            kind == Kind.DATE
                ? Numerals.date(value, data, out.size())
                : time((int) (value / NANOS), value % NANOS, data, out.size());
      } else {
        PairVector pairs = (PairVector) vector;
        end = dateAndTime(pairs.highs()[row], pairs.lows()[row], data, out.size());
      }
      if (end < 0) {
        out.append(ValueText.format(requireNonNull(vector.get(row))));
      } else {
        out.setSize(end);
      }
    }

    private int dateAndTime(long seconds, long nanos, byte[] out, int at) {
      int end = Numerals.date(Math.floorDiv(seconds, Days.SECONDS), out, at);
      if (end < 0) {
        return end;
      }
      out[end] = 'T';
      end = time(Math.floorMod(seconds, Days.SECONDS), nanos, out, end + 1);
      if (kind == Kind.INSTANT) {
        out[end++] = 'Z';
      }
      return end;
    }

    private int time(int seconds, long nanos, byte[] out, int at) {
      int clock = seconds / 3600 * 1_000_000 + seconds / 60 % 60 * 1000 + seconds % 60;
      Words.set(out, at, Digits.spread(clock) | Digits.ZEROS | COLONS);
      if (nanos == 0) {
        return at + 8;
      }
      out[at + 8] = '.';
      int end = Digits.writePadded(nanos, 9, out, at + 9);
      while (out[end - 1] == '0') {
        end--;
      }
      // An instant's fraction comes in threes.
      return kind == Kind.INSTANT ? at + 9 + (end - at - 7) / 3 * 3 : end;
    }
  }
}
