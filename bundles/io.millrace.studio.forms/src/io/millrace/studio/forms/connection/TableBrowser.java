package io.millrace.studio.forms.connection;

import static java.util.Objects.requireNonNullElse;

import io.millrace.api.ConnectionType;
import io.millrace.studio.forms.data.Plain;
import io.millrace.studio.forms.data.Words;
import io.millrace.studio.forms.grid.Cell;
import io.millrace.studio.forms.grid.Grid;
import io.millrace.studio.forms.grid.Sheet;
import io.millrace.studio.ui.Layouts;
import io.millrace.studio.ui.Listeners;
import io.millrace.studio.ui.Look;
import io.millrace.support.text.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Text;
import org.jspecify.annotations.Nullable;

/** A connection's tables, with a search, and the columns of the selected one. */
final class TableBrowser {
  private static final List<Sheet.Heading> TABLE_HEADINGS =
      List.of(new Sheet.Heading("Table", 12, 2), new Sheet.Heading("Schema", 8, 1));
  private static final List<Sheet.Heading> COLUMN_HEADINGS =
      List.of(new Sheet.Heading("Column", 12, 1), new Sheet.Heading("Type", 12, 1));

  private final Text search;
  private final Grid tableGrid;
  private final Grid columnGrid;
  private final Label status;
  private final Inquiry inquiry;
  private final Listeners listeners = new Listeners();
  private @Nullable ConnectionRef connection;
  private List<ConnectionType.Table> all = List.of();
  private List<ConnectionType.Table> shown = List.of();
  private ConnectionType.@Nullable Table table;
  private Map<String, @Nullable Object> columns = Map.of();

  TableBrowser(Composite column) {
    search = Layouts.searchField(column, "Find a table");
    Composite body = Layouts.filling(new Composite(column, SWT.NONE));
    GridLayoutFactory.fillDefaults()
        .numColumns(2)
        .equalWidth(true)
        .margins(8, 2)
        .spacing(8, 0)
        .applyTo(body);
    tableGrid =
        Layouts.filling(new Grid(body, 1, false, () -> new Listing(TABLE_HEADINGS, tableRows())));
    columnGrid =
        Layouts.filling(new Grid(body, 1, false, () -> new Listing(COLUMN_HEADINGS, columnRows())));
    status = Layouts.wide(new Label(Layouts.strip(column, 1), SWT.WRAP));
    inquiry = new Inquiry(column);
    search.addModifyListener(event -> filter());
    tableGrid.listeners().add(this::followSelection);
  }

  /** Told when {@link #table} or {@link #columns} has changed. */
  Listeners listeners() {
    return listeners;
  }

  ConnectionType.@Nullable Table table() {
    return table;
  }

  /** The selected table's columns; none until they have been read. */
  Map<String, @Nullable Object> columns() {
    return columns;
  }

  /** Lists a connection's tables, and selects the one of this name if there is one. */
  void browse(ConnectionRef chosen, String wanted) {
    connection = chosen;
    all = List.of();
    filter();
    tell("Connecting…", "muted");
    inquiry.ask(
        chosen::tables,
        tables -> {
          all = tables;
          filter();
          tell(Words.count(tables.size(), "table") + ". Select one to see its columns.", "muted");
          IntStream.range(0, shown.size())
              .filter(row -> shown.get(row).name().equalsIgnoreCase(wanted))
              .findFirst()
              .ifPresent(row -> tableGrid.select(row, 0, SWT.NONE));
        },
        failure -> tell(failure, "error"));
  }

  void tell(String message, String style) {
    if (!status.isDisposed()) {
      Look.styled(status, style).setText(Words.literal(message));
      status.requestLayout();
    }
  }

  private void filter() {
    String wanted = Names.fold(search.getText());
    shown = all.stream().filter(one -> Names.fold(one.name()).contains(wanted)).toList();
    tableGrid.deselect();
    tableGrid.refresh();
  }

  private void followSelection() {
    ConnectionType.Table selected =
        tableGrid.selection().isEmpty() ? null : shown.get(tableGrid.row());
    if (Objects.equals(selected, table)) {
      return;
    }
    table = selected;
    show(Map.of());
    ConnectionRef asked = connection;
    if (selected == null || asked == null) {
      inquiry.cancel();
      return;
    }
    tell("Reading the columns of " + selected.name() + "…", "muted");
    inquiry.ask(
        () -> asked.columns(selected),
        read -> {
          show(read);
          tell(selected.name() + " has " + Words.count(read.size(), "column") + ".", "muted");
        },
        failure -> tell(failure, "error"));
  }

  private void show(Map<String, @Nullable Object> read) {
    columns = read;
    columnGrid.refresh();
    listeners.fire();
  }

  private List<List<String>> tableRows() {
    return shown.stream()
        .map(one -> List.of(one.name(), requireNonNullElse(one.schemaName(), "")))
        .toList();
  }

  private List<List<String>> columnRows() {
    List<List<String>> rows = new ArrayList<>();
    columns.forEach(
        (name, column) ->
            rows.add(List.of(name, Plain.text(Plain.map(column).getOrDefault("type", column)))));
    return rows;
  }

  private record Listing(List<Heading> headings, List<List<String>> rows) implements Sheet {
    @Override
    public int size() {
      return rows.size();
    }

    @Override
    public Cell cell(int row, int column) {
      Cell cell = Cell.readOnly(rows.get(row).get(column));
      return column == 0 ? cell : cell.asMuted();
    }
  }
}
