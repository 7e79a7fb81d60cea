package io.millrace.studio.run;

import io.millrace.studio.ui.Look;
import io.millrace.studio.ui.Shade;
import io.millrace.studio.ui.Ui;
import io.millrace.support.text.Json;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.jface.action.MenuManager;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.TableColumn;
import org.eclipse.swt.widgets.TableItem;

/** Shows rows that came as JSON objects. */
final class RowsTable {
  private static final int MOST_COLUMNS = 200;
  private static final int LONGEST_CELL = 300;
  private static final int ROWS_MEASURED = 30;

  private final Table table;
  private List<Map<?, ?>> rows = List.of();
  private List<Object> columns = List.of();

  RowsTable(Composite parent) {
    table = new Table(parent, SWT.VIRTUAL | SWT.MULTI | SWT.FULL_SELECTION);
    table.setHeaderVisible(true);
    table.addListener(SWT.SetData, event -> fill((TableItem) event.item, rows.get(event.index)));
    MenuManager menu = new MenuManager();
    menu.add(Ui.action("Copy as JSON Lines", this::copy));
    table.setMenu(menu.createContextMenu(table));
  }

  static List<Map<?, ?>> parse(Stream<String> lines) {
    return lines
        .map(Json::parse)
        .filter(Map.class::isInstance)
        .<Map<?, ?>>map(row -> (Map<?, ?>) row)
        .toList();
  }

  Table control() {
    return table;
  }

  void show(List<Map<?, ?>> newRows) {
    table.setRedraw(false);
    table.removeAll();
    Stream.of(table.getColumns()).forEach(TableColumn::dispose);
    rows = newRows;
    columns =
        rows.stream()
            .<Object>flatMap(row -> row.keySet().stream())
            .distinct()
            .limit(MOST_COLUMNS)
            .toList();
    GC ruler = new GC(table);
    for (Object name : columns) {
      TableColumn column = new TableColumn(table, SWT.NONE);
      column.setText(name.toString());
      int widest =
          Stream.concat(
                  Stream.of(name + "  "),
                  rows.stream().limit(ROWS_MEASURED).map(row -> cell(row, name)))
              .mapToInt(text -> ruler.stringExtent(text).x)
              .max()
              .orElseThrow();
      column.setWidth(Math.min(480, widest + 32));
    }
    ruler.dispose();
    table.setItemCount(rows.size());
    table.setRedraw(true);
  }

  private void fill(TableItem item, Map<?, ?> row) {
    for (int index = 0; index < columns.size(); index++) {
      item.setText(index, cell(row, columns.get(index)));
      if (row.get(columns.get(index)) == null) {
        item.setForeground(index, Shade.LINE.color());
        item.setFont(index, Look.font(0, SWT.ITALIC));
      }
    }
  }

  private static String cell(Map<?, ?> row, Object column) {
    Object value = row.get(column);
    String text =
        value instanceof String plain ? plain : row.containsKey(column) ? Json.format(value) : "";
    String shown = text.length() > LONGEST_CELL ? text.substring(0, LONGEST_CELL) + "…" : text;
    return shown.replaceAll("\\R", "↵");
  }

  private void copy() {
    Ui.copy(
        Arrays.stream(table.getSelectionIndices())
            .mapToObj(index -> Json.format(rows.get(index)) + "\n")
            .collect(Collectors.joining()));
  }
}
