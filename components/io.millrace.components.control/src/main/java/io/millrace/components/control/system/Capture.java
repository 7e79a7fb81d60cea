package io.millrace.components.control.system;

import io.millrace.api.JobException;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/** What a program wrote on one stream, if that is wanted. */
final class Capture {
  private static final int MOST_BYTES = 16 << 20;

  private final String setting;
  private final Charset encoding;
  private final @Nullable ByteArrayOutputStream bytes;

  Capture(String setting, SystemCommand.Destination destination, Charset encoding) {
    this.setting = setting;
    this.encoding = encoding;
    boolean wanted =
        destination == SystemCommand.Destination.CAPTURE
            || destination == SystemCommand.Destination.BOTH;
    bytes = wanted ? new ByteArrayOutputStream() : null;
  }

  void add(byte[] buffer, int count) {
    if (bytes != null && bytes.size() + count > MOST_BYTES) {
      throw new JobException(
          "the program wrote more than the 16 MB that '"
              + setting
              + "' may capture; have it write a file");
    }
    if (bytes != null) {
      bytes.write(buffer, 0, count);
    }
  }

  @Nullable String text() {
    if (bytes == null) {
      return null;
    }
    try {
      String text = encoding.newDecoder().decode(ByteBuffer.wrap(bytes.toByteArray())).toString();
      int lineEnd = text.endsWith("\r\n") ? 2 : text.endsWith("\n") ? 1 : 0;
      return text.substring(0, text.length() - lineEnd);
    } catch (CharacterCodingException e) {
      throw new JobException("what the program wrote is not " + encoding + "; set 'encoding'", e);
    }
  }
}
