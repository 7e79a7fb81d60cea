package routines;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** What an imported tFileOutputRaw writes. */
public final class RawContent {
  private RawContent() {}

  /**
   * Returns the text that ISO-8859-1 turns into the content's bytes, whichever they are.
   *
   * @param content bytes, a stream, or anything else for its text in the encoding
   */
  public static String asLatin1(@Nullable Object content, String encoding) throws IOException {
    if (content == null) {
      throw new IllegalArgumentException("the file's content is null");
    }
    ByteBuffer stored =
        content instanceof byte[] bytes
            ? ByteBuffer.wrap(bytes)
            : content instanceof InputStream in
                ? ByteBuffer.wrap(in.readAllBytes())
                : encode(content.toString(), encoding);
    return new String(stored.array(), 0, stored.limit(), StandardCharsets.ISO_8859_1);
  }

  private static ByteBuffer encode(String text, String encoding) {
    try {
      return Charset.forName(encoding).newEncoder().encode(CharBuffer.wrap(text));
    } catch (CharacterCodingException e) {
      throw new IllegalArgumentException(
          "the content has a character that " + encoding + " lacks", e);
    }
  }
}
