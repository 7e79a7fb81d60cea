package io.millrace.components.hdfs;

import io.millrace.support.delimited.value.TextBuffer;
import io.millrace.support.hadoop.files.Codecs;
import io.millrace.support.hadoop.files.Compression;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** The pieces of a text file, which many threads fill and one writes. */
public final class TextPieces {
  private static final int LARGEST_POOLED = 2 << 20;

  private final Compression compression;

  /** Buffers that have been written; never more than were in flight at once. */
  private final Queue<TextBuffer> pool = new ConcurrentLinkedQueue<>();

  private boolean empty = true;

  public TextPieces(Compression compression) {
    this.compression = compression;
  }

  /** Gzip is slow, and every reader of it takes members that follow one another. */
  private boolean compressesPieces() {
    return compression == Compression.GZIP;
  }

  /** What is left for the file's stream to do. */
  public Compression ofStream() {
    return compressesPieces() ? Compression.NONE : compression;
  }

  public TextBuffer take() {
    TextBuffer pooled = pool.poll();
    return pooled == null ? new TextBuffer() : pooled;
  }

  /** Makes a filled piece ready to write. */
  public TextBuffer pack(TextBuffer text) throws IOException {
    if (!compressesPieces()) {
      return text;
    }
    ByteArrayOutputStream member = new ByteArrayOutputStream(text.size() / 2);
    try (OutputStream gzip = Codecs.compress(Compression.GZIP, member)) {
      text.writeTo(gzip);
    }
    text.setSize(0);
    text.append(member.toByteArray());
    return text;
  }

  public void write(TextBuffer piece, OutputStream out) throws IOException {
    piece.writeTo(out);
    empty = false;
    if (piece.array().length <= LARGEST_POOLED) {
      piece.setSize(0);
      pool.add(piece);
    }
  }

  /** Ends a file. Further pieces may go to another. */
  public void close(OutputStream out) throws IOException {
    if (empty) {
      // No bytes at all are not a gzip file.
      write(pack(take()), out);
    }
    out.close();
    empty = true;
  }
}
