package io.millrace.support.text;

import io.millrace.api.data.DataType;
import io.millrace.api.data.ValueException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoField;
import java.util.HexFormat;

/** How Sqoop spells values: as {@code java.sql}'s dates print themselves, and bytes in hex. */
public final class SqoopText {
  private static final HexFormat BYTES = HexFormat.ofDelimiter(" ");

  private SqoopText() {}

  /**
   * Writes a Java value.
   *
   * @param zone in which an instant is shown, without saying so
   * @throws ValueException for an instant that this would not tell from another
   */
  public static String format(Object value, ZoneId zone) {
    if (value instanceof Instant instant) {
      LocalDateTime local = LocalDateTime.ofInstant(instant, zone);
      if (!instantOf(local, zone).equals(instant)) {
        throw unclearIn(zone, local, "comes twice");
      }
      return format(local, zone);
    }
    if (value instanceof LocalDateTime time) {
      return ValueText.format(time).replace('T', ' ')
          + (time.get(ChronoField.NANO_OF_SECOND) == 0 ? ".0" : "");
    }
    return value instanceof byte[] bytes ? BYTES.formatHex(bytes) : ValueText.format(value);
  }

  /**
   * Reads what {@link #format} writes, and what else Sqoop takes that has only one meaning.
   *
   * @throws ValueException if the text is not of the type, or does not fit it exactly
   */
  public static Object parse(DataType type, String text, ZoneId zone) {
    String bare = text.strip();
    return switch (type.kind()) {
      case BYTES -> parseBytes(bare);
      case BOOLEAN ->
          bare.equalsIgnoreCase("on")
              || (!bare.equalsIgnoreCase("off") && (Boolean) ValueText.parse(type, text));
      case DATE, TIME, TIMESTAMP -> ValueText.parse(type, padded(bare));
      case INSTANT ->
          hasOffset(bare)
              ? ValueText.parse(type, bare)
              : instantOf((LocalDateTime) parse(DataType.TIMESTAMP, bare, zone), zone);
      default -> ValueText.parse(type, text);
    };
  }

  /**
   * The instant that {@code java.sql.Timestamp} takes a time for.
   *
   * @throws ValueException if the zone's clocks skip that time
   */
  public static Instant instantOf(LocalDateTime time, ZoneId zone) {
    ZonedDateTime zoned = time.atZone(zone).withLaterOffsetAtOverlap();
    if (!zoned.toLocalDateTime().equals(time)) {
      throw unclearIn(zone, time, "does not exist");
    }
    return zoned.toInstant();
  }

  private static ValueException unclearIn(ZoneId zone, LocalDateTime time, String why) {
    return new ValueException(
        ValueException.DOES_NOT_FIT,
        "%s %s in %s; add -Duser.timezone=UTC, or set the job's timeZone"
            .formatted(time, why, zone));
  }

  private static boolean hasOffset(String text) {
    int time = text.indexOf(':');
    return time > 0
        && (text.endsWith("Z") || text.indexOf('+', time) > 0 || text.indexOf('-', time) > 0);
  }

  /** Gives each field of such as 2026-3-1 9:05:00 two digits. */
  private static String padded(String text) {
    StringBuilder padded = new StringBuilder(text.length());
    for (int at = 0; at < text.length(); at++) {
      boolean first = at == 0 || "-: ".indexOf(text.charAt(at - 1)) >= 0;
      boolean last = at + 1 == text.length() || "-: .".indexOf(text.charAt(at + 1)) >= 0;
      padded.append(first && last ? "0" : "").append(text.charAt(at));
    }
    return padded.toString();
  }

  private static byte[] parseBytes(String text) {
    try {
      return BYTES.parseHex(text);
    } catch (IllegalArgumentException e) {
      throw ValueException.invalid(text, DataType.BYTES);
    }
  }
}
