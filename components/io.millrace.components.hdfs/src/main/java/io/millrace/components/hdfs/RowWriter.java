package io.millrace.components.hdfs;

import static java.util.Objects.requireNonNullElse;

import io.millrace.api.JobException;
import io.millrace.api.Rejects;
import io.millrace.api.RunContext;
import io.millrace.api.Sink;
import io.millrace.api.SinkContext;
import io.millrace.api.data.Batch;
import io.millrace.support.delimited.value.TextBuffer;
import io.millrace.support.delimited.write.DelimitedEncoder;
import io.millrace.support.hadoop.Location;
import io.millrace.support.hadoop.files.Codecs;
import io.millrace.support.hadoop.files.Compression;
import io.millrace.support.hadoop.files.StagedFiles;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.time.format.DateTimeFormatter;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Writes HdfsOutput's file. Text is made on the many threads, and so is gzip. */
final class RowWriter implements Sink.Writer<TextBuffer> {
  private static final DateTimeFormatter STAMP = DateTimeFormatter.ofPattern("yyyyMMddHHmmssSSS");
  private static final int LARGEST_POOLED = 2 << 20;

  private final HdfsOutput.Settings settings;
  private final DelimitedEncoder encoder;
  private final OutputStream out;

  /** Gzip is slow, and every reader of it takes members that follow one another. */
  private final boolean compressesPieces;

  /** Buffers that have been written; never more than were in flight at once. */
  private final Queue<TextBuffer> pool = new ConcurrentLinkedQueue<>();

  private boolean empty = true;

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
    compressesPieces = settings.compression() == Compression.GZIP;
    out =
        new Packing(compressesPieces ? Compression.NONE : settings.compression(), settings)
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

  @Override
  public void begin() throws IOException {
    if (settings.header()) {
      TextBuffer text = new TextBuffer();
      encoder.header(text);
      put(stored(text));
    }
  }

  @Override
  public TextBuffer encode(Batch batch, Rejects rejects) throws IOException {
    TextBuffer text = buffer();
    encoder.encode(batch, text, rejects);
    return stored(text);
  }

  private TextBuffer stored(TextBuffer text) throws IOException {
    if (!compressesPieces) {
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

  private TextBuffer buffer() {
    TextBuffer pooled = pool.poll();
    return pooled == null ? new TextBuffer() : pooled;
  }

  @Override
  public void write(TextBuffer piece, Rejects rejects) throws IOException {
    put(piece);
  }

  private void put(TextBuffer piece) throws IOException {
    piece.writeTo(out);
    empty = false;
    if (piece.array().length <= LARGEST_POOLED) {
      piece.setSize(0);
      pool.add(piece);
    }
  }

  @Override
  public void end(Rejects rejects) throws IOException {
    if (empty) {
      // No bytes at all are not a gzip file.
      put(stored(new TextBuffer()));
    }
    out.close();
  }
}
