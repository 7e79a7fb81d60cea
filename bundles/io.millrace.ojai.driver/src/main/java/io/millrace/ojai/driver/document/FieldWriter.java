package io.millrace.ojai.driver.document;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ojai.Document;
import org.ojai.Value;
import org.ojai.exceptions.EncodingException;
import org.ojai.exceptions.TypeException;
import org.ojai.types.ODate;
import org.ojai.types.OInterval;
import org.ojai.types.OTime;
import org.ojai.types.OTimestamp;

/** Writes documents as {@link DocumentCodec} describes them, field by field. Names are UTF-8. */
public final class FieldWriter {
  private static final int MAX_BYTES = 256 << 20;

  /** The most that a type code, a number and a length take together. */
  private static final int HEAD_BYTES = 32;

  // No ByteBuffer: its calls cost the JIT compiler more than a short load takes.
  private byte[] out = new byte[256];
  private int size;

  /** Starts a document, and drops any that was not finished. */
  public FieldWriter start() {
    out[0] = DocumentCodec.VERSION;
    size = 1;
    return this;
  }

  /** Returns the stored form of the document. */
  public byte[] finish() {
    closeMap();
    return Arrays.copyOf(out, size);
  }

  public void openMap(byte[] name) {
    startField(Value.TYPE_CODE_MAP, name);
  }

  public void closeMap() {
    makeRoom(0);
    out[size++] = DocumentCodec.END;
  }

  /** Copies whole fields of another stored document. */
  public void putStored(byte[] stored, int from, int to) {
    makeRoom(to - from);
    System.arraycopy(stored, from, out, size, to - from);
    size += to - from;
  }

  /** Takes valid UTF-8. */
  public void putString(byte[] name, byte[] text, int start, int length) {
    startField(Value.TYPE_CODE_STRING, name);
    unsigned(length);
    putStored(text, start, start + length);
  }

  /** Takes the code of a type that is stored as a whole number, such as a date's days. */
  public void putWhole(byte[] name, byte code, long number) {
    startField(code, name);
    whole(number, code);
  }

  /** Writes the same as for a {@link BigDecimal}. */
  public void putDecimal(byte[] name, long unscaled, int scale) {
    startField(Value.TYPE_CODE_DECIMAL, name);
    int length =
        (Long.SIZE - Long.numberOfLeadingZeros(unscaled < 0 ? ~unscaled : unscaled)) / Byte.SIZE
            + 1;
    unsigned(length);
    bigEndian(unscaled, length);
    whole(scale, Value.TYPE_CODE_DECIMAL);
  }

  /**
   * Writes any value of a tree.
   *
   * @param name null for an element of an array
   * @param depth how many maps and arrays lie between it and the document
   */
  public void put(byte @Nullable [] name, @Nullable Object given, int depth) {
    if (depth >= DocumentCodec.MAX_DEPTH) {
      throw new EncodingException(
          "a document may be nested " + DocumentCodec.MAX_DEPTH + " levels at most");
    }
    // The type code goes before the name, and is known once the content is written.
    int codeAt = size;
    startField(DocumentCodec.END, name);
    byte code = writeContent(given instanceof Value value ? value.getObject() : given, depth);
    out[codeAt] = code;
  }

  private void startField(byte code, byte @Nullable [] name) {
    makeRoom(name == null ? 0 : name.length);
    out[size++] = code;
    if (name != null) {
      writeBytes(name);
    }
  }

  /** Writes the fields of a {@link Document} or a map. */
  FieldWriter putAll(Object map, int depth) {
    Iterable<? extends Map.Entry<?, ?>> fields =
        map instanceof Document document ? document : ((Map<?, ?>) map).entrySet();
    for (Map.Entry<?, ?> field : fields) {
      if (!(field.getKey() instanceof String name)) {
        throw new TypeException("a field's name must be a string, not " + field.getKey());
      }
      if (depth > 0 || !name.equals(Keys.ID)) {
        put(utf8(name), field.getValue(), depth);
      }
    }
    return this;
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
      putAll(value, depth + 1).closeMap();
      return Value.TYPE_CODE_MAP;
    } else if (value instanceof List<?> items) {
      for (Object item : items) {
        put(null, item, depth + 1);
      }
      closeMap();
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
      bigEndian(Double.doubleToRawLongBits(number.doubleValue()), Double.BYTES);
      return Value.TYPE_CODE_DOUBLE;
    } else if (number instanceof Float) {
      bigEndian(Float.floatToRawIntBits(number.floatValue()), Float.BYTES);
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
    unsigned((number << 1) ^ (number >> 63));
    return code;
  }

  /** Seven bits a byte, the lowest first. */
  private void unsigned(long number) {
    long rest = number;
    for (; rest >>> 7 != 0; rest >>>= 7) {
      out[size++] = (byte) (rest | 0x80);
    }
    out[size++] = (byte) rest;
  }

  private void bigEndian(long number, int length) {
    for (int index = length - 1; index >= 0; index--) {
      out[size++] = (byte) (number >> (Byte.SIZE * index));
    }
  }

  private void writeBytes(byte[] bytes) {
    unsigned(bytes.length);
    putStored(bytes, 0, bytes.length);
  }

  private void makeRoom(int bytes) {
    long needed = (long) size + bytes + HEAD_BYTES;
    if (needed > out.length) {
      if (needed > MAX_BYTES) {
        throw new EncodingException("a document may take " + (MAX_BYTES >> 20) + " MB at most");
      }
      out = Arrays.copyOf(out, (int) Math.max(needed, Math.min(MAX_BYTES, 2L * out.length)));
    }
  }

  public static byte[] utf8(String text) {
    requireWellFormed(text);
    return text.getBytes(UTF_8);
  }

  /** {@link String#getBytes} would put a question mark for half of a surrogate pair. */
  static void requireWellFormed(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (Character.isSurrogate(text.charAt(i))
          && !Character.isSupplementaryCodePoint(text.codePointAt(i++))) {
        throw new EncodingException("a string holds half of a surrogate pair");
      }
    }
  }
}
