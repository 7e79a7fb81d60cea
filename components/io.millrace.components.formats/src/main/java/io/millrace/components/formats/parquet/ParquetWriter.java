package io.millrace.components.formats.parquet;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.millrace.api.Rejects;
import io.millrace.api.Sink;
import io.millrace.api.data.Batch;
import io.millrace.api.data.BatchBuilder;
import io.millrace.api.data.Column;
import io.millrace.api.data.Schema;
import io.millrace.components.formats.binary.Codec;
import io.millrace.support.storage.OutputFile;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TypeDefinedOrder;
import org.apache.parquet.format.Util;

/** Writes one Parquet file. Each batch becomes a page of each column, on the thread that has it. */
final class ParquetWriter implements Sink.Writer<ParquetWriter.Piece> {
  /** Smaller batches are gathered first, since each page has a header. */
  private static final int FEWEST_ROWS = 512;

  private static final int FEWEST_BYTES = 128 << 10;

  private final long mostBytes = Math.min(128 << 20, Runtime.getRuntime().maxMemory() / 8);
  private final FileOutputParquet.Settings settings;
  private final OutputFile file;
  private final List<PageEncoder> encoders = new ArrayList<>();
  private final List<ChunkWriter> chunks = new ArrayList<>();
  private final List<RowGroup> groups = new ArrayList<>();
  private final BatchBuilder gathered;
  private OutputStream out = OutputStream.nullOutputStream();
  private long position;
  private long groupRows;

  /** A batch with its pages, or with none if it is small. */
  record Piece(Batch batch, List<PageEncoder.Draft> pages) {}

  ParquetWriter(FileOutputParquet.Settings settings, Schema schema, OutputFile file) {
    this.settings = settings;
    this.file = file;
    Codec codec = Codec.valueOf(settings.compression().name());
    for (Column column : schema.columns()) {
      SchemaElement element = ParquetTypes.element(column, settings.timeUnit());
      encoders.add(new PageEncoder(element, settings.timeUnit(), codec));
      chunks.add(new ChunkWriter(encoders.get(encoders.size() - 1)));
    }
    gathered = new BatchBuilder(schema);
  }

  @Override
  public void begin() throws IOException {
    out = new BufferedOutputStream(file.begin(false), 1 << 18);
    out.write(ParquetFile.MAGIC.getBytes(US_ASCII));
    position = ParquetFile.MAGIC.length();
  }

  @Override
  public Piece encode(Batch batch, Rejects rejects) throws IOException {
    Batch good = settings.timeUnit().screen(batch, rejects);
    boolean small = good.size() < FEWEST_ROWS && good.bytes() < FEWEST_BYTES;
    return new Piece(good, small ? List.of() : pages(good));
  }

  private List<PageEncoder.Draft> pages(Batch batch) throws IOException {
    List<PageEncoder.Draft> pages = new ArrayList<>();
    for (int index = 0; index < encoders.size(); index++) {
      pages.add(encoders.get(index).encode(batch.column(index)));
    }
    return pages;
  }

  @Override
  public void write(Piece piece, Rejects rejects) throws IOException {
    if (piece.pages.isEmpty()) {
      gathered.addAll(piece.batch);
      if (gathered.size() >= Math.min(Batch.TARGET_ROWS, settings.rowGroupRows())
          || gathered.bytes() >= Batch.TARGET_BYTES) {
        addGathered();
      }
    } else {
      addGathered();
      add(piece.pages, piece.batch.size());
    }
  }

  private void addGathered() throws IOException {
    if (gathered.size() > 0) {
      Batch batch = gathered.build();
      add(pages(batch), batch.size());
    }
  }

  private void add(List<PageEncoder.Draft> pages, int rows) throws IOException {
    long bytes = 0;
    for (int index = 0; index < chunks.size(); index++) {
      chunks.get(index).add(pages.get(index));
      bytes += chunks.get(index).bytes();
    }
    groupRows += rows;
    if (groupRows >= settings.rowGroupRows() || bytes >= mostBytes) {
      endGroup();
    }
  }

  private void endGroup() throws IOException {
    CompressionCodec codec =
        settings.compression() == FileOutputParquet.Compression.NONE
            ? CompressionCodec.UNCOMPRESSED
            : CompressionCodec.valueOf(settings.compression().name());
    List<ColumnChunk> columns = new ArrayList<>();
    long start = position;
    long plain = 0;
    for (int index = 0; index < chunks.size(); index++) {
      ColumnChunk chunk = chunks.get(index).write(out, position, groupRows, codec);
      columns.add(chunk);
      position += chunk.getMeta_data().getTotal_compressed_size();
      plain += chunk.getMeta_data().getTotal_uncompressed_size();
      chunks.set(index, new ChunkWriter(encoders.get(index)));
    }
    groups.add(
        new RowGroup(columns, plain, groupRows)
            .setFile_offset(start)
            .setTotal_compressed_size(position - start));
    groupRows = 0;
  }

  @Override
  public void end(Rejects rejects) throws IOException {
    addGathered();
    if (groupRows > 0) {
      endGroup();
    }
    List<SchemaElement> elements = new ArrayList<>();
    elements.add(new SchemaElement("schema").setNum_children(encoders.size()));
    encoders.forEach(encoder -> elements.add(encoder.element()));
    long rows = groups.stream().mapToLong(RowGroup::getNum_rows).sum();
    ByteArrayOutputStream footer = new ByteArrayOutputStream();
    Util.writeFileMetaData(
        new FileMetaData(1, elements, rows, groups)
            .setCreated_by("millrace version 1.0.0")
            .setColumn_orders(
                Collections.nCopies(
                    encoders.size(), ColumnOrder.TYPE_ORDER(new TypeDefinedOrder()))),
        footer);
    footer.writeTo(out);
    out.write(
        ByteBuffer.allocate(Long.BYTES)
            .order(ByteOrder.LITTLE_ENDIAN)
            .putInt(footer.size())
            .put(ParquetFile.MAGIC.getBytes(US_ASCII))
            .array());
    out.flush();
  }
}
