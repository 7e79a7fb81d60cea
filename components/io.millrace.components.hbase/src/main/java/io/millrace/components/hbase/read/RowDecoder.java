package io.millrace.components.hbase.read;

import io.millrace.api.Output;
import io.millrace.api.data.Batch;
import io.millrace.api.data.BatchBuilder;
import io.millrace.api.data.Schema;
import io.millrace.api.data.ValueException;
import io.millrace.api.data.Values;
import io.millrace.components.hbase.layout.CellColumn;
import io.millrace.components.hbase.layout.Layout;
import io.millrace.components.hbase.layout.ShellText;
import java.util.Arrays;
import java.util.StringJoiner;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.client.Result;
import org.jspecify.annotations.Nullable;

/** Makes batches of one scan's rows. */
final class RowDecoder {
  private final Schema schema;
  private final Layout layout;
  private final String table;
  private final Output output;
  private final BatchBuilder batch;
  private final @Nullable Object[] values;
  private long number;

  RowDecoder(Schema schema, Layout layout, String table, Output output) {
    this.schema = schema;
    this.layout = layout;
    this.table = table;
    this.output = output;
    batch = new BatchBuilder(schema, Batch.TARGET_ROWS);
    values = new Object[schema.size()];
  }

  void add(Result row) {
    number++;
    Arrays.fill(values, null);
    try {
      if (!layout.key().isEmpty()) {
        layout.key().decode(row.getRow(), values);
      }
      readCells(row.rawCells());
      batch.addRow(values);
    } catch (ValueException e) {
      reject(row, e);
    }
    if (batch.isFull()) {
      flush();
    }
  }

  /** The columns and the cells are in the same order, so one pass pairs them. */
  private void readCells(Cell[] cells) {
    int next = 0;
    for (CellColumn column : layout.cells()) {
      int order = 1;
      while (next < cells.length && (order = compare(cells[next], column)) < 0) {
        next++;
      }
      if (order == 0) {
        Cell cell = cells[next];
        try {
          values[column.index()] =
              column
                  .codec()
                  .read(cell.getValueArray(), cell.getValueOffset(), cell.getValueLength());
        } catch (ValueException e) {
          throw e.in(column.column());
        }
      }
    }
  }

  private static int compare(Cell cell, CellColumn column) {
    int order =
        compare(
            cell.getFamilyArray(), cell.getFamilyOffset(), cell.getFamilyLength(), column.family());
    return order != 0
        ? order
        : compare(
            cell.getQualifierArray(),
            cell.getQualifierOffset(),
            cell.getQualifierLength(),
            column.qualifier());
  }

  private static int compare(byte[] bytes, int start, int length, byte[] other) {
    return Arrays.compareUnsigned(bytes, start, start + length, other, 0, other.length);
  }

  private void reject(Result row, ValueException fault) {
    String key = ShellText.format(row.getRow());
    StringJoiner record = new StringJoiner(", ", key + " {", "}");
    for (Cell cell : row.rawCells()) {
      record.add(
          ShellText.format(CellUtil.cloneFamily(cell))
              + ":"
              + ShellText.format(CellUtil.cloneQualifier(cell))
              + "="
              + ShellText.format(CellUtil.cloneValue(cell)));
    }
    @Nullable Object[] fitting = new Object[values.length];
    Arrays.setAll(fitting, this::fitOrNull);
    output.rejectRecord(
        fitting,
        fault.code(),
        "row " + ValueException.quote(key) + ": " + fault.getMessage(),
        record.toString(),
        table,
        number);
  }

  private @Nullable Object fitOrNull(int column) {
    Object value = values[column];
    try {
      return value == null ? null : Values.fit(schema.column(column).type(), value);
    } catch (ValueException e) {
      return null;
    }
  }

  void flush() {
    if (batch.size() > 0) {
      output.emit(batch.build());
    }
  }
}
