package io.millrace.support.text.io;

import java.io.IOException;
import java.io.InputStream;

/** A stream that reads into arrays. */
public abstract class BulkStream extends InputStream {
  @Override
  public abstract int read(byte[] into, int start, int length) throws IOException;

  @Override
  public final int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
  }
}
