package io.millrace.runtime.spill;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The single values that can be written to disk and come back equal, by their exact class. */
enum ScalarCodec {
  STRING(String.class),
  BOOLEAN(Boolean.class),
  BYTE(Byte.class),
  SHORT(Short.class),
  INT(Integer.class),
  LONG(Long.class),
  FLOAT(Float.class),
  DOUBLE(Double.class),
  DECIMAL(BigDecimal.class),
  BIG_INTEGER(BigInteger.class),
  DATE(LocalDate.class),
  TIME(LocalTime.class),
  TIMESTAMP(LocalDateTime.class),
  INSTANT(Instant.class),
  IDENTIFIER(UUID.class),
  BYTES(byte[].class);

  private static final int LONGEST_FIXED = 2 * Long.BYTES;
  private static final List<ScalarCodec> BY_TAG = List.of(values());
  private static final Map<Class<?>, ScalarCodec> BY_CLASS = new HashMap<>();

  static {
    for (ScalarCodec codec : BY_TAG) {
      BY_CLASS.put(codec.javaClass, codec);
    }
  }

  private final Class<?> javaClass;

  ScalarCodec(Class<?> javaClass) {
    this.javaClass = javaClass;
  }

  static @Nullable ScalarCodec of(Object value) {
    return BY_CLASS.get(value.getClass());
  }

  /** Writes a tag, which is never negative, and the value. */
  @SuppressWarnings("EnumOrdinal") // The bytes do not outlive the process.
  void write(Object value, Encoder encoder) {
    ByteBuffer out = encoder.room(1 + LONGEST_FIXED).put((byte) ordinal());
    switch (this) {
      case STRING -> writeText((String) value, encoder);
      case BOOLEAN -> out.put((byte) ((Boolean) value ? 1 : 0));
      case BYTE -> out.put((Byte) value);
      case SHORT -> out.putShort((Short) value);
      case INT -> out.putInt((Integer) value);
      case LONG -> out.putLong((Long) value);
      case FLOAT -> out.putFloat((Float) value);
      case DOUBLE -> out.putDouble((Double) value);
      case DECIMAL -> {
        out.putInt(((BigDecimal) value).scale());
        writeBytes(((BigDecimal) value).unscaledValue().toByteArray(), encoder);
      }
      case BIG_INTEGER -> writeBytes(((BigInteger) value).toByteArray(), encoder);
      case DATE -> out.putLong(((LocalDate) value).toEpochDay());
      case TIME -> out.putLong(((LocalTime) value).toNanoOfDay());
      case TIMESTAMP -> writeInstant(((LocalDateTime) value).toInstant(ZoneOffset.UTC), out);
      case INSTANT -> writeInstant((Instant) value, out);
      case IDENTIFIER ->
          out.putLong(((UUID) value).getMostSignificantBits())
              .putLong(((UUID) value).getLeastSignificantBits());
      case BYTES -> writeBytes((byte[]) value, encoder);
    }
  }

  static Object read(int tag, ByteBuffer in) {
    return switch (BY_TAG.get(tag)) {
      case STRING -> readText(in);
      case BOOLEAN -> in.get() != 0;
      case BYTE -> in.get();
      case SHORT -> in.getShort();
      case INT -> in.getInt();
      case LONG -> in.getLong();
      case FLOAT -> in.getFloat();
      case DOUBLE -> in.getDouble();
      case DECIMAL -> {
        int scale = in.getInt();
        yield new BigDecimal(new BigInteger(readBytes(in)), scale);
      }
      case BIG_INTEGER -> new BigInteger(readBytes(in));
      case DATE -> LocalDate.ofEpochDay(in.getLong());
      case TIME -> LocalTime.ofNanoOfDay(in.getLong());
      case TIMESTAMP -> LocalDateTime.ofEpochSecond(in.getLong(), in.getInt(), ZoneOffset.UTC);
      case INSTANT -> Instant.ofEpochSecond(in.getLong(), in.getInt());
      case IDENTIFIER -> new UUID(in.getLong(), in.getLong());
      case BYTES -> readBytes(in);
    };
  }

  private static void writeInstant(Instant instant, ByteBuffer out) {
    out.putLong(instant.getEpochSecond()).putInt(instant.getNano());
  }

  /** UTF-8 would turn half of a surrogate pair into '?', so such text is kept as its chars. */
  private static void writeText(String text, Encoder encoder) {
    boolean surrogates = false;
    for (int i = 0; i < text.length(); i++) {
      surrogates |= Character.isSurrogate(text.charAt(i));
    }
    encoder.room(1).put((byte) (surrogates ? 1 : 0));
    if (surrogates) {
      ByteBuffer chars = ByteBuffer.allocate(Character.BYTES * text.length());
      chars.asCharBuffer().put(text);
      writeBytes(chars.array(), encoder);
    } else {
      writeBytes(text.getBytes(UTF_8), encoder);
    }
  }

  private static String readText(ByteBuffer in) {
    return in.get() == 0
        ? new String(readBytes(in), UTF_8)
        : ByteBuffer.wrap(readBytes(in)).asCharBuffer().toString();
  }

  private static void writeBytes(byte[] bytes, Encoder encoder) {
    encoder.room((long) Integer.BYTES + bytes.length).putInt(bytes.length).put(bytes);
  }

  private static byte[] readBytes(ByteBuffer in) {
    byte[] bytes = new byte[in.getInt()];
    in.get(bytes);
    return bytes;
  }
}
