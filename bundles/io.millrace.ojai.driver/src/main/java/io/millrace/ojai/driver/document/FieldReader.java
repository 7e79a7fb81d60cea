package io.millrace.ojai.driver.document;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ojai.Value;
import org.ojai.exceptions.DecodingException;
import org.ojai.types.ODate;
import org.ojai.types.OInterval;
import org.ojai.types.OTime;
import org.ojai.types.OTimestamp;

/**
 * Reads a document as {@link DocumentCodec} describes it, field by field. After {@link #nextField},
 * the field's content must be taken; that of a map may also be taken as further fields.
 */
public final class FieldReader {
  private final byte[] in;
  private int at = 1;
  private byte code;
  private int nameStart;
  private int nameEnd;

  public FieldReader(byte[] key, byte[] stored) {
    in = stored;
    if (in[0] != DocumentCodec.VERSION) {
      throw new DecodingException(
          "the document %s has format version %d, and this driver reads version %d; use a newer driver"
              .formatted(Keys.show(key), in[0], DocumentCodec.VERSION));
    }
  }

  /** Returns false at the end of the document or map. */
  public boolean nextField() {
    code = in[at++];
    if (code == DocumentCodec.END) {
      return false;
    }
    nameStart = skipBytes();
    nameEnd = at;
    return true;
  }

  /** One of the type codes of {@link Value}. */
  public byte type() {
    return code;
  }

  public boolean isNamed(byte[] utf8) {
    if (nameEnd - nameStart != utf8.length) {
      return false;
    }
    for (int index = 0; index < utf8.length; index++) {
      if (in[nameStart + index] != utf8[index]) {
        return false;
      }
    }
    return true;
  }

  /** Takes the content of a type that is stored as a whole number. */
  public long whole() {
    long folded = unsigned();
    return (folded >>> 1) ^ -(folded & 1);
  }

  private long unsigned() {
    long number = 0;
    for (int shift = 0; ; shift += 7) {
      byte next = in[at++];
      number |= (long) (next & 0x7F) << shift;
      if (next >= 0) {
        return number;
      }
    }
  }

  /**
   * Takes a string or binary, which lies in {@link #bytes} from the result up to {@link #position}.
   */
  public int skipBytes() {
    int length = (int) unsigned();
    at += length;
    return at - length;
  }

  /** The whole document, which must not be changed. */
  public byte[] bytes() {
    return in;
  }

  public int position() {
    return at;
  }

  /** Takes any content, and makes nothing of it. */
  public void skip() {
    switch (code) {
      case Value.TYPE_CODE_STRING, Value.TYPE_CODE_BINARY -> skipBytes();
      case Value.TYPE_CODE_INT,
          Value.TYPE_CODE_LONG,
          Value.TYPE_CODE_DATE,
          Value.TYPE_CODE_TIMESTAMP ->
          unsigned();
      case Value.TYPE_CODE_DECIMAL -> {
        skipBytes();
        unsigned();
      }
      case Value.TYPE_CODE_MAP -> {
        while (nextField()) {
          skip();
        }
      }
      default -> value();
    }
  }

  /** Takes any content, as a {@linkplain Trees tree}. */
  public @Nullable Object value() {
    return switch (code) {
      case Value.TYPE_CODE_NULL -> null;
      case Value.TYPE_CODE_BOOLEAN -> whole() != 0;
      case Value.TYPE_CODE_STRING -> string();
      case Value.TYPE_CODE_BYTE -> (byte) whole();
      case Value.TYPE_CODE_SHORT -> (short) whole();
      case Value.TYPE_CODE_INT -> (int) whole();
      case Value.TYPE_CODE_LONG -> whole();
      case Value.TYPE_CODE_FLOAT -> Float.intBitsToFloat((int) bigEndian(Float.BYTES));
      case Value.TYPE_CODE_DOUBLE -> Double.longBitsToDouble(bigEndian(Double.BYTES));
      case Value.TYPE_CODE_DECIMAL -> decimal();
      case Value.TYPE_CODE_DATE -> ODate.fromDaysSinceEpoch((int) whole());
      case Value.TYPE_CODE_TIME -> OTime.fromMillisOfDay((int) whole());
      case Value.TYPE_CODE_TIMESTAMP -> new OTimestamp(whole());
      case Value.TYPE_CODE_INTERVAL -> new OInterval(whole());
      case Value.TYPE_CODE_BINARY -> ByteBuffer.wrap(Arrays.copyOfRange(in, skipBytes(), at));
      case Value.TYPE_CODE_MAP -> readFields(new LinkedHashMap<>());
      case Value.TYPE_CODE_ARRAY -> readItems();
      default -> throw new DecodingException("a stored document has the unknown type " + code);
    };
  }

  private String string() {
    int start = skipBytes();
    return new String(in, start, at - start, UTF_8);
  }

  private long bigEndian(int length) {
    long number = in[at++];
    for (int index = 1; index < length; index++) {
      number = number << Byte.SIZE | (in[at++] & 0xFF);
    }
    return number;
  }

  private BigDecimal decimal() {
    int length = (int) unsigned();
    if (length <= Long.BYTES) {
      return BigDecimal.valueOf(bigEndian(length), (int) whole());
    }
    at += length;
    return new BigDecimal(new BigInteger(in, at - length, length), (int) whole());
  }

  Map<String, @Nullable Object> readFields(Map<String, @Nullable Object> fields) {
    while (nextField()) {
      fields.put(new String(in, nameStart, nameEnd - nameStart, UTF_8), value());
    }
    return fields;
  }

  private List<@Nullable Object> readItems() {
    List<@Nullable Object> items = new ArrayList<>();
    for (code = in[at++]; code != DocumentCodec.END; code = in[at++]) {
      items.add(value());
    }
    return items;
  }
}
