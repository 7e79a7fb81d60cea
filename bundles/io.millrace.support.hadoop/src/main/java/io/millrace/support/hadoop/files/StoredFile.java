package io.millrace.support.hadoop.files;

import io.millrace.support.hadoop.HadoopFailures;
import io.millrace.support.hadoop.Location;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.SeekableByteChannel;
import org.apache.hadoop.fs.FSError;
import org.apache.hadoop.fs.FileStatus;

/**
 * A file or folder that a listing found.
 *
 * @param relativeName its path from the folder that was named, or from before the first wildcard
 */
public record StoredFile(Location location, String relativeName, FileStatus status) {
  public long size() {
    return status.getLen();
  }

  /** Opens the bytes as they are stored. Of a large file, several ranges are fetched at once. */
  public InputStream open() throws IOException {
    return location.isLocal() || size() <= ReadAhead.RANGE_BYTES
        ? new Reported(location.open(), location)
        : new Reported(new ReadAhead(location), location);
  }

  /** Opens the bytes as they are stored, for one thread to read at any position. */
  public SeekableByteChannel channel() throws IOException {
    return new ReadChannel(this);
  }

  /** Fails unchecked, because some of Hadoop's codecs take an IOException for the file's end. */
  private static final class Reported extends FilterInputStream {
    private final Location location;

    Reported(InputStream in, Location location) {
      super(in);
      this.location = location;
    }

    @Override
    public int read() {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] into, int start, int length) {
      try {
        return in.read(into, start, length);
      } catch (IOException | FSError e) {
        throw HadoopFailures.of("read", location, e);
      }
    }
  }
}
