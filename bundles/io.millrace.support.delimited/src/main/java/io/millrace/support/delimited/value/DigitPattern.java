package io.millrace.support.delimited.value;

import io.millrace.api.data.Kind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A date pattern of nothing but numbers and punctuation, which is read and written as bytes. */
final class DigitPattern {
  /** The pattern letters, in the order of their bits in a packed reading. */
  private static final String LETTERS = "SsmHdMy";

  private static final int[] SHIFTS = {0, 20, 27, 34, 41, 48, 55};
  private static final int FRACTION = 0;
  private static final int SECOND = 1;
  private static final int MINUTE = 2;
  private static final int HOUR = 3;
  private static final int DAY = 4;
  private static final int MONTH = 5;
  private static final int YEAR = 6;
  private static final int MICRO_PLACES = 6;

  private final Kind kind;
  private final Part[] parts;

  /** A literal byte if {@code field} is negative, or else a number of so many digits. */
  private record Part(int field, int literal, int fewest, int most) {}

  private DigitPattern(Kind kind, Part[] parts) {
    this.kind = kind;
    this.parts = parts;
  }

  /** Returns null for a pattern that has anything else, or spells no whole value of the kind. */
  static @Nullable DigitPattern of(String pattern, Kind kind) {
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
        boolean usual =
            field == YEAR ? count == 4 : count <= (field == FRACTION ? MICRO_PLACES : 2);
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
    return isComplete(seen, kind) ? new DigitPattern(kind, parts.toArray(new Part[0])) : null;
  }

  /** Whether the fields, as bits in the order of {@link #LETTERS}, make a value of the kind. */
  private static boolean isComplete(int fields, Kind kind) {
    int date = fields >> DAY;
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
      if (part.field < 0) {
        if (at == end || data[at++] != part.literal) {
          return FieldParser.UNUSUAL;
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
        return FieldParser.UNUSUAL;
      }
      if (part.field == YEAR) {
        year = value;
      } else if (part.field == FRACTION) {
        packed |= value * Digits.powerOfTen(MICRO_PLACES - part.most);
      } else {
        packed |= (long) value << SHIFTS[part.field];
      }
    }
    return at == end ? stored(year, packed) : FieldParser.UNUSUAL;
  }

  private long stored(int year, long packed) {
    long micros =
        IsoParser.microOfDay(field(packed, HOUR), field(packed, MINUTE), field(packed, SECOND));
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
    long clock = Digits.spread(second / 3600 * 10_000 + second / 60 % 60 * 100 + second % 60);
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
            default -> part.literal ^ '0';
          };
      int dropped = part.fewest < part.most && (byte) digits == 0 ? 1 : 0;
      Words.set(out, at, (digits ^ Digits.ZEROS) >>> (8 * dropped));
      at += part.most - dropped;
    }
    text.setSize(at);
    return true;
  }
}
