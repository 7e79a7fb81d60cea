package io.millrace.support.delimited.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.api.data.BytesVector;
import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.ValueException;
import io.millrace.support.delimited.value.FieldParser;
import io.millrace.support.delimited.value.NumberStyle;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The type that all of a column's texts have. Where a type would change what a text says, as a
 * number would drop the zeros of 007, or where two readings fit, the column stays a string.
 */
public final class TypeGuess {
  private static final int MOST_DIGITS = DataType.COMPACT_PRECISION;

  private final List<NumberStyle> styles;
  private boolean empty = true;
  private boolean truth = true;

  private boolean number = true;
  private byte point;
  private boolean pointIsCertain;
  private int wholeDigits;
  private int fewestPlaces = Integer.MAX_VALUE;
  private int mostPlaces;

  private final List<DateReading> dates = new ArrayList<>();
  private String first = "";
  private String firstWithPoint = "";

  private record DateReading(DataType type, @Nullable String pattern, FieldParser parser) {
    boolean fits(byte[] data, int start, int length) {
      if (parser.quick(data, start, length) != FieldParser.UNUSUAL) {
        return true;
      }
      try {
        parser.parse(new String(data, start, length, UTF_8));
        return true;
      } catch (ValueException e) {
        return false;
      }
    }
  }

  public TypeGuess(List<NumberStyle> styles) {
    this.styles = styles;
  }

  public void add(BytesVector texts) {
    byte[] data = texts.data();
    for (int row = 0; row < texts.size() && (truth || number || !dates.isEmpty()); row++) {
      int start = texts.starts()[row];
      int length = texts.lengths()[row];
      if (texts.isNull(row) || length == 0) {
        continue;
      }
      if (empty) {
        empty = false;
        first = texts.getString(row);
        proposeDates();
      }
      if (truth) {
        String text = texts.getString(row);
        truth = text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false");
      }
      boolean hadPoint = point != 0;
      number = number && addNumber(data, start, start + length);
      if (!hadPoint && point != 0) {
        firstWithPoint = texts.getString(row);
      }
      for (int i = dates.size() - 1; i >= 0; i--) {
        if (!dates.get(i).fits(data, start, length)) {
          dates.remove(i);
        }
      }
    }
  }

  private void proposeDates() {
    // Eight digits may be a date, but are as likely a code.
    if (first.chars().allMatch(Character::isDigit) || first.chars().noneMatch(Character::isDigit)) {
      return;
    }
    for (DataType type :
        List.of(DataType.DATE, DataType.TIME, DataType.TIMESTAMP, DataType.INSTANT)) {
      propose(type, null);
    }
    for (Spelling spelling : DateSpelling.DATES) {
      if (!spelling.isDefault()
          && spelling.objection() == null
          && spelling.meaning(first) != null) {
        for (String pattern : ((DateSpelling) spelling).patterns()) {
          propose(pattern.contains(":") ? DataType.TIMESTAMP : DataType.DATE, pattern);
        }
      }
    }
  }

  private void propose(DataType type, @Nullable String pattern) {
    dates.add(new DateReading(type, pattern, FieldParser.of(type, pattern, NumberStyle.PLAIN)));
  }

  /** Takes a number that is spelt as Millrace would write it, but for its decimal separator. */
  private boolean addNumber(byte[] data, int from, int end) {
    int start = data[from] == '-' ? from + 1 : from;
    int wholeEnd = digitsEnd(data, start, end);
    int whole = wholeEnd - start;
    boolean zero = whole > 0 && data[start] == '0';
    if (whole == 0 || (zero && (whole > 1 || (start > from && wholeEnd == end)))) {
      return false;
    }
    int places = Math.max(0, end - wholeEnd - 1);
    if (wholeEnd < end) {
      if (places == 0 || digitsEnd(data, wholeEnd + 1, end) < end || !addPoint(data[wholeEnd])) {
        return false;
      }
      pointIsCertain |= places != 3 || whole > 3 || zero;
    }
    wholeDigits = Math.max(wholeDigits, whole);
    fewestPlaces = Math.min(fewestPlaces, places);
    mostPlaces = Math.max(mostPlaces, places);
    return true;
  }

  private boolean addPoint(byte found) {
    if (point == 0 && styles.stream().anyMatch(style -> style.decimalSeparator() == found)) {
      point = found;
      pointIsCertain = found == styles.get(0).decimalSeparator();
    }
    return point != 0 && point == found;
  }

  private static int digitsEnd(byte[] data, int start, int end) {
    int at = start;
    while (at < end && data[at] >= '0' && data[at] <= '9') {
      at++;
    }
    return at;
  }

  /** The decimal separator of the column's numbers, or 0. */
  public char decimalSeparator() {
    return number && pointIsCertain ? (char) point : 0;
  }

  /** Gives a string column its type, and says why if that is left open. */
  public Column conclude(Column column, Consumer<String> notes) {
    if (empty) {
      return column;
    }
    if (truth) {
      return column.withType(DataType.BOOLEAN);
    }
    if (number && point != 0 && !pointIsCertain) {
      notes.accept(undecided(column, "its comma may mark thousands or decimals", firstWithPoint));
    } else if (number) {
      return column.withType(numberType());
    } else if (!dates.isEmpty()) {
      String pattern = dates.get(0).pattern;
      String last = dates.get(dates.size() - 1).pattern;
      if (pattern == null || last == null || pattern.contains("MMM") || pattern.equals(last)) {
        return column.withType(dates.get(0).type).withPattern(pattern);
      }
      notes.accept(
          undecided(column, "its dates fit both pattern " + pattern + " and " + last, first));
    }
    return column;
  }

  private static String undecided(Column column, String reason, String example) {
    return String.format(
        "column %s is left a string, because %s (%s)",
        column.name(), reason, ValueException.quote(example));
  }

  private DataType numberType() {
    if (mostPlaces == 0) {
      // More digits than a long has are an identifier.
      return wholeDigits <= MOST_DIGITS ? DataType.LONG : DataType.STRING;
    }
    return fewestPlaces == mostPlaces && wholeDigits + mostPlaces <= MOST_DIGITS
        ? DataType.decimal(MOST_DIGITS, mostPlaces)
        : DataType.DECIMAL;
  }
}
