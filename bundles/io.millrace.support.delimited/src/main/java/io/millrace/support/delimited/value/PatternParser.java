package io.millrace.support.delimited.value;

import io.millrace.api.data.DataType;
import io.millrace.api.data.Kind;
import io.millrace.api.data.ValueException;
import io.millrace.support.text.ValueText;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads dates and times in a pattern, with a short cut for patterns of digits and punctuation. */
final class PatternParser extends FieldParser {
  /** The pattern letters of the short cut, in the order of their bits in a packed reading. */
  private static final String LETTERS = "SsmHdMy";

  private static final int[] SHIFTS = {0, 20, 27, 34, 41, 48, 55};
  private static final int FRACTION = 0;
  private static final int YEAR = 6;

  private final String pattern;
  private final DateTimeFormatter formatter;
  private final Part @Nullable [] parts;

  /** A literal byte if {@code field} is negative, or else a number of so many digits. */
  private record Part(int field, int literal, int fewest, int most) {}

  PatternParser(DataType type, String pattern) {
    super(type);
    this.pattern = pattern;
    formatter = ValueText.pattern(pattern);
    parts = partsOf(pattern, type.kind());
  }

  @Override
  public Object parse(String text) {
    try {
      return ValueText.parse(type, text, formatter);
    } catch (ValueException e) {
      throw new ValueException(e.code(), e.getMessage() + " (pattern " + pattern + ")");
    }
  }

  private static Part @Nullable [] partsOf(String pattern, Kind kind) {
    List<Part> parts = new ArrayList<>();
    int seen = 0;
    String bare = pattern.replace("'T'", "T");
    for (int at = 0; at < bare.length(); ) {
      char letter = bare.charAt(at);
      int field = LETTERS.indexOf(letter == 'u' ? 'y' : letter);
      int count = 1;
      if (field < 0) {
        if (" /.-:,_T".indexOf(letter) < 0) {
          return null;
        }
        parts.add(new Part(-1, letter, 1, 1));
      } else {
        while (at + count < bare.length() && bare.charAt(at + count) == letter) {
          count++;
        }
        boolean usual = field == YEAR ? count == 4 : count <= (field == FRACTION ? 6 : 2);
        boolean varies = count == 1 && field != FRACTION;
        boolean touchesNext =
            at + count < bare.length() && Character.isLetter(bare.charAt(at + count));
        if (!usual || (seen >> field & 1) != 0 || (varies && touchesNext)) {
          return null;
        }
        seen |= 1 << field;
        parts.add(new Part(field, 0, count, varies ? 2 : count));
      }
      at += count;
    }
    return isComplete(seen, kind) ? parts.toArray(new Part[0]) : null;
  }

  /** Whether the fields, as bits in the order of {@link #LETTERS}, make a value of the kind. */
  private static boolean isComplete(int fields, Kind kind) {
    int date = fields >> 4;
    int time = fields & 0b1111;
    boolean wholeTime = time == 0b1100 || time == 0b1110 || time == 0b1111;
    return kind == Kind.TIME
        ? date == 0 && wholeTime
        : kind != Kind.INSTANT && date == 0b111 && (time == 0 || wholeTime);
  }

  @Override
  public long quick(byte[] data, int start, int length) {
    if (parts == null) {
      return UNUSUAL;
    }
    int at = start;
    int end = start + length;
    int year = 0;
    long packed = 0;
    for (Part part : parts) {
      if (part.field < 0) {
        if (at == end || data[at++] != part.literal) {
          return UNUSUAL;
        }
        continue;
      }
      int first = at;
      int limit = Math.min(end, at + part.most);
      int value = 0;
      for (; at < limit && data[at] >= '0' && data[at] <= '9'; at++) {
        value = value * 10 + data[at] - '0';
      }
      if (at - first < part.fewest) {
        return UNUSUAL;
      }
      if (part.field == YEAR) {
        year = value;
      } else if (part.field == FRACTION) {
        packed |= value * Digits.powerOfTen(6 - part.most);
      } else {
        packed |= (long) value << SHIFTS[part.field];
      }
    }
    return at == end ? stored(year, packed) : UNUSUAL;
  }

  private long stored(int year, long packed) {
    long micros = IsoParser.microOfDay(field(packed, 3), field(packed, 2), field(packed, 1));
    if (micros < 0) {
      return UNUSUAL;
    }
    micros += packed & ((1L << SHIFTS[1]) - 1);
    if (type.kind() == Kind.TIME) {
      return micros * 1000;
    }
    long day = Days.of(year, field(packed, 5), field(packed, 4));
    if (type.kind() == Kind.DATE || day == UNUSUAL) {
      return micros == 0 ? day : UNUSUAL;
    }
    return day * Days.SECONDS * IsoParser.MICROS + micros;
  }

  private static int field(long packed, int field) {
    return (int) (packed >>> SHIFTS[field]) & 0x7F;
  }
}
