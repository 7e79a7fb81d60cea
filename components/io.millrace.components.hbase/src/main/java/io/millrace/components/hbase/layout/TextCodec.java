package io.millrace.components.hbase.layout;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.millrace.api.data.BytesVector;
import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Kind;
import io.millrace.api.data.ValueException;
import io.millrace.api.data.Vector;
import io.millrace.support.text.SqoopText;
import io.millrace.support.text.ValueText;
import java.nio.ByteBuffer;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Values as UTF-8 text. Bytes stay as they are, except in Sqoop's spelling. */
final class TextCodec implements Codec {
  private static final char REPLACEMENT = 0xFFFD;

  private final DataType type;
  private final @Nullable ZoneId sqoopZone;
  private final boolean hex;
  private final @Nullable DateTimeFormatter pattern;

  /** With a zone, the text is Sqoop's. */
  TextCodec(Column column, @Nullable ZoneId sqoopZone) {
    type = column.type();
    this.sqoopZone = sqoopZone;
    hex = sqoopZone != null && type.kind() == Kind.BYTES;
    pattern =
        column.pattern() != null && type.kind().isTemporal()
            ? ValueText.pattern(column.pattern())
            : null;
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
    return sqoopZone == null ? ValueText.format(value) : SqoopText.format(value, sqoopZone);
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
    if (pattern != null) {
      return ValueText.parse(type, text, pattern);
    }
    return sqoopZone == null ? ValueText.parse(type, text) : SqoopText.parse(type, text, sqoopZone);
  }

  private static ValueException notText(byte[] bytes, int start, int length) {
    return new ValueException(
        ValueException.INVALID,
        ValueException.quote(ShellText.format(bytes, start, length))
            + " is not UTF-8 text; read it with cells: binary, or as bytes");
  }
}
