package io.millrace.components.hdfs;

import io.millrace.api.JobException;
import io.millrace.support.hadoop.files.Codecs;
import io.millrace.support.hadoop.files.Compression;
import io.millrace.support.hadoop.files.ExplainedStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Locale;
import java.util.function.Function;

/** What stands between a file's content and its stored bytes: compression, then encryption. */
record Packing(Compression compression, Keyed keys) {
  private boolean isEncrypted() {
    return keys.encryption() != Encryption.NONE;
  }

  boolean changesNothing() {
    return compression == Compression.NONE && !isEncrypted();
  }

  /** Closing the result ends the file and closes {@code stored}. */
  OutputStream pack(OutputStream stored) throws IOException {
    return Codecs.compress(compression, isEncrypted() ? Envelope.encrypt(keys, stored) : stored);
  }

  /** Undoes {@link #pack}. The caller closes {@code stored} if this fails. */
  InputStream unpack(InputStream stored, Object name) throws IOException {
    InputStream plain = isEncrypted() ? Envelope.decrypt(keys, stored, name) : stored;
    Function<Throwable, JobException> damaged =
        failure ->
            new JobException(
                String.format(
                    "cannot read %s: it is damaged, cut short, or not compressed with Hadoop's %s codec",
                    name, compression.name().toLowerCase(Locale.ROOT)),
                failure);
    try {
      return new ExplainedStream(Codecs.decompress(compression, plain), damaged);
    } catch (IOException e) {
      throw damaged.apply(e);
    }
  }
}
