package io.millrace.support.delimited.read;

import static java.util.Objects.requireNonNullElse;

import io.millrace.support.delimited.value.FieldTable;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads an input in order, ahead of the threads that make its rows, but only as far as it takes to
 * settle the formats they ask for. That is usually the first record. Only if the first chunk does
 * not do is the input opened again.
 */
final class FormatSurvey implements ColumnFormat.Survey, Closeable {
  /** Opens the input again at its first row. */
  interface Reopener {
    OpenInput open() throws IOException;
  }

  private final List<ColumnFormat> formats;
  private final Layout layout;
  private final boolean ragged;
  private final int[] cells;

  private @Nullable Reopener reopener;
  private @Nullable OpenInput again;
  private Chunk chunk;
  private RecordScanner scanner;

  /**
   * Starts at the input's first chunk.
   *
   * @param reopener null if that chunk is all there is to see
   */
  FormatSurvey(
      List<ColumnFormat> formats,
      Layout layout,
      boolean ragged,
      Chunk first,
      @Nullable Reopener reopener) {
    this.formats = formats;
    this.layout = layout;
    this.ragged = ragged;
    this.reopener = reopener;
    cells = new int[2 * layout.width()];
    chunk = first;
    scanner = new RecordScanner(layout.syntax(), first.data, first.start, first.end);
  }

  @Override
  public synchronized void settle(ColumnFormat format) throws IOException {
    while (format.isOpen()) {
      if (scanner.hasNext()) {
        observeRecord();
      } else if (!nextChunk()) {
        for (ColumnFormat each : formats) {
          each.conclude();
        }
        close();
      }
    }
  }

  private void observeRecord() {
    long line = chunk.lineAt(chunk.start) + scanner.lines();
    int count = scanner.scan(cells, 0, cells.length);
    chunk.checkQuotes(scanner);
    if (scanner.flaw() != RecordScanner.Flaw.NONE || (count != layout.width() && !ragged)) {
      return;
    }
    FieldTable record = new FieldTable(scanner.data(), cells, layout.width(), 1);
    for (int index = 0; index < formats.size(); index++) {
      int field = layout.fields().get(index);
      if (field < count && formats.get(index).isOpen()) {
        formats.get(index).observe(record, 0, field, line);
      }
    }
  }

  private boolean nextChunk() throws IOException {
    if (reopener != null) {
      again = reopener.open();
      reopener = null;
      // Chunks are cut the same way each time, and the first one has been seen.
      chunk = requireNonNullElse(again.next(), chunk);
    }
    if (again == null) {
      return false;
    }
    again.chunker().origin().counted(chunk, scanner.lines());
    Chunk next = again.next();
    if (next == null) {
      return false;
    }
    chunk = next;
    scanner = new RecordScanner(layout.syntax(), next.data, next.start, next.end, next.spare);
    return true;
  }

  @Override
  public synchronized void close() throws IOException {
    if (again != null) {
      again.close();
      again = null;
    }
  }
}
