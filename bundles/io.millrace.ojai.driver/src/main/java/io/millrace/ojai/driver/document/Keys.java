package io.millrace.ojai.driver.document;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.ojai.Value;
import org.ojai.exceptions.TypeException;

/** An {@code _id} as a storage key. Strings sort by code point, and before binary ones. */
public final class Keys {
  public static final String ID = "_id";
  private static final byte STRING = 1;
  private static final byte BINARY = 2;

  private Keys() {}

  /** Takes a string or binary, bare or as a {@link Value}. */
  public static byte[] of(@Nullable Object id) {
    Object bare = id instanceof Value value ? value.getObject() : id;
    if (bare == null) {
      throw new IllegalArgumentException("the document has no _id");
    }
    ByteBuffer content;
    if (bare instanceof String text) {
      content = ByteBuffer.wrap(FieldWriter.utf8(text));
    } else if (bare instanceof ByteBuffer bytes) {
      content = bytes.duplicate();
    } else {
      throw new TypeException("an _id must be a string or binary, not " + Trees.typeOf(bare));
    }
    if (!content.hasRemaining()) {
      throw new IllegalArgumentException("an _id cannot be empty");
    }
    byte[] key = new byte[1 + content.remaining()];
    key[0] = bare instanceof String ? STRING : BINARY;
    content.get(key, 1, key.length - 1);
    return key;
  }

  /** Takes a string as valid UTF-8, which is not empty. */
  public static byte[] ofText(byte[] text, int start, int length) {
    byte[] key = new byte[1 + length];
    key[0] = STRING;
    System.arraycopy(text, start, key, 1, length);
    return key;
  }

  public static Object idOf(byte[] key) {
    return key[0] == STRING
        ? new String(key, 1, key.length - 1, UTF_8)
        : ByteBuffer.wrap(Arrays.copyOfRange(key, 1, key.length));
  }

  /** The {@code _id} as messages show it. */
  public static String show(byte[] key) {
    return TaggedJson.format(idOf(key));
  }
}
