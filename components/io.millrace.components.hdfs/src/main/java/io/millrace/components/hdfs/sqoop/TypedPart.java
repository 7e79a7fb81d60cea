package io.millrace.components.hdfs.sqoop;

import io.millrace.api.JobException;
import io.millrace.api.Rejects;
import io.millrace.api.Sink;
import io.millrace.api.SinkContext;
import io.millrace.api.data.Batch;
import io.millrace.api.data.Schema;
import io.millrace.api.data.ValueException;
import io.millrace.api.data.Vector;
import io.millrace.api.data.VectorBuilder;
import io.millrace.support.storage.RowFormat;
import io.millrace.support.text.Names;
import java.time.ZoneId;
import java.util.BitSet;
import java.util.Optional;

/** Writes one Avro or Parquet file; any reader can split those, so there is no second. */
final class TypedPart<T> implements Sink.Writer<Optional<T>> {
  private final Schema stored;
  private final Sink.Writer<T> file;
  private final PartDirectory directory;
  private final ZoneId zone;
  private boolean begun;

  private TypedPart(Schema stored, Sink.Writer<T> file, PartDirectory directory, ZoneId zone) {
    this.stored = stored;
    this.file = file;
    this.directory = directory;
    this.zone = zone;
  }

  static TypedPart<?> open(
      SqoopOutput.Settings settings, SinkContext context, PartDirectory directory) {
    Schema stored = StoredColumns.of(context.input(), settings);
    Sink.Writer<?> file =
        RowFormat.named(Names.of(settings.format()))
            .write(stored, settings.compression().name(), directory);
    return new TypedPart<>(stored, file, directory, context.now().getZone());
  }

  @Override
  public Optional<T> encode(Batch batch, Rejects rejects) throws Exception {
    BitSet refused = new BitSet();
    Vector[] columns = new Vector[stored.size()];
    for (int index = 0; index < columns.length; index++) {
      boolean same = stored.column(index).type().equals(batch.schema().column(index).type());
      columns[index] = same ? batch.column(index) : convert(batch, index, refused, rejects);
    }
    Batch rows = Batch.of(stored, batch.size(), columns);
    if (!refused.isEmpty()) {
      refused.flip(0, batch.size());
      rows = rows.select(refused.stream().toArray(), refused.cardinality());
    }
    return rows.size() == 0 ? Optional.empty() : Optional.of(file.encode(rows, TypedPart::fail));
  }

  private Vector convert(Batch batch, int index, BitSet refused, Rejects rejects) {
    Vector values = batch.column(index);
    VectorBuilder converted = VectorBuilder.of(stored.column(index).type(), batch.size());
    for (int row = 0; row < batch.size(); row++) {
      Object value = refused.get(row) ? null : values.get(row);
      try {
        converted.add(
            value == null ? null : StoredColumns.store(value, stored.column(index).type(), zone));
      } catch (ValueException e) {
        converted.addNull();
        refused.set(row);
        rejects.reject(batch, row, e.code(), e.in(batch.schema().column(index)).getMessage());
      }
    }
    return converted.build();
  }

  /** The formats hold every value of the stored types. */
  private static void fail(Batch batch, int row, String code, String message) {
    throw new JobException(message);
  }

  private void start() throws Exception {
    if (!begun) {
      begun = true;
      file.begin();
    }
  }

  @Override
  public void write(Optional<T> piece, Rejects rejects) throws Exception {
    if (piece.isPresent()) {
      start();
      file.write(piece.get(), TypedPart::fail);
    }
  }

  @Override
  public void end(Rejects rejects) throws Exception {
    if (begun || !directory.isAppending()) {
      start();
      file.end(TypedPart::fail);
    }
  }
}
