package io.millrace.components.formats.fields;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.api.JobException;
import io.millrace.api.Planner;
import io.millrace.api.Rejects;
import io.millrace.api.Sink;
import io.millrace.api.data.Batch;
import io.millrace.api.data.ValueException;
import io.millrace.api.spread.Shareable;
import io.millrace.support.delimited.read.DecodedText;
import io.millrace.support.delimited.value.TextBuffer;
import io.millrace.support.delimited.write.TextEncoding;
import io.millrace.support.storage.Gzip;
import io.millrace.support.storage.InputFile;
import io.millrace.support.storage.Storage;
import io.millrace.support.storage.TextTarget;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/**
 * Writes a text file in any format. Text, encoding and compression are made on the many threads.
 */
public final class TextFileWriter implements Shareable.Whole<TextFileWriter.Piece> {
  private static final int LARGEST_POOLED = 2 << 20;

  private final Options options;
  private final TextFormat format;
  private final TextTarget target;
  private final TextEncoding encoding;
  private final boolean compressed;
  private final Queue<TextBuffer> pool = new ConcurrentLinkedQueue<>();
  private boolean hasRows;

  /** Where and how to write. */
  public record Options(
      String path, Charset encoding, boolean append, boolean skipIfEmpty, boolean gzip) {
    /** A path that ends in .gz is compressed. */
    public Options(String path, Charset encoding, boolean append, boolean skipIfEmpty) {
      this(path, encoding, append, skipIfEmpty, Gzip.isNamed(path));
    }
  }

  /** A batch; and unless the format is serial, its text, plain and as it is stored. */
  public record Piece(Batch batch, TextBuffer plain, TextBuffer stored) {}

  TextFileWriter(Options options, TextFormat format, TextTarget target) {
    this.options = options;
    this.format = format;
    this.target = target;
    encoding = new TextEncoding(options.encoding);
    compressed = options.gzip;
  }

  public static void plan(String path, Charset encoding, Planner planner) {
    Storage.plan(path, planner);
    if (planner.isKnown("encoding") && !encoding.canEncode()) {
      planner.problem(encoding + " can be read but not written", "encoding");
    }
  }

  /** Returns what spells a task's rows for {@link #receive}. */
  static Sink.BatchWriter part(Options options, TextFormat format, Shareable.Handover driver) {
    TextEncoding encoding = new TextEncoding(options.encoding);
    TextBuffer text = new TextBuffer();
    return (batch, rejects) -> {
      text.setSize(0);
      spell(format, options.encoding.equals(UTF_8) ? null : encoding, batch, text, rejects);
      if (text.size() > 0) {
        driver.send((options.gzip ? Gzip.compress(text) : text).bytes());
      }
    };
  }

  @Override
  public Shareable.Answer share(Shareable.Tasks where) {
    return format.isSerial() || (compressed && format.separatorLength() > 0)
        ? new Shareable.Declined("a row's text depends on the rows before it")
        : Shareable.Shared.ENCODING;
  }

  @Override
  public void receive(ByteBuffer stored) throws IOException {
    if (!target.hasBegun()) {
      start();
    }
    target.put(stored.position(stored.position() + skipped()));
    hasRows = true;
  }

  /** How many bytes the next row must do without. */
  private int skipped() {
    return hasRows ? 0 : encoding.encode(" ".repeat(format.separatorLength())).size();
  }

  @Override
  public void begin() throws IOException {
    if (!options.skipIfEmpty) {
      start();
    }
  }

  private void start() throws IOException {
    TextTarget.Found found =
        target.begin(
            List.of(format.getClass(), format.lineEnd(), options.encoding, compressed), compressed);
    InputFile content = found.content();
    put(
        content == null
            ? (encoding.needsMark() ? "\uFEFF" : "") + format.head()
            : found.fits() ? "" : after(content));
  }

  /** What ends the last line of a file, if that is open. */
  private String after(InputFile content) throws IOException {
    DecodedText text = DecodedText.of(content.open(), options.encoding);
    byte[] lineEnd = format.lineEnd().getBytes(UTF_8);
    int last = -1;
    try (InputStream in = text.utf8()) {
      if (content.isCompressed() != compressed || !encoding.isLike(text.encoding())) {
        throw new JobException(
            "cannot append to " + options.path + ": it has another encoding or compression");
      }
      byte[] buffer = new byte[1 << 16];
      for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
        last = count > 0 ? buffer[count - 1] : last;
      }
    }
    return last == -1 || lineEnd.length == 0 || last == '\n' || last == lineEnd[lineEnd.length - 1]
        ? ""
        : format.lineEnd();
  }

  @Override
  public Piece encode(Batch batch, Rejects rejects) {
    TextBuffer pooled = pool.poll();
    TextBuffer text = pooled == null ? new TextBuffer(1 << 12) : pooled;
    return format.isSerial() ? new Piece(batch, text, text) : spell(batch, text, rejects);
  }

  private Piece spell(Batch batch, TextBuffer text, Rejects rejects) {
    spell(format, options.encoding.equals(UTF_8) ? null : encoding, batch, text, rejects);
    return new Piece(batch, text, compressed ? Gzip.compress(text) : text);
  }

  /** Appends rows, in an encoding if that is not UTF-8. */
  private static void spell(
      TextFormat format,
      @Nullable TextEncoding encoding,
      Batch batch,
      TextBuffer text,
      Rejects rejects) {
    TextFormat.RowEncoder rows = format.encoder(batch);
    for (int row = 0; row < batch.size(); row++) {
      int start = text.size();
      try {
        rows.write(row, text);
        if (encoding != null) {
          TextBuffer encoded =
              encoding.encode(new String(text.array(), start, text.size() - start, UTF_8));
          text.setSize(start);
          text.append(encoded.array(), 0, encoded.size());
        }
      } catch (ValueException e) {
        text.setSize(start);
        rejects.reject(batch, row, e.code(), e.getMessage());
      }
    }
  }

  @Override
  public void write(Piece given, Rejects rejects) throws IOException {
    Piece piece = format.isSerial() ? spell(given.batch, given.plain, rejects) : given;
    if (piece.plain.size() > 0) {
      if (!target.hasBegun()) {
        start();
      }
      int skipped = skipped();
      if (skipped > 0) {
        TextBuffer rest = new TextBuffer();
        rest.append(piece.plain.array(), skipped, piece.plain.size() - skipped);
        target.put((compressed ? Gzip.compress(rest) : rest).bytes());
      } else {
        target.put(piece.stored.bytes());
      }
      hasRows = true;
    }
    if (piece.plain.array().length <= LARGEST_POOLED) {
      piece.plain.setSize(0);
      pool.add(piece.plain);
    }
  }

  private void put(String text) throws IOException {
    try {
      TextBuffer encoded = encoding.encode(text);
      target.put((compressed ? Gzip.compress(encoded) : encoded).bytes());
    } catch (ValueException e) {
      throw new JobException("cannot write " + options.path + ": " + e.getMessage(), e);
    }
  }

  @Override
  public void end(Rejects rejects) throws IOException {
    if (target.hasBegun()) {
      put(format.tail());
    }
    target.end();
  }
}
