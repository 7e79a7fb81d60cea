package io.millrace.components.hdfs;

import static java.util.Objects.requireNonNullElse;

import io.millrace.api.JobException;
import io.millrace.api.Rejects;
import io.millrace.api.RunContext;
import io.millrace.api.Sink;
import io.millrace.api.SinkContext;
import io.millrace.api.data.Batch;
import io.millrace.api.data.Schema;
import io.millrace.api.spread.Shareable;
import io.millrace.support.delimited.value.TextBuffer;
import io.millrace.support.delimited.write.DelimitedEncoder;
import io.millrace.support.hadoop.Location;
import io.millrace.support.hadoop.files.Compression;
import io.millrace.support.hadoop.files.StagedFiles;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.time.format.DateTimeFormatter;

/** Writes HdfsOutput's file. Text is made on the many threads, and so is gzip. */
final class RowWriter implements Shareable.Whole<TextBuffer> {
  private static final DateTimeFormatter STAMP = DateTimeFormatter.ofPattern("yyyyMMddHHmmssSSS");

  private final HdfsOutput.Settings settings;
  private final DelimitedEncoder encoder;
  private final OutputStream out;
  private final TextPieces pieces;

  RowWriter(HdfsOutput.Settings settings, SinkContext context) throws Exception {
    this.settings = settings;
    encoder = new DelimitedEncoder(context.input(), settings.dialect());
    Location directory = Places.onCluster(settings.outputDirectory(), settings.cluster(), context);
    String name = fileName(settings, context);
    Location file = directory.child(name);
    StagedFiles staged =
        context.transaction(
            file.path(), StagedFiles.class, () -> new StagedFiles(directory, context::note));
    if (!settings.appendMode()) {
      staged.requireEmpty();
    }
    pieces = new TextPieces(settings.compression());
    out =
        new Packing(pieces.ofStream(), settings)
            .pack(staged.create(name, settings.duplicateFileOpType(), settings.writeToTempFile()));
    context.afterCommit(
        () ->
            context.note(
                staged.skipped() == 0
                    ? "wrote " + file
                    : "kept "
                        + file
                        + ", which has the same size; this run's rows were not written"));
  }

  private static String fileName(HdfsOutput.Settings settings, RunContext context) {
    String stamped =
        context.jobName()
            + "-"
            + context.componentId()
            + "-"
            + STAMP.format(context.now())
            + ".csv";
    String name = settings.prefixed(requireNonNullElse(settings.fileName(), stamped));
    String ending = settings.compression().ending();
    if (ending.isEmpty() && Compression.ofFile(name) != Compression.NONE) {
      throw new JobException(
          "Hadoop would take "
              + name
              + " for a compressed file; set compression, or change fileName");
    }
    return name.endsWith(ending) ? name : name + ending;
  }

  /** Returns what encodes a task's rows for {@link #receive}. */
  static Sink.BatchWriter part(
      HdfsOutput.Settings settings, Schema input, Shareable.Handover driver) {
    DelimitedEncoder encoder = new DelimitedEncoder(input, settings.dialect());
    TextPieces pieces = new TextPieces(settings.compression());
    TextBuffer text = new TextBuffer();
    return (batch, rejects) -> {
      text.setSize(0);
      encoder.encode(batch, text, rejects);
      driver.send(pieces.pack(text).bytes());
    };
  }

  @Override
  public Shareable.Answer share(Shareable.Tasks where) {
    return Shareable.Shared.ENCODING;
  }

  @Override
  public void receive(ByteBuffer packed) throws IOException {
    TextBuffer piece = pieces.take();
    piece.append(packed.array(), packed.arrayOffset() + packed.position(), packed.remaining());
    pieces.write(piece, out);
  }

  @Override
  public void begin() throws IOException {
    if (settings.header()) {
      TextBuffer text = new TextBuffer();
      encoder.header(text);
      pieces.write(pieces.pack(text), out);
    }
  }

  @Override
  public TextBuffer encode(Batch batch, Rejects rejects) throws IOException {
    TextBuffer text = pieces.take();
    encoder.encode(batch, text, rejects);
    return pieces.pack(text);
  }

  @Override
  public void write(TextBuffer piece, Rejects rejects) throws IOException {
    pieces.write(piece, out);
  }

  @Override
  public void end(Rejects rejects) throws IOException {
    pieces.close(out);
  }
}
