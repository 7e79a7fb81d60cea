package io.millrace.support.delimited.read;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** Reads an input in chunks of whole records, each in an array of its own. */
final class Chunker implements Closeable {
  /** The share of a chunk's array that is kept for fields with escapes. */
  private static final int SPARE_SHARE = 32;

  private final InputStream in;
  private final Origin origin;
  private final ReadOptions options;
  private final int chunkBytes;

  private byte[] data = new byte[RecordScanner.PADDING];
  private int start;
  private int filled;
  private boolean drained;
  private long bytesRead;
  private long limit = Long.MAX_VALUE;

  Chunker(TextInput input, ReadOptions options, Syntax syntax, int chunkBytes) throws IOException {
    DecodedText text = DecodedText.of(input.open(), options.encoding());
    in = text.utf8();
    origin = new Origin(input.name(), text.encoding(), syntax);
    this.options = options;
    // One more byte shows that a small input has ended.
    long size = input.size();
    this.chunkBytes = size < 0 ? chunkBytes : (int) Math.min(chunkBytes, Math.max(4096, size + 1));
  }

  Origin origin() {
    return origin;
  }

  /** Where the next chunk starts in the input's text. */
  long offset() {
    return bytesRead - (filled - start);
  }

  /** Makes a chunker that has read nothing yet give only a stretch, which holds no footer. */
  void confineTo(Stretch stretch) throws IOException {
    in.skipNBytes(stretch.from());
    bytesRead = stretch.from();
    limit = stretch.to();
    origin.startAt(stretch.line());
  }

  boolean isDone() {
    return drained && start == filled;
  }

  /** The next bytes, without taking them. They may end inside a record, but not inside a line. */
  Head peek(int bytes) throws IOException {
    fill(Math.max(bytes, chunkBytes));
    int end = filled;
    Syntax lines = origin.syntax();
    if (!drained) {
      end = Math.max(start, lineStart(lines, filled - 1));
    }
    return new Head(data, start, end, drained);
  }

  /** The start of an input, to look for its header in. */
  static final class Head {
    final byte[] data;
    final int start;
    final int end;
    final boolean whole;

    Head(byte[] data, int start, int end, boolean whole) {
      this.data = data;
      this.start = start;
      this.end = end;
      this.whole = whole;
    }
  }

  /** Takes the bytes up to a position of the last {@link #peek}. */
  Chunk take(int end) {
    Chunk chunk = origin.add(data, start, end, filled + 1);
    start = end;
    return chunk;
  }

  /** Passes over lines, whatever they hold. */
  void skipLines(int count) throws IOException {
    int left = count;
    for (int size = chunkBytes; left > 0 && !isDone(); ) {
      Head head = peek(size);
      int at = start;
      for (; left > 0 && at < head.end; left--) {
        int next = origin.syntax().nextLine(data, at, head.end);
        at = next < 0 ? head.end : next;
      }
      size = at == start ? larger(size) : chunkBytes;
      origin.count(take(at));
    }
  }

  /** Returns the next records, or null after the last. */
  @Nullable Chunk next(Syntax syntax) throws IOException {
    for (int size = chunkBytes; ; size = larger(size)) {
      fill(size);
      int end = beforeFooter(syntax);
      if (drained) {
        Chunk last = end > start ? take(end) : null;
        start = filled;
        return last;
      }
      int boundary = RecordBoundary.last(syntax, data, start, end);
      if (boundary > start) {
        return take(boundary);
      }
    }
  }

  private int larger(int size) {
    if (size > options.maxRecordBytes()) {
      Chunk record = take(filled);
      throw record.failure(
          record.start,
          "the record that starts here is longer than "
              + (options.maxRecordBytes() >> 20)
              + " MB; "
              + (options.dialect().quote().isEmpty()
                  ? "check how its lines end"
                  : "look for a quote that is never closed")
              + ", or raise maxRecordMegabytes");
    }
    return (int) Math.min(2L * size, options.maxRecordBytes() + 1L);
  }

  /** Holds at least this many bytes afterwards, if the input has them. */
  private void fill(int size) throws IOException {
    int held = filled - start;
    if (drained || held >= size) {
      return;
    }
    byte[] larger = new byte[size + size / SPARE_SHARE + RecordScanner.PADDING];
    System.arraycopy(data, start, larger, 0, held);
    data = larger;
    start = 0;
    filled = held + in.readNBytes(data, held, (int) Math.min(size - held, limit - bytesRead));
    bytesRead += filled - held;
    drained = filled < size;
  }

  /** Where the last lines that are not blank start: the footer, if the input ends here. */
  private int beforeFooter(Syntax syntax) {
    int at = filled;
    int left = limit == Long.MAX_VALUE ? options.footerLines() : 0;
    while (left > 0 && at > start) {
      int line = lineStart(syntax, at - 1);
      int text = syntax.usualLineEnds ? at : Math.max(line, at - syntax.lineSeparator.length);
      left -= syntax.isBlank(data, line, at == filled && !endsLine(syntax, at) ? at : text) ? 0 : 1;
      at = line;
    }
    return at;
  }

  /** The last position up to this one at which a line starts. */
  private int lineStart(Syntax syntax, int position) {
    int at = position;
    while (at > start && !endsLine(syntax, at)) {
      at--;
    }
    return at;
  }

  private boolean endsLine(Syntax syntax, int position) {
    int length = syntax.usualLineEnds ? 1 : syntax.lineSeparator.length;
    return position - length >= start
        && syntax.lineEndAt(data, position - length, filled) == length;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
