package io.millrace.support.delimited.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.api.Output;
import io.millrace.api.data.Batch;
import io.millrace.support.delimited.value.BatchParser;
import io.millrace.support.delimited.value.FieldTable;
import io.millrace.support.delimited.value.ParsedColumn;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/** Makes the batches and rejects of one chunk, on one thread. */
final class ChunkParser {
  static final String WRONG_FIELD_COUNT = "WRONG_FIELD_COUNT";
  static final String BAD_QUOTE = "BAD_QUOTE";

  /** Bounds the index of a batch, which for wide rows of nulls is far larger than their text. */
  private static final int MOST_FIELDS = 1 << 16;

  private static final int FEWEST_ROWS = 16;

  private final InputRows input;
  private final Layout layout;
  private final Chunk chunk;
  private final int end;
  private final Output output;
  private final RecordScanner scanner;
  private final List<Reject> rejects = new ArrayList<>();

  /** For each row of the batch, where its record starts. */
  private int[] starts = {};

  private @Nullable RecordScanner rescanner;

  private record Reject(int start, List<@Nullable Object> values, String code, String message) {}

  /** Reads the records up to {@code end}, which is short of the chunk's only under a limit. */
  ChunkParser(InputRows input, Chunk chunk, int end, Output output) {
    this.end = end;
    this.input = input;
    this.chunk = chunk;
    this.output = output;
    layout = input.layout();
    scanner = new RecordScanner(layout.syntax(), chunk.data, chunk.start, end, chunk.spare);
  }

  void run() throws IOException {
    chunk.checkEncoding(end);
    int width = layout.width();
    int mostRows = Math.max(FEWEST_ROWS, Math.min(Batch.TARGET_ROWS, MOST_FIELDS / width));
    starts = new int[Math.min(mostRows, (end - chunk.start) / width + 1)];
    int[] cells = input.cells().take(2 * width * starts.length);
    while (scanner.hasNext()) {
      int batchStart = scanner.position();
      int linesBefore = scanner.lines();
      int rows = scanRows(cells);
      if (!scanner.hasNext()) {
        input.origin().counted(chunk, scanner.lines());
      }
      Batch batch = parse(new FieldTable(scanner.data(), cells, width, rows));
      if (!rejects.isEmpty()) {
        report(batchStart, chunk.lineAt(chunk.start) + linesBefore);
      }
      if (batch.size() > 0) {
        output.emit(batch);
      }
    }
    input.cells().giveBack(cells);
  }

  private int scanRows(int[] cells) {
    int width = layout.width();
    int rows = 0;
    while ((rows = scanner.scanPlain(cells, width, starts, rows)) < starts.length
        && scanner.hasNext()) {
      int cell = 2 * width * rows;
      starts[rows] = scanner.position();
      int count = scanner.scan(cells, cell, cell + 2 * width);
      if ((count == width && scanner.flaw() == RecordScanner.Flaw.NONE)
          || admit(starts[rows], count, cells, cell)) {
        rows++;
      } else if (rejects.size() >= starts.length) {
        break;
      }
    }
    return rows;
  }

  /** Decides on a record that has flawed quotes or another number of fields than it should. */
  private boolean admit(int start, int count, int[] cells, int firstCell) {
    chunk.checkQuotes(scanner);
    if (scanner.flaw() != RecordScanner.Flaw.NONE) {
      refuse(
          start,
          BAD_QUOTE,
          "text follows a field's closing quote; double a quote inside a field, or set escape");
    } else if (layout.isEmptyLine(scanner, start, count)) {
      return false;
    } else if (input.options().ragged()) {
      for (int field = count; field < layout.width(); field++) {
        cells[firstCell + 2 * field] = start;
        cells[firstCell + 2 * field + 1] = FieldTable.NULL;
      }
      return true;
    } else {
      refuse(
          start,
          WRONG_FIELD_COUNT,
          "the record has "
              + count
              + (count == 1 ? " field" : " fields")
              + ", not "
              + layout.width());
    }
    return false;
  }

  private void refuse(int start, String code, String message) {
    rejects.add(new Reject(start, Arrays.asList(new Object[input.schema().size()]), code, message));
  }

  private Batch parse(FieldTable table) throws IOException {
    ParsedColumn[] columns = new ParsedColumn[input.schema().size()];
    IntToLongFunction lineOfRow = row -> chunk.lineAt(starts[row]);
    for (int index = 0; index < columns.length; index++) {
      int field = layout.fields().get(index);
      columns[index] = input.formats().get(index).parse(table, field, input.survey(), lineOfRow);
    }
    return BatchParser.assemble(
        input.schema(),
        table.rows(),
        columns,
        (row, values, fault) -> {
          if (isAllSeparators(table, row)) {
            input.notes().accept("lines of nothing but separators are passed over");
          } else {
            rejects.add(
                new Reject(starts[row], Arrays.asList(values), fault.code(), fault.getMessage()));
          }
        });
  }

  /** Spreadsheets save an empty row so. Where nulls are allowed throughout, it is a row. */
  private boolean isAllSeparators(FieldTable table, int row) {
    for (int field = 0; field < table.width(); field++) {
      if (table.length(row, field) > 0) {
        return false;
      }
    }
    return table.width() > 1 && layout.syntax().nullText.length == 0;
  }

  private void report(int batchStart, long firstLine) {
    rejects.sort(Comparator.comparingInt(Reject::start));
    int counted = batchStart;
    long line = firstLine;
    for (Reject reject : rejects) {
      line += layout.syntax().countLines(chunk.data, counted, reject.start);
      counted = reject.start;
      output.rejectRecord(
          reject.values.toArray(),
          reject.code,
          reject.message,
          recordAt(reject.start),
          input.origin().name(),
          line);
    }
    rejects.clear();
  }

  private String recordAt(int start) {
    if (rescanner == null) {
      rescanner = new RecordScanner(layout.syntax(), chunk.data, chunk.start, chunk.end);
    }
    rescanner.seek(start);
    rescanner.skip();
    int stop = layout.textEnd(chunk.data, start, rescanner.position());
    return new String(chunk.data, start, stop - start, UTF_8);
  }
}
