package io.millrace.support.storage;

import static java.util.Objects.requireNonNull;

import io.millrace.api.SinkContext;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.jspecify.annotations.Nullable;

/** A sink's turn at a staged file, whose bytes may go through gzip or into a zip. */
public final class TextTarget {
  private final OutputFile file;
  private final boolean append;
  private final @Nullable String zipEntry;
  private final SinkContext context;
  private boolean gzipped;
  private @Nullable OutputStream out;
  private @Nullable ZipOutputStream zip;
  private @Nullable Gzip gzip;

  /**
   * What a sink finds in the file.
   *
   * @param content null if there is nothing
   * @param fits whether it is known to have been written in the sink's own format
   */
  public record Found(@Nullable InputFile content, boolean fits) {}

  TextTarget(OutputFile file, boolean append, @Nullable String zipEntry, SinkContext context) {
    this.file = file;
    this.append = append;
    this.zipEntry = zipEntry;
    this.context = context;
  }

  /**
   * Starts the turn. Without this the file is left as it was.
   *
   * @param format all that decides whether the sink's rows may follow others, by {@code equals}
   * @param gzipped whether what is put has been through {@link Gzip#compress}
   */
  public Found begin(Object format, boolean gzipped) throws IOException {
    out = file.begin(append);
    this.gzipped = gzipped;
    return new Found(file.content(), file.continues(format));
  }

  OutputFile file() {
    return file;
  }

  public boolean hasBegun() {
    return out != null;
  }

  /** Adds bytes from an array. What was found can be read only before the first call. */
  public void put(ByteBuffer stored) throws IOException {
    if (zipEntry != null && zip == null) {
      zip = new ZipOutputStream(new LeftOpen(requireNonNull(out)));
      zip.putNextEntry(new ZipEntry(zipEntry));
      out = zip;
    }
    if (gzipped) {
      if (gzip == null) {
        gzip = new Gzip(requireNonNull(out));
      }
      gzip.write(stored);
    } else {
      requireNonNull(out)
          .write(stored.array(), stored.arrayOffset() + stored.position(), stored.remaining());
    }
  }

  /** Ends the turn, whether or not it has begun. */
  public void end() throws IOException {
    if (out == null) {
      context.note("there are no rows, so " + file + " is left as it was");
    }
    if (gzip != null) {
      gzip.finish();
    }
    if (zip != null) {
      zip.close();
    }
  }

  /** The file's stream is its transaction's to close. */
  private static final class LeftOpen extends BufferedOutputStream {
    LeftOpen(OutputStream file) {
      super(file, 1 << 16);
    }

    @Override
    public void close() throws IOException {
      flush();
    }
  }
}
