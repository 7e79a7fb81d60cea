package io.millrace.components.hbase.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.api.Rejects;
import io.millrace.api.data.Batch;
import io.millrace.api.data.ValueException;
import io.millrace.api.data.Vector;
import io.millrace.components.hbase.layout.ByteSink;
import io.millrace.components.hbase.layout.CellColumn;
import io.millrace.components.hbase.layout.Layout;
import io.millrace.components.hbase.layout.RowKey;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.KeyValue;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.filter.FirstKeyOnlyFilter;
import org.apache.hadoop.hbase.util.Bytes;

/** Takes rows to {@link EncodedRow}s, and those to HBase's cells. Threads may share one. */
final class RowCells {
  private static final byte[] EMPTY = {};

  private final RowKey key;
  private final CellColumn[] columns;
  private final byte[] firstFamily;
  private final int largestCell;
  private final boolean deletesRows;
  private final List<byte[]> families;

  /** Takes a row's cells, in the order in which HBase stores them. */
  interface Taker {

    void take(byte[] family, KeyValue cell) throws IOException;
  }

  RowCells(Layout layout, boolean deletesRows, int largestCell) {
    this.deletesRows = deletesRows;
    families =
        deletesRows
            ? List.of()
            : layout.families().stream().map(family -> family.getBytes(UTF_8)).toList();
    key = layout.key();
    columns = deletesRows ? new CellColumn[0] : layout.cells().toArray(CellColumn[]::new);
    firstFamily = layout.families().get(0).getBytes(UTF_8);
    this.largestCell = largestCell;
  }

  boolean deletesRows() {
    return deletesRows;
  }

  /** Those that the rows change, or none if that is all. */
  List<byte[]> families() {
    return families;
  }

  /** Whether a cell or marker in one of the {@link #families} hides a change that is older. */
  boolean competesWith(Cell cell) {
    return deletesRows
        || cell.getQualifierLength() == 0
        || Stream.of(columns)
            .anyMatch(column -> CellUtil.matchingColumn(cell, column.family(), column.qualifier()));
  }

  /** Asks for what {@link #isShownBy} needs. */
  Get getOf(EncodedRow row) {
    Get get = new Get(row.key()).setCacheBlocks(false);
    if (deletesRows) {
      return get.setFilter(new FirstKeyOnlyFilter());
    }
    for (CellColumn column : columns) {
      get.addColumn(column.family(), column.qualifier());
    }
    return isAllNull(row.values()) ? get.addColumn(firstFamily, EMPTY) : get;
  }

  boolean isShownBy(EncodedRow row, Result shown) throws IOException {
    List<Cell> expected = new ArrayList<>();
    if (!deletesRows) {
      cellsOf(row, 0, false, (family, cell) -> expected.add(cell));
    }
    boolean same = shown.size() == expected.size();
    for (int index = 0; same && index < expected.size(); index++) {
      Cell cell = shown.rawCells()[index];
      same =
          CellUtil.matchingColumn(cell, expected.get(index))
              && CellUtil.matchingValue(cell, expected.get(index));
    }
    return same;
  }

  List<EncodedRow> encode(Batch batch, Rejects rejects) {
    List<EncodedRow> rows = new ArrayList<>(batch.size());
    ByteSink part = new ByteSink();
    ByteSink out = new ByteSink();
    for (int row = 0; row < batch.size(); row++) {
      try {
        byte[] rowKey = key.encode(batch, row, part, out);
        out.clear();
        for (CellColumn column : columns) {
          encodeCell(column, batch.column(column.index()), row, rowKey.length, out);
        }
        rows.add(new EncodedRow(rowKey, out.copy(), row));
      } catch (ValueException e) {
        rejects.reject(batch, row, e.code(), e.getMessage());
      }
    }
    return rows;
  }

  /** The key of a row that {@link #encode} has accepted. */
  byte[] keyOf(Batch batch, int row) {
    return key.encode(batch, row, new ByteSink(), new ByteSink());
  }

  private void encodeCell(CellColumn column, Vector values, int row, int keyLength, ByteSink out) {
    int at = out.size();
    out.addNumber(EncodedRow.NULL, Integer.BYTES);
    if (values.isNull(row)) {
      return;
    }
    try {
      column.codec().write(values, row, out);
    } catch (ValueException e) {
      throw e.in(column.column());
    }
    int length = out.size() - at - Integer.BYTES;
    out.setNumber(at, length, Integer.BYTES);
    // The server counts a cell's length prefix too.
    long size =
        Integer.BYTES
            + KeyValue.getKeyValueDataStructureSize(
                keyLength, column.family().length, column.qualifier().length, length);
    if (size > largestCell) {
      throw new ValueException(
              ValueException.DOES_NOT_FIT,
              "its cell has "
                  + size
                  + " bytes, and hbase.client.keyvalue.maxsize allows "
                  + largestCell)
          .in(column.column());
    }
  }

  /**
   * Gives a put for each value. HBase has no row without a cell, so one that has only nulls gets an
   * empty cell with no qualifier.
   *
   * @param deleteNulls whether a null deletes all versions of its cell
   */
  void cellsOf(EncodedRow row, long stamp, boolean deleteNulls, Taker taker) throws IOException {
    byte[] values = row.values();
    if (isAllNull(values)) {
      taker.take(firstFamily, new KeyValue(row.key(), firstFamily, EMPTY, stamp, EMPTY));
    }
    int at = 0;
    for (CellColumn column : columns) {
      int length = Bytes.toInt(values, at);
      at += Integer.BYTES;
      if (length != EncodedRow.NULL) {
        taker.take(column.family(), cell(row, column, stamp, KeyValue.Type.Put, at, length));
        at += length;
      } else if (deleteNulls) {
        taker.take(column.family(), cell(row, column, stamp, KeyValue.Type.DeleteColumn, at, 0));
      }
    }
  }

  private boolean isAllNull(byte[] values) {
    if (values.length != columns.length * Integer.BYTES) {
      return false;
    }
    for (byte part : values) {
      if (part != EncodedRow.NULL) {
        return false;
      }
    }
    return true;
  }

  private static KeyValue cell(
      EncodedRow row, CellColumn column, long stamp, KeyValue.Type type, int at, int length) {
    byte[] family = column.family();
    byte[] qualifier = column.qualifier();
    return new KeyValue(
        row.key(),
        0,
        row.key().length,
        family,
        0,
        family.length,
        qualifier,
        0,
        qualifier.length,
        stamp,
        type,
        row.values(),
        at,
        length);
  }
}
