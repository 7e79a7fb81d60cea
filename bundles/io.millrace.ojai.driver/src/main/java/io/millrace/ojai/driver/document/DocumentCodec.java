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
import org.h2.mvstore.DataUtils;
import org.jspecify.annotations.Nullable;
import org.ojai.Document;
import org.ojai.Value;
import org.ojai.exceptions.DecodingException;
import org.ojai.exceptions.EncodingException;
import org.ojai.exceptions.TypeException;
import org.ojai.types.ODate;
import org.ojai.types.OInterval;
import org.ojai.types.OTime;
import org.ojai.types.OTimestamp;

/**
 * Documents as stored bytes: a format version, then the fields but {@code _id}. Each value is its
 * OJAI type code and its content, so every type comes back as it was written.
 */
public final class DocumentCodec {
  public static final int MAX_DEPTH = 500;
  private static final int MAX_BYTES = 256 << 20;
  private static final byte VERSION = 1;

  /** Stands where the next type code would, at the end of a map or array. */
  private static final byte END = 0;

  /** The most that a type code, a number and a length take together. */
  private static final int HEAD_BYTES = 32;

  private ByteBuffer out = ByteBuffer.allocate(256);

  private DocumentCodec() {}

  /** Encodes a {@link Document} or a tree. */
  public static byte[] encode(Object document) {
    PackedDocument packed = PackedDocument.in(document);
    if (packed != null) {
      return packed.stored();
    }
    DocumentCodec codec = new DocumentCodec();
    codec.out.put(VERSION);
    codec.writeFields(document, 0);
    return Arrays.copyOf(codec.out.array(), codec.out.position());
  }

  public static Map<String, @Nullable Object> decode(byte[] key, byte[] stored) {
    ByteBuffer in = ByteBuffer.wrap(stored);
    byte version = in.get();
    if (version != VERSION) {
      throw new DecodingException(
          "the document "
              + Keys.show(key)
              + " has format version "
              + version
              + ", and this driver reads version "
              + VERSION
              + "; use a newer driver");
    }
    return readFields(in, Trees.single(Keys.ID, Keys.idOf(key)));
  }

  static @Nullable Object copy(@Nullable Object value) {
    DocumentCodec codec = new DocumentCodec();
    codec.write(null, value, 0);
    ByteBuffer in = codec.out.flip();
    return read(in.get(), in);
  }

  private void writeFields(Object map, int depth) {
    Iterable<? extends Map.Entry<?, ?>> fields =
        map instanceof Document document ? document : ((Map<?, ?>) map).entrySet();
    for (Map.Entry<?, ?> field : fields) {
      if (!(field.getKey() instanceof String name)) {
        throw new TypeException("a field's name must be a string, not " + field.getKey());
      }
      if (depth > 0 || !name.equals(Keys.ID)) {
        write(name, field.getValue(), depth);
      }
    }
    room(0).put(END);
  }

  private void write(@Nullable String name, @Nullable Object given, int depth) {
    if (depth >= MAX_DEPTH) {
      throw new EncodingException("a document may be nested " + MAX_DEPTH + " levels at most");
    }
    // The type code goes before the name, and is known once the content is written.
    int codeAt = room(0).position();
    out.put(END);
    if (name != null) {
      writeBytes(utf8(name));
    }
    room(0);
    byte code = writeContent(given instanceof Value value ? value.getObject() : given, depth);
    out.put(codeAt, code);
  }

  private byte writeContent(@Nullable Object value, int depth) {
    if (value == null) {
      return Value.TYPE_CODE_NULL;
    } else if (value instanceof String text) {
      writeBytes(utf8(text));
      return Value.TYPE_CODE_STRING;
    } else if (value instanceof Number number) {
      return writeNumber(number);
    } else if (value instanceof Boolean flag) {
      return whole(flag ? 1 : 0, Value.TYPE_CODE_BOOLEAN);
    } else if (value instanceof ODate date) {
      return whole(date.toDaysSinceEpoch(), Value.TYPE_CODE_DATE);
    } else if (value instanceof OTime time) {
      return whole(time.toTimeInMillis(), Value.TYPE_CODE_TIME);
    } else if (value instanceof OTimestamp time) {
      return whole(time.getMillis(), Value.TYPE_CODE_TIMESTAMP);
    } else if (value instanceof OInterval interval) {
      return whole(interval.getTimeInMillis(), Value.TYPE_CODE_INTERVAL);
    } else if (value instanceof ByteBuffer bytes) {
      writeBytes(Trees.bytesOf(bytes));
      return Value.TYPE_CODE_BINARY;
    } else if (value instanceof Document || value instanceof Map) {
      writeFields(value, depth + 1);
      return Value.TYPE_CODE_MAP;
    } else if (value instanceof List<?> items) {
      for (Object item : items) {
        write(null, item, depth + 1);
      }
      room(0).put(END);
      return Value.TYPE_CODE_ARRAY;
    }
    throw noSuchType(value);
  }

  private byte writeNumber(Number number) {
    if (number instanceof Integer) {
      return whole(number.longValue(), Value.TYPE_CODE_INT);
    } else if (number instanceof Long) {
      return whole(number.longValue(), Value.TYPE_CODE_LONG);
    } else if (number instanceof Short) {
      return whole(number.longValue(), Value.TYPE_CODE_SHORT);
    } else if (number instanceof Byte) {
      return whole(number.longValue(), Value.TYPE_CODE_BYTE);
    } else if (number instanceof Double) {
      out.putDouble(number.doubleValue());
      return Value.TYPE_CODE_DOUBLE;
    } else if (number instanceof Float) {
      out.putFloat(number.floatValue());
      return Value.TYPE_CODE_FLOAT;
    } else if (number instanceof BigDecimal decimal) {
      writeBytes(decimal.unscaledValue().toByteArray());
      return whole(decimal.scale(), Value.TYPE_CODE_DECIMAL);
    }
    throw noSuchType(number);
  }

  private static TypeException noSuchType(Object value) {
    return new TypeException("OJAI has no type for a " + value.getClass().getName());
  }

  /** The sign goes into the lowest bit, so that small negative numbers are short too. */
  private byte whole(long number, byte code) {
    DataUtils.writeVarLong(out, (number << 1) ^ (number >> 63));
    return code;
  }

  private void writeBytes(byte[] bytes) {
    DataUtils.writeVarInt(room(bytes.length), bytes.length);
    out.put(bytes);
  }

  private ByteBuffer room(int bytes) {
    long needed = (long) out.position() + bytes + HEAD_BYTES;
    if (needed > out.capacity()) {
      if (needed > MAX_BYTES) {
        throw new EncodingException("a document may take " + (MAX_BYTES >> 20) + " MB at most");
      }
      long doubled = Math.min(MAX_BYTES, 2L * out.capacity());
      out = ByteBuffer.allocate((int) Math.max(needed, doubled)).put(out.flip());
    }
    return out;
  }

  /** {@link String#getBytes} alone would put a question mark for half of a surrogate pair. */
  static byte[] utf8(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (Character.isSurrogate(text.charAt(i))
          && !Character.isSupplementaryCodePoint(text.codePointAt(i++))) {
        throw new EncodingException("a string holds half of a surrogate pair");
      }
    }
    return text.getBytes(UTF_8);
  }

  private static Map<String, @Nullable Object> readFields(
      ByteBuffer in, Map<String, @Nullable Object> fields) {
    for (byte code = in.get(); code != END; code = in.get()) {
      fields.put(readString(in), read(code, in));
    }
    return fields;
  }

  private static List<@Nullable Object> readItems(ByteBuffer in) {
    List<@Nullable Object> items = new ArrayList<>();
    for (byte code = in.get(); code != END; code = in.get()) {
      items.add(read(code, in));
    }
    return items;
  }

  private static @Nullable Object read(byte code, ByteBuffer in) {
    return switch (code) {
      case Value.TYPE_CODE_NULL -> null;
      case Value.TYPE_CODE_BOOLEAN -> readWhole(in) != 0;
      case Value.TYPE_CODE_STRING -> readString(in);
      case Value.TYPE_CODE_BYTE -> (byte) readWhole(in);
      case Value.TYPE_CODE_SHORT -> (short) readWhole(in);
      case Value.TYPE_CODE_INT -> (int) readWhole(in);
      case Value.TYPE_CODE_LONG -> readWhole(in);
      case Value.TYPE_CODE_FLOAT -> in.getFloat();
      case Value.TYPE_CODE_DOUBLE -> in.getDouble();
      case Value.TYPE_CODE_DECIMAL ->
          new BigDecimal(new BigInteger(readBytes(in)), (int) readWhole(in));
      case Value.TYPE_CODE_DATE -> ODate.fromDaysSinceEpoch((int) readWhole(in));
      case Value.TYPE_CODE_TIME -> OTime.fromMillisOfDay((int) readWhole(in));
      case Value.TYPE_CODE_TIMESTAMP -> new OTimestamp(readWhole(in));
      case Value.TYPE_CODE_INTERVAL -> new OInterval(readWhole(in));
      case Value.TYPE_CODE_BINARY -> ByteBuffer.wrap(readBytes(in));
      case Value.TYPE_CODE_MAP -> readFields(in, new LinkedHashMap<>());
      case Value.TYPE_CODE_ARRAY -> readItems(in);
      default -> throw new DecodingException("a stored document has the unknown type " + code);
    };
  }

  private static long readWhole(ByteBuffer in) {
    long folded = DataUtils.readVarLong(in);
    return (folded >>> 1) ^ -(folded & 1);
  }

  private static String readString(ByteBuffer in) {
    return new String(readBytes(in), UTF_8);
  }

  private static byte[] readBytes(ByteBuffer in) {
    byte[] bytes = new byte[DataUtils.readVarInt(in)];
    in.get(bytes);
    return bytes;
  }
}
