package io.millrace.components.file.delimited;

import io.millrace.api.JobException;
import io.millrace.api.Rejects;
import io.millrace.api.Sink;
import io.millrace.api.data.Batch;
import io.millrace.api.data.Schema;
import io.millrace.api.data.ValueException;
import io.millrace.api.spread.Shareable;
import io.millrace.components.file.delimited.FileOutputDelimited.Settings;
import io.millrace.support.delimited.value.TextBuffer;
import io.millrace.support.delimited.write.DelimitedEncoder;
import io.millrace.support.delimited.write.TextEncoding;
import io.millrace.support.storage.Gzip;
import io.millrace.support.storage.InputFile;
import io.millrace.support.storage.TextTarget;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Writes one sink's rows. Text, encoding and compression are all made on the many threads. */
final class DelimitedFileWriter implements Shareable.Whole<DelimitedFileWriter.Piece> {

  private static final int LARGEST_POOLED = 2 << 20;

  private final Settings settings;
  private final TextTarget target;
  private final DelimitedEncoder encoder;
  private final TextEncoding encoding;
  private final boolean compressed;

  /** Buffers that have been written; never more than were in flight at once. */
  private final Queue<TextBuffer> pool = new ConcurrentLinkedQueue<>();

  private volatile int lastSize = 1024;

  /** Text in the file's encoding, and the same compressed if the file is. */
  record Piece(TextBuffer plain, TextBuffer stored) {}

  DelimitedFileWriter(Settings settings, Schema input, TextTarget target) {
    this.settings = settings;
    this.target = target;
    encoder = new DelimitedEncoder(input, settings.dialect(), settings.style());
    encoding = new TextEncoding(settings.encoding());
    compressed = settings.gzip();
  }

  /** Returns what encodes a task's rows for {@link #receive}. */
  static Sink.BatchWriter part(Settings settings, Schema input, Shareable.Handover driver) {
    DelimitedEncoder encoder = new DelimitedEncoder(input, settings.dialect(), settings.style());
    TextEncoding encoding = new TextEncoding(settings.encoding());
    TextBuffer buffer = new TextBuffer();
    return (batch, rejects) -> {
      buffer.setSize(0);
      TextBuffer text = encoding.encode(encoder, batch, buffer, rejects);
      if (text.size() > 0) {
        driver.send((settings.gzip() ? Gzip.compress(text) : text).bytes());
      }
    };
  }

  @Override
  public Shareable.Answer share(Shareable.Tasks where) {
    return Shareable.Shared.ENCODING;
  }

  @Override
  public void begin() throws IOException {
    if (!settings.skipIfEmpty()) {
      start();
    }
  }

  private void start() throws IOException {
    Preamble preamble = new Preamble(settings, encoder, encoding);
    TextBuffer text;
    try {
      TextTarget.Found found = target.begin(preamble.format(), compressed);
      InputFile content = found.content();
      text =
          content == null
              ? preamble.ofNewFile()
              : found.fits() ? new TextBuffer() : preamble.after(content);
    } catch (ValueException e) {
      throw new JobException(
          "cannot write the header of " + settings.path() + ": " + e.getMessage(), e);
    }
    target.put(piece(text).stored.bytes());
  }

  @Override
  public Piece encode(Batch batch, Rejects rejects) {
    TextBuffer text = pool.poll();
    if (text == null) {
      text = new TextBuffer(lastSize + lastSize / 8);
    }
    TextBuffer encoded = encoding.encode(encoder, batch, text, rejects);
    lastSize = Math.min(LARGEST_POOLED, encoded.size());
    return piece(encoded);
  }

  private Piece piece(TextBuffer plain) {
    return new Piece(plain, compressed ? Gzip.compress(plain) : plain);
  }

  @Override
  public void write(Piece piece, Rejects rejects) throws IOException {
    if (piece.plain.size() > 0) {
      receive(piece.stored.bytes());
    }
    if (piece.plain.array().length <= LARGEST_POOLED) {
      piece.plain.setSize(0);
      pool.add(piece.plain);
    }
  }

  @Override
  public void receive(ByteBuffer stored) throws IOException {
    if (!target.hasBegun()) {
      start();
    }
    target.put(stored);
  }

  @Override
  public void end(Rejects rejects) throws IOException {
    target.end();
  }
}
