package io.millrace.components.formats.json;

import io.millrace.components.formats.fields.Splitter;
import io.millrace.components.formats.fields.TextTable;
import io.millrace.components.formats.tree.Selection;
import io.millrace.components.formats.tree.TreeSplitter;
import java.util.Map;

/**
 * Splits lines or values of JSON, with a short cut for those that are one object of plain values.
 */
final class FlatSplitter implements Splitter {
  private final Selection selection;
  private final FlatObjects objects;
  private final Splitter general;

  private FlatSplitter(Selection selection, Map<String, Integer> columns, Splitter general) {
    this.selection = selection;
    this.general = general;
    objects = new FlatObjects(selection, columns, false);
  }

  /** Has the short cut only if the selection allows it. */
  static Splitter of(Selection selection, JsonNodes.Factory nodes) {
    Map<String, Integer> keys = selection.flatKeys();
    Splitter general = new TreeSplitter(selection, nodes);
    return keys == null ? general : new FlatSplitter(selection, keys, general);
  }

  @Override
  public void split(byte[] data, int start, int end, long line, TextTable table) {
    if (start < end && data[end - 1] == '}' && end + Long.BYTES <= data.length) {
      table.addRow(line);
      if (keepIf(objects.read(data, start, end, table) == end, table)) {
        return;
      }
    }
    general.split(data, start, end, line, table);
  }

  @Override
  public int splitQuickly(byte[] data, int start, int limit, long line, TextTable table) {
    table.addRow(line);
    int end = objects.read(data, start, limit, table);
    return keepIf(end == limit || (end >= 0 && (data[end] == '\n' || data[end] == '\r')), table)
        ? end
        : -1;
  }

  private boolean keepIf(boolean whole, TextTable table) {
    if (whole) {
      selection.sawRecord();
    } else {
      table.truncate(table.rows() - 1);
    }
    return whole;
  }
}
