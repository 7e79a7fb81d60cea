package io.millrace.support.hadoop.files;

import io.millrace.support.hadoop.Location;
import io.millrace.support.text.io.BulkStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.protocol.HdfsFileStatus;

/** Fails at the end of an HDFS file if that is only as far as another program has flushed a row. */
final class WholeRows extends BulkStream {
  private final InputStream in;
  private final StoredFile file;
  private long position;
  private boolean endsLine = true;

  WholeRows(InputStream in, StoredFile file) {
    this.in = in;
    this.file = file;
  }

  @Override
  public int read(byte[] into, int start, int length) throws IOException {
    int count = in.read(into, start, length);
    if (count > 0) {
      position += count;
      endsLine = into[start + count - 1] == '\n';
    } else if (count < 0 && !endsLine) {
      if (isGrowing()) {
        throw new IOException(
            "another program is still writing it, and has stopped in the middle; read it when that has ended");
      }
      endsLine = true;
    }
    return count;
  }

  private boolean isGrowing() throws IOException {
    Location real = file.location().inResolvedParent();
    if (!(real.files() instanceof DistributedFileSystem hdfs)
        || !(real.status() instanceof HdfsFileStatus now)) {
      return false;
    }
    boolean replaced =
        file.status() instanceof HdfsFileStatus listed && listed.getFileId() != now.getFileId();
    return !replaced && (now.getLen() > position || !hdfs.isFileClosed(real.path()));
  }

  @Override
  public long skip(long count) throws IOException {
    long skipped = in.skip(count);
    position += skipped;
    return skipped;
  }

  @Override
  public int available() throws IOException {
    return in.available();
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
