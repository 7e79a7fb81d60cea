package io.millrace.support.hadoop.files;

import io.millrace.api.JobException;
import io.millrace.support.text.io.BulkStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Function;
import org.apache.hadoop.fs.FSError;

/**
 * Turns a stream's failures into messages for users. They are unchecked, because some of Hadoop's
 * codecs take an IOException for the file's end.
 */
public final class ExplainedStream extends BulkStream {
  private final InputStream in;
  private final Function<Throwable, JobException> explanation;

  public ExplainedStream(InputStream in, Function<Throwable, JobException> explanation) {
    this.in = in;
    this.explanation = explanation;
  }

  @Override
  public int read(byte[] into, int start, int length) {
    try {
      return in.read(into, start, length);
    } catch (IOException | FSError e) {
      throw explanation.apply(e);
    }
  }

  @Override
  public long skip(long count) throws IOException {
    return in.skip(count);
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
