package io.millrace.support.delimited.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.api.Rejects;
import io.millrace.api.data.Batch;
import io.millrace.api.data.ValueException;
import io.millrace.support.delimited.value.TextBuffer;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.Arrays;

/** Puts delimited text into an encoding, and never replaces a character. Threads may share one. */
public final class TextEncoding {
  /** The {@code errorCode} of a row with a character that the encoding lacks. */
  private static final String UNMAPPABLE = "UNMAPPABLE_CHARACTER";

  private final Charset charset;

  /** The bytes of the byte-order mark that the charset starts every text with. */
  private final int markLength;

  public TextEncoding(Charset charset) {
    this.charset = charset;
    markLength = 2 * "a".getBytes(charset).length - "aa".getBytes(charset).length;
  }

  /** Whether a file in this encoding starts with a byte-order mark, as one in UTF-16 does. */
  public boolean needsMark() {
    return markLength > 0 && !charset.name().startsWith("ISO-2022");
  }

  /** Whether text in this encoding can follow text in another. */
  public boolean isLike(Charset other) {
    if (other.equals(charset)) {
      return true;
    }
    TextBuffer ours = encode("a");
    byte[] theirs = "a".getBytes(other);
    return theirs.length > 1
        && Arrays.equals(ours.array(), 0, ours.size(), theirs, 0, theirs.length);
  }

  /**
   * Encodes text with no byte-order mark of its own.
   *
   * @throws ValueException if the encoding lacks one of its characters
   */
  public TextBuffer encode(String text) {
    CharBuffer chars = CharBuffer.wrap(text.toCharArray());
    try {
      ByteBuffer bytes = charset.newEncoder().encode(chars);
      int mark = needsMark() ? Math.min(markLength, bytes.limit()) : 0;
      TextBuffer encoded = new TextBuffer(bytes.limit());
      encoded.append(bytes.array(), bytes.arrayOffset() + mark, bytes.limit() - mark);
      return encoded;
    } catch (CharacterCodingException e) {
      int lacking = text.codePointAt(chars.position());
      throw new ValueException(
          UNMAPPABLE,
          String.format(
              "%s has no character %s (U+%04X); set encoding to one that has, such as UTF-8",
              charset.name(), ValueException.quote(Character.toString(lacking)), lacking));
    }
  }

  /**
   * Returns a batch's records, without those of the rows that it rejects.
   *
   * @param buffer empty, to write in; it may be what is returned
   */
  public TextBuffer encode(
      DelimitedEncoder encoder, Batch batch, TextBuffer buffer, Rejects rejects) {
    if (charset.equals(UTF_8)) {
      encoder.encode(batch, buffer, rejects);
      return buffer;
    }
    try {
      encoder.encode(batch, buffer, TextEncoding::giveUp);
      return encode(buffer.toString());
    } catch (ValueException e) {
      return encodeSingly(encoder, batch, buffer, rejects);
    }
  }

  private TextBuffer encodeSingly(
      DelimitedEncoder encoder, Batch batch, TextBuffer scratch, Rejects rejects) {
    TextBuffer all = new TextBuffer(scratch.size());
    for (int row = 0; row < batch.size(); row++) {
      scratch.setSize(0);
      try {
        encoder.encode(batch.slice(row, row + 1), scratch, TextEncoding::giveUp);
        TextBuffer record = encode(scratch.toString());
        all.append(record.array(), 0, record.size());
      } catch (ValueException e) {
        rejects.reject(batch, row, e.code(), e.getMessage());
      }
    }
    return all;
  }

  @SuppressWarnings("UnusedVariable") // It stands for Rejects.reject.
  private static void giveUp(Batch batch, int row, String code, String message) {
    throw new ValueException(code, message);
  }
}
