package io.millrace.support.delimited.value;

import io.millrace.api.data.Kind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A date pattern of numbers, punctuation, short month names and AM or PM, which is read and written
 * as bytes.
 */
final class DigitPattern {
  /** The pattern letters, in the order of their bits in a packed reading. */
  private static final String LETTERS = "SsmHdMya";

  private static final int[] SHIFTS = {0, 20, 27, 34, 41, 48, 55, 55};
  private static final int LITERAL = -1;
  private static final int FRACTION = 0;
  private static final int SECOND = 1;
  private static final int MINUTE = 2;
  private static final int HOUR = 3;
  private static final int DAY = 4;
  private static final int MONTH = 5;
  private static final int YEAR = 6;
  private static final int HALF_OF_DAY = 7;
  private static final int MICRO_PLACES = 6;
  private static final int NOON = 12;
  private static final int LOWER_CASE = 0x20;
  private static final String MONTHS = "JanFebMarAprMayJunJulAugSepOctNovDec";
  private static final String HALVES = "AMPM";

  private final Kind kind;
  private final Part[] parts;
  private final boolean twelveHours;

  /**
   * So many digits or letters.
   *
   * @param text a literal, or the names for 1, 2 and so on, end to end; empty for a number
   */
  private record Part(int field, String text, int fewest, int most) {}

  private DigitPattern(Kind kind, Part[] parts, boolean twelveHours) {
    this.kind = kind;
    this.parts = parts;
    this.twelveHours = twelveHours;
  }

  /** Returns null for a pattern that has anything else, or spells no whole value of the kind. */
  static @Nullable DigitPattern of(String pattern, Kind kind) {
    List<Part> parts = new ArrayList<>();
    int seen = 0;
    String bare = pattern.replace("'T'", "T");
    for (int at = 0; at < bare.length(); ) {
      char letter = bare.charAt(at);
      int count = 1;
      while (Character.isLetter(letter)
          && at + count < bare.length()
          && bare.charAt(at + count) == letter) {
        count++;
      }
      at += count;
      Part part = partOf(letter, count);
      boolean touchesNext = at < bare.length() && Character.isLetter(bare.charAt(at));
      if (part == null || (part.fewest < part.most && touchesNext)) {
        return null;
      }
      int bit = part.field == LITERAL ? 0 : 1 << part.field;
      if ((seen & bit) != 0) {
        return null;
      }
      seen |= bit;
      parts.add(part);
    }
    boolean twelveHours = bare.indexOf('h') >= 0;
    return twelveHours == (bare.indexOf('a') >= 0) && isComplete(seen, kind)
        ? new DigitPattern(kind, parts.toArray(new Part[0]), twelveHours)
        : null;
  }

  private static @Nullable Part partOf(char letter, int count) {
    int field = LETTERS.indexOf(letter == 'u' ? 'y' : letter == 'h' ? 'H' : letter);
    Part number = new Part(field, "", count, count == 1 && field != FRACTION ? 2 : count);
    return switch (field) {
      case LITERAL ->
          count == 1 && " /.-:,_T".indexOf(letter) >= 0
              ? new Part(field, String.valueOf(letter), 1, 1)
              : null;
      case FRACTION -> count <= MICRO_PLACES ? number : null;
      case MONTH -> count == 3 ? new Part(field, MONTHS, 3, 3) : count < 3 ? number : null;
      case YEAR -> count == 4 ? number : null;
      case HALF_OF_DAY -> count == 1 ? new Part(field, HALVES, 2, 2) : null;
      default -> count <= 2 ? number : null;
    };
  }

  /** Whether the fields, as bits in the order of {@link #LETTERS}, make a value of the kind. */
  private static boolean isComplete(int fields, Kind kind) {
    int date = fields >> DAY & 0b111;
    int time = fields & 0b1111;
    boolean wholeTime = time == 0b1100 || time == 0b1110 || time == 0b1111;
    return kind == Kind.TIME
        ? date == 0 && wholeTime
        : kind != Kind.INSTANT && date == 0b111 && (time == 0 || wholeTime);
  }

  /** As {@link FieldParser#quick}. */
  long read(byte[] data, int start, int length) {
    int at = start;
    int end = start + length;
    int year = 0;
    long packed = 0;
    for (Part part : parts) {
      int first = at;
      int limit = Math.min(end, at + part.most);
      int value = 0;
      if (part.field == LITERAL) {
        at += at < end && data[at] == part.text.charAt(0) ? 1 : 0;
      } else if (part.text.isEmpty()) {
        for (; at < limit && data[at] >= '0' && data[at] <= '9'; at++) {
          value = value * 10 + data[at] - '0';
        }
      } else if (at + part.most <= end) {
        value = numberOfName(part, data, at);
        at = value == 0 ? at : limit;
      }
      if (at - first < part.fewest) {
        return FieldParser.UNUSUAL;
      }
      if (part.field == YEAR) {
        year = value;
      } else if (part.field == FRACTION) {
        packed |= value * Digits.powerOfTen(MICRO_PLACES - part.most);
      } else if (part.field != LITERAL) {
        packed |= (long) value << SHIFTS[part.field];
      }
    }
    return at == end ? stored(year, packed) : FieldParser.UNUSUAL;
  }

  /** Returns 0 if the letters here are none of the part's names. */
  private static int numberOfName(Part part, byte[] data, int at) {
    for (int name = 0; name < part.text.length(); name += part.most) {
      int same = 0;
      while (same < part.most
          && (data[at + same] | LOWER_CASE) == (part.text.charAt(name + same) | LOWER_CASE)) {
        same++;
      }
      if (same == part.most) {
        return name / part.most + 1;
      }
    }
    return 0;
  }

  private long stored(int year, long packed) {
    int hour = field(packed, HOUR);
    if (twelveHours && (hour < 1 || hour > NOON)) {
      return FieldParser.UNUSUAL;
    }
    hour = twelveHours ? hour % NOON + NOON * (field(packed, HALF_OF_DAY) - 1) : hour;
    long micros = IsoParser.microOfDay(hour, field(packed, MINUTE), field(packed, SECOND));
    if (micros < 0) {
      return FieldParser.UNUSUAL;
    }
    micros += packed & ((1L << SHIFTS[SECOND]) - 1);
    if (kind == Kind.TIME) {
      return micros * 1000;
    }
    long day = Days.of(year, field(packed, MONTH), field(packed, DAY));
    if (kind == Kind.DATE || day == FieldParser.UNUSUAL) {
      return micros == 0 ? day : FieldParser.UNUSUAL;
    }
    return day * Days.SECONDS * IsoParser.MICROS + micros;
  }

  private static int field(long packed, int field) {
    return (int) (packed >>> SHIFTS[field]) & 0x7F;
  }

  /** Appends a time of a day since 1970, and returns whether its year has four digits. */
  boolean write(long day, int second, int nanos, TextBuffer text) {
    if (day < Days.FIRST || day > Days.LAST) {
      return false;
    }
    long date = Days.toDigits(day);
    int hour = second / 3600;
    int shownHour = twelveHours ? (hour + NOON - 1) % NOON + 1 : hour;
    long clock = Digits.spread(shownHour * 10_000 + second / 60 % 60 * 100 + second % 60);
    byte[] out = text.reserve(MICRO_PLACES * parts.length);
    int at = text.size();
    for (Part part : parts) {
      long digits =
          switch (part.field) {
            case FRACTION -> Digits.spread(nanos / 10);
            case SECOND -> clock >>> 48;
            case MINUTE -> clock >>> 32;
            case HOUR -> clock >>> 16;
            case DAY -> date >>> 48;
            case MONTH -> date >>> 32;
            case YEAR -> date;
            case HALF_OF_DAY -> (hour / NOON + 1L) << 8;
            default -> 1L << 8;
          };
      at =
          part.text.isEmpty()
              ? writeNumber(part, digits, out, at)
              : writeName(part, digits, out, at);
    }
    text.setSize(at);
    return true;
  }

  private static int writeNumber(Part part, long digits, byte[] out, int at) {
    int dropped = part.fewest < part.most && (byte) digits == 0 ? 1 : 0;
    Words.set(out, at, (digits | Digits.ZEROS) >>> (8 * dropped));
    return at + part.most - dropped;
  }

  /** Writes the name that has the number of two digits. */
  private static int writeName(Part part, long digits, byte[] out, int at) {
    int name = (10 * (byte) digits + (byte) (digits >>> 8) - 1) * part.most;
    for (int letter = 0; letter < part.most; letter++) {
      out[at + letter] = (byte) part.text.charAt(name + letter);
    }
    return at + part.most;
  }
}
