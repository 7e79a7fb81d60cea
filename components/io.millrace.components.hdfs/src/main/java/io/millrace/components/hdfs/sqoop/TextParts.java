package io.millrace.components.hdfs.sqoop;

import io.millrace.api.Rejects;
import io.millrace.api.Sink;
import io.millrace.api.SinkContext;
import io.millrace.api.data.Batch;
import io.millrace.components.hdfs.TextPieces;
import io.millrace.support.delimited.value.TextBuffer;
import io.millrace.support.hadoop.files.Codecs;
import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/** Fills text files one after another. */
final class TextParts implements Sink.Writer<TextBuffer> {
  private static final long PART_BYTES = 128 << 20;

  private final int fewest;
  private final PartDirectory directory;
  private final TextEncoder encoder;
  private final TextPieces pieces;
  private @Nullable OutputStream out;
  private long filled;
  private int started;

  TextParts(SqoopOutput.Settings settings, SinkContext context, PartDirectory directory) {
    this.directory = directory;
    fewest = settings.parts();
    encoder = new TextEncoder(context.input(), settings, context.now().getZone());
    pieces = new TextPieces(settings.compression());
  }

  @Override
  public TextBuffer encode(Batch batch, Rejects rejects) throws IOException {
    TextBuffer text = pieces.take();
    encoder.encode(batch, text, rejects);
    return pieces.pack(text);
  }

  @Override
  public void write(TextBuffer piece, Rejects rejects) throws IOException {
    OutputStream file = out == null || (filled >= PART_BYTES && fewest > 1) ? next() : out;
    filled += piece.size();
    pieces.write(piece, file);
  }

  private OutputStream next() throws IOException {
    close();
    started++;
    filled = 0;
    out = Codecs.compress(pieces.ofStream(), directory.begin(false));
    return out;
  }

  private void close() throws IOException {
    if (out != null) {
      pieces.close(out);
    }
  }

  @Override
  public void end(Rejects rejects) throws IOException {
    while (started < fewest && !directory.isAppending()) {
      next();
    }
    close();
  }
}
