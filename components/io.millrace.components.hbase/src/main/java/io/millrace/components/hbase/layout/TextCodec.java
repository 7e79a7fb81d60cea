package io.millrace.components.hbase.layout;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.millrace.api.data.BytesVector;
import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Kind;
import io.millrace.api.data.ValueException;
import io.millrace.api.data.Vector;
import io.millrace.support.text.ValueText;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Values as UTF-8 text. Bytes stay as they are, except in Sqoop's spelling. */
final class TextCodec implements Codec {
  private static final HexFormat SQOOP_BYTES = HexFormat.ofDelimiter(" ");

  /** As {@code java.sql.Timestamp} prints itself, but with no time zone or calendar in the way. */
  private static final DateTimeFormatter SQOOP_TIMESTAMP =
      new DateTimeFormatterBuilder()
          .appendPattern("uuuu-MM-dd HH:mm:ss")
          .appendFraction(ChronoField.NANO_OF_SECOND, 1, 9, true)
          .toFormatter(Locale.ROOT)
          .withZone(ZoneOffset.UTC);

  private static final char REPLACEMENT = 0xFFFD;

  private final DataType type;
  private final boolean sqoop;
  private final boolean hex;
  private final @Nullable DateTimeFormatter pattern;

  TextCodec(Column column, boolean sqoop) {
    type = column.type();
    this.sqoop = sqoop;
    hex = sqoop && type.kind() == Kind.BYTES;
    if (column.pattern() != null && type.kind().isTemporal()) {
      pattern = ValueText.pattern(column.pattern());
    } else {
      pattern = sqoop && type.kind() == Kind.INSTANT ? SQOOP_TIMESTAMP : null;
    }
  }

  @Override
  public void write(Vector values, int row, ByteSink out) {
    if (values instanceof BytesVector bytes && !hex) {
      out.add(bytes.data(), bytes.starts()[row], bytes.lengths()[row]);
    } else {
      out.add(format(requireNonNull(values.get(row))).getBytes(UTF_8));
    }
  }

  private String format(Object value) {
    if (value instanceof byte[] bytes) {
      return SQOOP_BYTES.formatHex(bytes);
    }
    return sqoop && (value instanceof LocalDateTime || value instanceof Instant)
        ? SQOOP_TIMESTAMP.format((TemporalAccessor) value)
        : ValueText.format(value);
  }

  @Override
  public Object read(byte[] bytes, int start, int length) {
    if (type.kind() == Kind.BYTES && !hex) {
      return Arrays.copyOfRange(bytes, start, start + length);
    }
    String text = new String(bytes, start, length, UTF_8);
    if (text.indexOf(REPLACEMENT) >= 0
        && !ByteBuffer.wrap(text.getBytes(UTF_8)).equals(ByteBuffer.wrap(bytes, start, length))) {
      throw notText(bytes, start, length);
    }
    if (type.kind() == Kind.STRING) {
      return text;
    }
    if (!text.isEmpty() && text.charAt(0) == 0) {
      throw notText(bytes, start, length);
    }
    if (hex) {
      return parseHex(text);
    }
    return pattern == null ? ValueText.parse(type, text) : ValueText.parse(type, text, pattern);
  }

  private byte[] parseHex(String text) {
    try {
      return SQOOP_BYTES.parseHex(text);
    } catch (IllegalArgumentException e) {
      throw ValueException.invalid(text, type);
    }
  }

  private static ValueException notText(byte[] bytes, int start, int length) {
    return new ValueException(
        ValueException.INVALID,
        ValueException.quote(ShellText.format(bytes, start, length))
            + " is not UTF-8 text; read it with cells: binary, or as bytes");
  }
}
