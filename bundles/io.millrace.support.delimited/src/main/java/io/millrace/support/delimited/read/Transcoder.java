package io.millrace.support.delimited.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CharsetEncoder;

/**
 * Text in any encoding, as UTF-8. Bytes that do not fit the encoding become one that is never valid
 * in UTF-8, so that they are found where their line is known.
 */
final class Transcoder extends InputStream {
  private static final int BUFFER = 1 << 15;
  private static final int MOST_BYTES_PER_CHAR = 3;
  private static final byte NEVER_VALID = (byte) 0xFF;

  private final InputStream in;
  private final CharsetDecoder decoder;
  private final CharsetEncoder encoder = UTF_8.newEncoder();
  private final ByteBuffer raw = ByteBuffer.allocate(BUFFER).flip();
  private final CharBuffer chars = CharBuffer.allocate(2 * BUFFER);
  private final ByteBuffer ready = ByteBuffer.allocate(2 * BUFFER * MOST_BYTES_PER_CHAR + 2).flip();
  private boolean ended;

  Transcoder(InputStream in, Charset encoding) {
    this.in = in;
    decoder = encoding.newDecoder();
  }

  @Override
  public int read() throws IOException {
    return fill() ? ready.get() & 0xFF : -1;
  }

  @Override
  public int read(byte[] into, int start, int length) throws IOException {
    if (!fill()) {
      return -1;
    }
    int count = Math.min(length, ready.remaining());
    ready.get(into, start, count);
    return count;
  }

  private boolean fill() throws IOException {
    while (!ready.hasRemaining() && !ended) {
      raw.compact();
      int count = in.readNBytes(raw.array(), raw.position(), raw.remaining());
      ended = count < raw.remaining();
      raw.position(raw.position() + count).flip();
      boolean failed = decoder.decode(raw, chars.clear(), ended).isError();
      if (ended && !failed) {
        decoder.flush(chars);
      }
      failed |= encoder.reset().encode(chars.flip(), ready.clear(), true).isError();
      if (failed) {
        ready.put(NEVER_VALID);
        ended = true;
      }
      ready.flip();
    }
    return ready.hasRemaining();
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
