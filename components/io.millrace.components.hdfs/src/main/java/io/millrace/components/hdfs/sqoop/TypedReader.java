package io.millrace.components.hdfs.sqoop;

import io.millrace.api.JobException;
import io.millrace.api.Output;
import io.millrace.api.Source;
import io.millrace.api.Splits;
import io.millrace.api.data.Batch;
import io.millrace.api.data.Column;
import io.millrace.api.data.Kind;
import io.millrace.api.data.Schema;
import io.millrace.api.data.ValueException;
import io.millrace.api.data.Vector;
import io.millrace.api.data.VectorBuilder;
import io.millrace.support.storage.InputFile;
import io.millrace.support.storage.RowFormat;
import java.io.IOException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reads Avro or Parquet, whether dates are stored as such or as Sqoop's milliseconds. */
final class TypedReader implements Splits {
  private final Schema schema;
  private final ZoneId zone;
  private final Source.Rows rows;

  TypedReader(
      RowFormat format, List<InputFile> files, Schema schema, ZoneId zone, Consumer<String> notes)
      throws IOException {
    this.schema = schema;
    this.zone = zone;
    List<Column> unread;
    try (Source.Rows first = format.read(files.subList(0, 1), null)) {
      unread = new ArrayList<>(first.schema().columns());
    }
    List<Column> wanted = new ArrayList<>();
    for (Column column : schema.columns()) {
      Column stored = find(column, unread, files.get(0));
      unread.remove(stored);
      Kind kind = column.type().kind();
      boolean sqoops =
          stored.type().kind() == Kind.LONG
              ? kind.isTemporal()
              : stored.type().kind() == Kind.STRING && (kind == Kind.INSTANT || kind == Kind.BYTES);
      wanted.add(column.withSource(stored.name()).withType(sqoops ? stored.type() : column.type()));
    }
    if (!unread.isEmpty()) {
      notes.accept("does not read the files' " + String.join(", ", new Schema(unread).names()));
    }
    rows = format.read(files, new Schema(wanted));
  }

  private static Column find(Column column, List<Column> stored, InputFile file) {
    String name = column.sourceName();
    for (Predicate<String> fits :
        List.<Predicate<String>>of(
            StoredColumns.name(name)::equals,
            StoredColumns.name(name)::equalsIgnoreCase,
            name::equalsIgnoreCase)) {
      for (Column candidate : stored) {
        if (fits.test(candidate.name())) {
          return candidate;
        }
      }
    }
    throw new JobException(
        "%s has no column %s; list the others in --columns (in a job: schema)"
            .formatted(file.name(), name));
  }

  @Override
  public @Nullable Split next() throws Exception {
    Split split = rows.next();
    return split == null ? null : output -> split.read(new Restoring(output));
  }

  @Override
  public double progress() {
    return rows.progress();
  }

  @Override
  public void close() throws IOException {
    rows.close();
  }

  private boolean isSqoops(int index) {
    return !rows.schema().column(index).type().equals(schema.column(index).type());
  }

  private @Nullable Object restore(@Nullable Object value, int index) {
    try {
      return value != null && isSqoops(index)
          ? StoredColumns.restore(value, schema.column(index).type(), zone)
          : value;
    } catch (ValueException e) {
      throw new JobException(e.in(schema.column(index)).getMessage(), e);
    }
  }

  private Vector restore(Batch batch, int index) {
    Vector stored = batch.column(index);
    if (!isSqoops(index)) {
      return stored;
    }
    VectorBuilder values = VectorBuilder.of(schema.column(index).type(), batch.size());
    for (int row = 0; row < batch.size(); row++) {
      values.add(restore(stored.get(row), index));
    }
    return values.build();
  }

  private final class Restoring implements Output {
    private final Output output;

    Restoring(Output output) {
      this.output = output;
    }

    @Override
    public void emit(String name, Batch batch) {
      Vector[] columns = new Vector[schema.size()];
      Arrays.setAll(columns, index -> restore(batch, index));
      output.emit(name, Batch.of(schema, batch.size(), columns));
    }

    @Override
    public boolean isLinked(String name) {
      return output.isLinked(name);
    }

    @Override
    public void reject(Batch batch, int row, String code, String message) {
      output.reject(batch, row, code, message);
    }

    @Override
    public void rejectRecord(
        @Nullable Object[] values,
        String code,
        String message,
        String record,
        String source,
        long line) {
      @Nullable Object[] restored = new Object[values.length];
      for (int index = 0; index < values.length; index++) {
        restored[index] = restore(values[index], index);
      }
      output.rejectRecord(restored, code, message, record, source, line);
    }
  }
}
