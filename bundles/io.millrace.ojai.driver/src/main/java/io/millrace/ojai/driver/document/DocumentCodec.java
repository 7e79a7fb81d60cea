package io.millrace.ojai.driver.document;

import java.math.BigDecimal;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ojai.Document;
import org.ojai.Value;
import org.ojai.types.ODate;

/**
 * Documents as stored bytes: a format version, then the fields but {@code _id}. Each value is its
 * OJAI type code and its content, so every type comes back as it was written.
 */
public final class DocumentCodec {
  public static final int MAX_DEPTH = 500;
  static final byte VERSION = 1;

  /** Stands where the next type code would, at the end of a map or array. */
  static final byte END = 0;

  private DocumentCodec() {}

  /** Encodes a {@link Document} or a tree. */
  public static byte[] encode(Object document) {
    PackedDocument packed = PackedDocument.in(document);
    return packed != null
        ? packed.stored()
        : new FieldWriter().start().putAll(document, 0).finish();
  }

  public static Map<String, @Nullable Object> decode(byte[] key, byte[] stored) {
    return new FieldReader(key, stored).readFields(Trees.single(Keys.ID, Keys.idOf(key)));
  }

  static @Nullable Object copy(@Nullable Object given) {
    Object value = given instanceof Value wrapped ? wrapped.getObject() : given;
    if (value instanceof String text) {
      FieldWriter.requireWellFormed(text);
      return text;
    }
    if (value instanceof Integer
        || value instanceof Long
        || value instanceof Double
        || value instanceof BigDecimal
        || value instanceof ODate) {
      return value;
    }
    FieldWriter writer = new FieldWriter().start();
    writer.put(new byte[0], value, 0);
    FieldReader reader = new FieldReader(new byte[0], writer.finish());
    reader.nextField();
    return reader.value();
  }
}
