package io.millrace.components.hbase.write;

import io.millrace.support.hbase.HBaseTable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.client.Delete;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.Row;
import org.apache.hadoop.hbase.client.Table;

/**
 * Sends rows of different keys as puts and deletions, and sees that they show. Threads share one.
 */
final class Changes {
  /** Fewer rows are read back sooner than all regions are asked for later cells. */
  private static final int FEW_ROWS = 1000;

  private final HBaseTable table;
  private final RowCells cells;
  private final LaterCells later;
  private final boolean deleteNulls;
  private final Consumer<String> notes;
  private volatile boolean readsBack;

  /**
   * Sends nothing yet.
   *
   * @param deleteNulls whether a null's cell may have a value
   * @param startsEmpty whether the table has no cells but this output's
   */
  Changes(
      HBaseTable table,
      RowCells cells,
      boolean deleteNulls,
      boolean startsEmpty,
      Consumer<String> notes) {
    this.table = table;
    this.cells = cells;
    this.deleteNulls = deleteNulls;
    this.notes = notes;
    later = new LaterCells(table, cells);
    readsBack = !startsEmpty;
  }

  /** Called before the first rows are sent, with how many are known by then. */
  void begin(long rows) throws IOException {
    try {
      readsBack = readsBack && (rows < FEW_ROWS || later.mayExist());
    } catch (IOException e) {
      goOnIfDenied(e);
    }
  }

  private synchronized void goOnIfDenied(IOException failure) throws IOException {
    if (readsBack) {
      LaterCells.excuseDenial(failure, table, notes);
      readsBack = false;
    }
  }

  void send(List<EncodedRow> rows) throws IOException, InterruptedException {
    try (Table target = table.open()) {
      apply(rows, target);
      for (EncodedRow row : readsBack ? notShown(rows, target) : List.<EncodedRow>of()) {
        // Another writer has merely come later, unless a second change is not the newest either.
        long before = later.newest(row.key());
        HBaseTable.awaitNextStamp();
        apply(List.of(row), target);
        if (before >= 0 && later.newest(row.key()) == before) {
          throw LaterCells.hiding(row.key(), before);
        }
      }
    }
  }

  private void apply(List<EncodedRow> rows, Table target) throws IOException, InterruptedException {
    List<Row> changes = new ArrayList<>(rows.size());
    for (EncodedRow row : rows) {
      if (cells.deletesRows()) {
        changes.add(new Delete(row.key()));
      } else {
        addChanges(row, changes);
      }
    }
    target.batch(changes, new Object[changes.size()]);
    if (cells.deletesRows() || changes.size() > rows.size()) {
      HBaseTable.awaitNextStamp();
    }
  }

  /** The server stamps the cells, so that this machine's clock decides nothing. */
  private void addChanges(EncodedRow row, List<Row> changes) throws IOException {
    NavigableMap<byte[], List<Cell>> puts = new TreeMap<>(Arrays::compareUnsigned);
    NavigableMap<byte[], List<Cell>> deletions = new TreeMap<>(Arrays::compareUnsigned);
    long stamp = HConstants.LATEST_TIMESTAMP;
    cells.cellsOf(
        row,
        stamp,
        deleteNulls,
        (family, cell) ->
            (cell.getType() == Cell.Type.Put ? puts : deletions)
                .computeIfAbsent(family, unused -> new ArrayList<>())
                .add(cell));
    changes.add(new Put(row.key(), stamp, puts));
    if (!deletions.isEmpty()) {
      changes.add(new Delete(row.key(), stamp, deletions));
    }
  }

  private List<EncodedRow> notShown(List<EncodedRow> rows, Table target) throws IOException {
    List<EncodedRow> others = new ArrayList<>();
    try {
      Result[] shown = target.get(rows.stream().map(cells::getOf).toList());
      for (int index = 0; index < shown.length; index++) {
        if (!cells.isShownBy(rows.get(index), shown[index])) {
          others.add(rows.get(index));
        }
      }
    } catch (IOException e) {
      goOnIfDenied(e);
    }
    return others;
  }
}
