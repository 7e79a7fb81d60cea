package io.millrace.components.jdbc.sql;

import static java.util.Objects.requireNonNull;

import io.millrace.api.data.BytesVector;
import io.millrace.api.data.LongVector;
import io.millrace.api.data.PairVector;
import io.millrace.api.data.Vector;
import java.io.Serializable;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** A bound of a database's type that the database would enforce by changing the value. */
public interface Limit extends Serializable {
  /** Whether a value that is not null is stored as it is. */
  boolean admits(Vector vector, int row);

  /** A limit that the name of its column's type may not tell. */
  interface Explained extends Limit {
    /** What would fit, or the empty string. */
    String advice();
  }

  /** For a database that stores an empty value as null. */
  Limit NOT_EMPTY = new Length(1, Integer.MAX_VALUE);

  /** The days of the years 1 to 9999. */
  Limit FOUR_DIGIT_DATES = new Range(-719_162, 2_932_896);

  /** The seconds of the years 1 to 9999. */
  Limit FOUR_DIGIT_TIMESTAMPS = new Range(-62_135_596_800L, 253_402_300_799L);

  /** Bounds the stored long of a number or date, or the seconds of a timestamp. */
  record Range(long min, long max) implements Limit {
    @Override
    public boolean admits(Vector vector, int row) {
      long value = values(vector)[row];
      return value >= min && value <= max;
    }

    /** A short cut, which also fails for what a null row happens to hold. */
    public boolean admitsAll(Vector vector) {
      long[] values = values(vector);
      for (int row = 0, size = vector.size(); row < size; row++) {
        if (values[row] < min || values[row] > max) {
          return false;
        }
      }
      return true;
    }

    private static long[] values(Vector vector) {
      return vector instanceof LongVector longs ? longs.values() : ((PairVector) vector).highs();
    }
  }

  /** A time must be a whole number of ticks of this many nanoseconds. */
  record Tick(long nanos) implements Limit {
    public static Tick ofDigits(int fractionDigits) {
      long nanos = 1;
      for (int digit = Math.max(0, fractionDigits); digit < 9; digit++) {
        nanos *= 10;
      }
      return new Tick(nanos);
    }

    @Override
    public boolean admits(Vector vector, int row) {
      long value =
          vector instanceof LongVector longs
              ? longs.values()[row]
              : ((PairVector) vector).lows()[row];
      return value % nanos == 0;
    }
  }

  /** A floating-point number must be a number, and perhaps a finite one. */
  record Numeric(boolean infinityFits) implements Limit {
    @Override
    public boolean admits(Vector vector, int row) {
      double value = ((LongVector) vector).getDouble(row);
      return infinityFits ? !Double.isNaN(value) : Double.isFinite(value);
    }
  }

  /** Bounds a number's significant digits, and those after its point. */
  record Digits(int significant, int fraction) implements Limit {
    @Override
    public boolean admits(Vector vector, int row) {
      Object value = requireNonNull(vector.get(row));
      BigDecimal number =
          (value instanceof BigDecimal exact ? exact : new BigDecimal(value.toString()))
              .stripTrailingZeros();
      return number.precision() <= significant && number.scale() <= fraction;
    }
  }

  /** Text must keep to a character set, outside which it would be stored as question marks. */
  record Repertoire(Charset charset) implements Limit {
    @Override
    public boolean admits(Vector vector, int row) {
      String text = ((BytesVector) vector).getString(row);
      return new String(text.getBytes(charset), charset).equals(text);
    }
  }

  /** Text must not be like this. */
  record Unlike(String regex, String advice) implements Explained {
    public Unlike(String regex) {
      this(regex, "");
    }

    /** For text whose numbers would be rounded to so many digits after their points. */
    public static Unlike finerThan(int digits) {
      return new Unlike(
          "(?s).*\\.\\d{" + digits + "}0*[1-9].*",
          "it keeps " + digits + " digit(s) after a point");
    }

    @Override
    public boolean admits(Vector vector, int row) {
      return !PATTERNS
          .computeIfAbsent(regex, Pattern::compile)
          .matcher(((BytesVector) vector).getString(row))
          .matches();
    }

    private static final Map<String, Pattern> PATTERNS = new ConcurrentHashMap<>();
  }

  /** In a column that may not be null, a null would become the present time. */
  record NowForNull() implements Limit {
    @Override
    public boolean admits(Vector vector, int row) {
      return true;
    }
  }

  /** Beyond so many bytes, white space at the end would be cut off where other text is refused. */
  record Unpadded(int max) implements Limit {
    @Override
    public boolean admits(Vector vector, int row) {
      BytesVector text = (BytesVector) vector;
      int length = text.lengths()[row];
      return length <= max || (text.data()[text.starts()[row] + length - 1] & 0xFF) > ' ';
    }
  }

  /** Bounds the length in bytes, as for a type that pads short values. */
  record Length(int min, int max) implements Limit {
    @Override
    public boolean admits(Vector vector, int row) {
      int length = ((BytesVector) vector).lengths()[row];
      return length >= min && length <= max;
    }
  }
}
