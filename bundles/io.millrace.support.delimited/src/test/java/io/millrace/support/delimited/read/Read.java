package io.millrace.support.delimited.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.api.Output;
import io.millrace.api.Splits;
import io.millrace.api.data.Batch;
import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.support.delimited.Dialect;
import io.millrace.support.delimited.read.ReadOptions.EmptyAs;
import io.millrace.support.delimited.read.ReadOptions.Header;
import io.millrace.support.delimited.value.NumberStyle;
import java.nio.charset.Charset;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Reads a text in a test, and holds what came of it. */
class Read implements Output {
  final List<List<Object>> rows = new ArrayList<>();
  final List<Reject> rejects = new ArrayList<>();
  final List<String> notes = new ArrayList<>();

  record Reject(long line, String code, String record, String message) {}

  /** The options of a reading, to be changed from their defaults. */
  static final class With {
    Dialect dialect = Dialect.CSV;
    boolean detect = true;
    Charset encoding = UTF_8;
    Header header = Header.NAMES;
    int skipLines;
    int footerLines;
    long limit = ReadOptions.NO_LIMIT;
    boolean trim;
    EmptyAs emptyAs = EmptyAs.AUTO;
    boolean ragged;
    String decimal;
    String thousands;
    int maxRecordBytes = 1 << 20;
    int chunkBytes = 1 << 16;

    void headless(Dialect headless) {
      dialect = headless;
      detect = false;
      header = Header.NONE;
    }

    ReadOptions options() {
      return new ReadOptions(
          dialect,
          detect,
          encoding,
          header,
          skipLines,
          footerLines,
          limit,
          trim,
          emptyAs,
          ragged,
          NumberStyle.choices(decimal, thousands),
          maxRecordBytes);
    }
  }

  /**
   * Columns such as {@code id:int!} (required) or {@code day:date@d/M/yyyy}; strings by default.
   */
  static Schema schema(String columns) {
    List<Column> list = new ArrayList<>();
    for (String column : columns.split(" ")) {
      String[] parts = column.replace("!", "").split("[:@]", 3);
      DataType type = parts.length > 1 ? DataType.parse(parts[1]) : DataType.STRING;
      list.add(
          new Column(
              parts[0],
              type,
              column.contains("!"),
              false,
              parts.length > 2 ? parts[2] : null,
              null));
    }
    return new Schema(list);
  }

  static Read of(String columns, String text) {
    return of(columns, text, with -> {});
  }

  static Read of(String columns, String text, Consumer<With> change) {
    return of(schema(columns), text.getBytes(UTF_8), change);
  }

  /** Reads the splits last to first, the worst that threads can do, and puts them back in order. */
  static Read of(Schema schema, byte[] bytes, Consumer<With> change) {
    With with = new With();
    change.accept(with);
    Read all = new Read();
    List<TextInput> inputs = List.of(TextInput.of("in.csv", bytes));
    try (DelimitedReader reader =
        new DelimitedReader(inputs, schema, with.options(), all.notes::add, with.chunkBytes)) {
      Deque<Splits.Split> splits = new ArrayDeque<>();
      for (Splits.Split split = reader.next(); split != null; split = reader.next()) {
        splits.push(split);
      }
      for (Splits.Split split : splits) {
        Read part = new Read();
        split.read(part);
        all.rows.addAll(0, part.rows);
        all.rejects.addAll(0, part.rejects);
      }
    } catch (RuntimeException e) {
      throw e;
    } catch (Exception e) {
      throw new AssertionError(e);
    }
    return all;
  }

  /** The rows as {@code 1|a; 2|null}. */
  String text() {
    return rows.stream()
        .map(row -> row.stream().map(String::valueOf).collect(Collectors.joining("|")))
        .collect(Collectors.joining("; "));
  }

  @Override
  public void emit(String output, Batch batch) {
    for (int row = 0; row < batch.size(); row++) {
      rows.add(Arrays.asList(batch.row(row)));
    }
  }

  @Override
  public boolean isLinked(String output) {
    return true;
  }

  @Override
  public void rejectRecord(
      Object[] values, String code, String message, String record, String source, long line) {
    rejects.add(new Reject(line, code, record, message));
  }

  @Override
  public void reject(Batch batch, int row, String code, String message) {
    throw new AssertionError("a source has no input");
  }
}
