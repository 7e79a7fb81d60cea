package io.millrace.support.storage;

import io.millrace.support.text.io.BulkStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/**
 * Reads all members of a gzip file. The JDK's class alone takes a damaged member for the file's
 * end, and so drops the rest in silence. Zeros after the last member are padding.
 */
public final class GzipInput extends GZIPInputStream {
  private static final int BUFFER = 1 << 16;
  private static final int TRAILER = 8;

  private final Stored stored;
  private long filledTo;

  public GzipInput(InputStream in) throws IOException {
    super(new Stored(in), BUFFER);
    stored = (Stored) this.in;
  }

  @Override
  protected void fill() throws IOException {
    super.fill();
    filledTo = stored.position;
  }

  @Override
  public int read(byte[] into, int start, int length) throws IOException {
    int count = super.read(into, start, length);
    if (count < 0) {
      stored.transferTo(OutputStream.nullOutputStream());
      if (stored.startOfPadding > filledTo - inf.getRemaining() + TRAILER) {
        throw new ZipException("what follows a gzip member is not another");
      }
    }
    return count;
  }

  private static final class Stored extends BulkStream {
    private final InputStream in;
    private long position;
    private long startOfPadding;

    Stored(InputStream in) {
      this.in = in;
    }

    @Override
    public void close() throws IOException {
      in.close();
    }

    @Override
    public int read(byte[] into, int start, int length) throws IOException {
      int count = in.read(into, start, length);
      int end = count;
      while (end > 0 && into[start + end - 1] == 0) {
        end--;
      }
      startOfPadding = end > 0 ? position + end : startOfPadding;
      position += Math.max(0, count);
      return count;
    }

    /** GZIPInputStream looks for a further member only if this is not 0, as it is for a pipe. */
    @Override
    public int available() {
      return 1;
    }
  }
}
