package io.millrace.support.hadoop.files;

import io.millrace.support.hadoop.HadoopFailures;
import io.millrace.support.hadoop.Location;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.SeekableByteChannel;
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
    InputStream in =
        location.isLocal() || size() <= ReadAhead.RANGE_BYTES
            ? location.open()
            : new ReadAhead(location);
    return new ExplainedStream(
        location.isLocal() ? in : new WholeRows(in, this),
        failure -> HadoopFailures.of("read", location, failure));
  }

  /** Opens the bytes as they are stored, for one thread to read at any position. */
  public SeekableByteChannel channel() throws IOException {
    return new ReadChannel(this);
  }
}
