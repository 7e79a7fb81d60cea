package io.millrace.components.hdfs;

import io.millrace.api.JobException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Function;

/** Turns a stream's failures into messages for users, which the streams around it let pass. */
final class Explained extends FilterInputStream {
  private final Function<IOException, String> explanation;

  Explained(InputStream in, Function<IOException, String> explanation) {
    super(in);
    this.explanation = explanation;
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
    } catch (IOException e) {
      throw new JobException(explanation.apply(e), e);
    }
  }
}
