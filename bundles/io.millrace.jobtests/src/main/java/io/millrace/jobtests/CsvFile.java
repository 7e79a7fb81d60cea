package io.millrace.jobtests;

import static java.util.Objects.requireNonNull;

import io.millrace.api.JobException;
import io.millrace.api.Output;
import io.millrace.api.Splits;
import io.millrace.api.data.Batch;
import io.millrace.api.data.BatchBuilder;
import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.runtime.state.Failures;
import io.millrace.support.delimited.Dialect;
import io.millrace.support.delimited.read.DelimitedReader;
import io.millrace.support.delimited.read.ReadOptions;
import io.millrace.support.delimited.read.TextInput;
import io.millrace.support.delimited.value.TextBuffer;
import io.millrace.support.delimited.write.DelimitedEncoder;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A test's rows in a file of their own, as FileInputDelimited and FileOutputDelimited have it. */
final class CsvFile {
  private CsvFile() {}

  /** Reads all rows, and throws a {@link JobException} for the first that is wrong. */
  static List<@Nullable Object[]> read(Path file, Schema schema) {
    String name = String.valueOf(file.getFileName());
    List<@Nullable Object[]> rows = new ArrayList<>();
    ReadOptions.Header header = ReadOptions.Header.NAMES;
    ReadOptions options = ReadOptions.of(Dialect.CSV, header).with(null, header);
    try (Splits splits =
        new DelimitedReader(
            List.of(TextInput.of(name, Files.readAllBytes(file))), schema, options, note -> {})) {
      for (Splits.Split split = splits.next(); split != null; split = splits.next()) {
        split.read(new Strict(rows));
      }
    } catch (NoSuchFileException e) {
      throw new JobException("there is no file " + file, e);
    } catch (Exception e) {
      throw new JobException(Failures.describe(e), e);
    }
    return rows;
  }

  static void write(Path file, List<String> columns, List<@Nullable Object[]> rows)
      throws IOException {
    Schema schema =
        new Schema(columns.stream().map(name -> Column.of(name, DataType.STRING)).toList());
    BatchBuilder texts = new BatchBuilder(schema);
    rows.forEach(row -> texts.addRow(Table.texts(row).toArray()));
    DelimitedEncoder encoder = new DelimitedEncoder(schema, Dialect.CSV);
    TextBuffer buffer = new TextBuffer();
    encoder.header(buffer);
    encoder.encode(texts.build(), buffer, new Strict(List.of()));
    Files.createDirectories(requireNonNull(file.getParent()));
    try (OutputStream out = Files.newOutputStream(file)) {
      buffer.writeTo(out);
    }
  }

  private record Strict(List<@Nullable Object[]> rows) implements Output {
    @Override
    public void emit(String output, Batch batch) {
      for (int row = 0; row < batch.size(); row++) {
        rows.add(batch.row(row));
      }
    }

    @Override
    public boolean isLinked(String output) {
      return true;
    }

    @Override
    public void reject(Batch batch, int row, String code, String message) {
      throw new JobException(message);
    }

    @Override
    public void rejectRecord(
        @Nullable Object[] values,
        String code,
        String message,
        String record,
        String source,
        long line) {
      throw new JobException(source + ":" + line + ": " + message);
    }
  }
}
