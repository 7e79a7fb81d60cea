package io.millrace.studio.forms.map;

import io.millrace.api.Link;
import io.millrace.api.expression.Expression;
import io.millrace.model.catalogue.RecordType;
import io.millrace.model.job.JobComponent;
import io.millrace.model.job.Wire;
import io.millrace.studio.diagram.Edge;
import io.millrace.studio.forms.connection.ConnectionRef;
import io.millrace.studio.forms.connection.TableDialog;
import io.millrace.studio.forms.data.JobDraft;
import io.millrace.studio.forms.data.Plain;
import io.millrace.studio.forms.data.Scope;
import io.millrace.studio.forms.data.Slot;
import io.millrace.studio.forms.data.Words;
import io.millrace.studio.forms.fields.FormDialog;
import io.millrace.studio.forms.fields.Rows;
import io.millrace.studio.forms.grid.Scrolling;
import io.millrace.studio.ui.Ui;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.eclipse.jface.action.MenuManager;
import org.eclipse.jface.action.Separator;
import org.eclipse.jface.dialogs.InputDialog;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.window.Window;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Menu;

/** The Map editor's three panes: inputs and lookups, variables, and outputs. */
final class MapTables {
  private static final Map<String, String> MATCHES =
      Map.of(
          "all",
          "All matches",
          "first",
          "First match",
          "last",
          "Last match",
          "unique",
          "Unique match");
  private static final Map<String, String> TAKES =
      Map.of(
          "joined",
          "All rows",
          "rest",
          "Rows that no other output took",
          "unmatched",
          "Rows without a match",
          "restAndUnmatched",
          "The rest and the unmatched");

  private final MapModel model;
  private final Composite inputs;
  private final Composite middle;
  private final Composite outputs;
  private final Lines lines = new Lines();
  private final List<MapTable> tables = new ArrayList<>();
  private final Consumer<MapTable> focused;
  private List<List<String>> outline = List.of();

  /** {@code focused} hears of the table that the cursor moves in. */
  MapTables(Composite parent, MapModel model, Consumer<MapTable> focused) {
    this.model = model;
    this.focused = focused;
    Composite panes = new Composite(parent, SWT.NONE);
    GridLayoutFactory.fillDefaults().numColumns(3).spacing(0, 0).applyTo(panes);
    inputs = pane(panes, 360, 26, 0);
    middle = pane(panes, 400, 44, 44);
    outputs = pane(panes, 420, 0, 10);
  }

  void refresh() {
    Scope scope = model.draft.scope();
    List<String> lookups = model.part(MapModel.LOOKUPS).names();
    List<List<String>> now =
        List.of(
            lookups,
            lookups.stream().map(scope::variableOf).toList(),
            model.part(MapModel.OUTPUTS).names());
    if (!now.equals(outline)) {
      outline = now;
      rebuild();
    }
    tables.forEach(MapTable::refresh);
    lines.connect(tables);
    fit();
  }

  /** Auto-maps every output, as one edit. */
  void autoMap() {
    model.draft.flushers().fire();
    model.draft.together(
        () ->
            model
                .part(MapModel.OUTPUTS)
                .names()
                .forEach(name -> new OutputSheet(model, name).autoMap()));
  }

  private Composite pane(Composite panes, int width, int left, int right) {
    Composite pane = Scrolling.page(panes);
    GridDataFactory.fillDefaults().grab(true, true).hint(width, 100).applyTo(pane.getParent());
    GridLayoutFactory.fillDefaults()
        .extendedMargins(left, right, 8, 12)
        .spacing(0, 14)
        .applyTo(pane);
    pane.addListener(SWT.Move, event -> lines.redraw());
    lines.drawOn(pane);
    return pane;
  }

  private void fit() {
    List.of(inputs, middle, outputs).forEach(Scrolling::fit);
    lines.redraw();
  }

  private void rebuild() {
    model.draft.flushers().fire();
    tables.forEach(table -> table.frame.dispose());
    tables.clear();
    JobDraft draft = model.draft;
    add(new MapTable(inputs, Expression.ROW, () -> new InputSheet(draft.scope().input(), null)))
        .addTitle(Expression.ROW, this::describeInput);
    model.part(MapModel.LOOKUPS).names().forEach(this::addLookup);
    MapTable variables =
        add(new MapTable(middle, MapModel.VARS, () -> ValuesSheet.ofVariables(model)));
    // At the bottom, where it hides the fewest lines.
    GridDataFactory.fillDefaults()
        .align(SWT.FILL, SWT.END)
        .grab(true, true)
        .hint(100, SWT.DEFAULT)
        .applyTo(variables.frame);
    variables.addTitle(MapModel.VARS, () -> "computed for each row");
    addDetails(
        variables,
        () ->
            rowDetails(
                variables,
                model.part(MapModel.VARS),
                MapModel.entryType(model.type, MapModel.VARS)));
    model.part(MapModel.OUTPUTS).names().forEach(this::addOutput);
  }

  private String describeInput() {
    List<String> links = Plain.texts(model.draft.scope().setting(Wire.Type.ROW.key()));
    if (links.isEmpty()) {
      return "no link brings rows yet";
    }
    return "from "
        + String.join(", ", links)
        + (model.draft.scope().input().size() == 0 ? ", which needs a schema" : "");
  }

  private MapTable add(MapTable table) {
    tables.add(table);
    if (!table.variable.isEmpty()) {
      new ColumnDrag(table, tables, lines).listen();
    }
    table
        .grid
        .listeners()
        .add(
            () -> {
              if (table.grid.isFocusControl()) {
                tables.stream()
                    .filter(other -> !other.equals(table))
                    .forEach(other -> other.grid.deselect());
                focused.accept(table);
              }
              lines.redraw();
            });
    return table;
  }

  private void addLookup(String link) {
    RecordType type = MapModel.entryType(model.type, MapModel.LOOKUPS);
    Slot lookup = model.part(MapModel.LOOKUPS).entry(link);
    String variable = model.draft.scope().variableOf(link);
    MapTable table =
        add(
            new MapTable(
                inputs,
                variable,
                () ->
                    new InputSheet(
                        model.draft.scope().lookup(link), lookup.setting(type, "keys"))));
    table.addTitle(variable, () -> variable.equals(link) ? "" : link);
    table.addOption(lookup, type, "join", join -> Words.caption(join) + " join");
    table.addOption(lookup, type, "match", match -> MATCHES.getOrDefault(match, match));
    table.addFilter(lookup, type, this::fit);
    addDetails(table, () -> details("Lookup " + link, lookup, type));
  }

  private void addOutput(String name) {
    RecordType type = MapModel.entryType(model.type, MapModel.OUTPUTS);
    Slot output = model.part(MapModel.OUTPUTS).entry(name);
    MapTable table = add(new MapTable(outputs, "", () -> new OutputSheet(model, name)));
    table
        .addTitle(name, () -> describeReaders(name))
        .addListener(SWT.MouseDoubleClick, event -> rename(name));
    table.addOption(output, type, "takes", takes -> TAKES.getOrDefault(takes, takes));
    table.addFilter(output, type, this::fit);
    MenuManager menu = new MenuManager();
    menu.add(Ui.action("&Rename…", () -> rename(name)));
    menu.add(Ui.action("&Output Settings…", () -> details("Output " + name, output, type)));
    menu.add(
        Ui.action(
            "&Column Settings…",
            () ->
                rowDetails(
                    table,
                    output.setting(type, MapModel.COLUMNS),
                    MapModel.entryType(type, MapModel.COLUMNS))));
    menu.add(Ui.action("Add the Columns of a &Table…", () -> addColumnsOfTable(name)));
    menu.add(new Separator());
    menu.add(Ui.action("&Delete the Output", () -> model.removeOutput(name)));
    Menu shown = menu.createContextMenu(table.bar);
    addDetails(table, () -> shown.setVisible(true));
  }

  private List<String> readers(String output) {
    Link link = new Link(model.draft.slot().name(), output);
    return model.draft.job().diagram().edges().stream()
        .filter(edge -> edge.kind().carriesRows() && edge.source().equals(link))
        .map(Edge::target)
        .toList();
  }

  private String describeReaders(String output) {
    return readers(output).isEmpty() ? "" : "to " + Words.some(readers(output), 2);
  }

  /** Starts at the table that the output is written to, if it is. */
  private void addColumnsOfTable(String output) {
    Optional<Slot> table =
        readers(output).stream()
            .findFirst()
            .map(id -> model.draft.component(id).key("table", List.of()));
    TableDialog dialog =
        new TableDialog(
            model.draft.project(),
            table.map(ConnectionRef::beside).orElse(null),
            table.map(Slot::text).orElse(""),
            true);
    if (dialog.open() == Window.OK) {
      model.draft.together(
          () -> {
            new OutputSheet(model, output).addColumns(dialog.columns());
            new OutputSheet(model, output).autoMap();
          });
    }
  }

  private void addDetails(MapTable table, Runnable open) {
    Ui.button(
        table.bar,
        "more",
        "More settings",
        () -> {
          model.draft.flushers().fire();
          open.run();
        });
  }

  private void details(String title, Slot record, RecordType type) {
    new FormDialog(title, model.draft, () -> Rows.of(record, type, Rows.Level.ALL)).open();
  }

  private void rowDetails(MapTable table, Slot entries, RecordType type) {
    if (table.grid.selection().isEmpty()) {
      MessageDialog.openInformation(Ui.shell(), "Settings", "Select a row of the table first.");
      return;
    }
    int row = table.grid.selection().first();
    Slot entry = entries.entry(table.sheet().names().get(row));
    if (!entries.names().contains(entry.name())) {
      entry.set(table.sheet().expression(row));
    }
    details(entry.name(), entry, type);
  }

  private void rename(String output) {
    List<String> taken = model.part(MapModel.OUTPUTS).names();
    InputDialog dialog =
        new InputDialog(
            Ui.shell(),
            "Rename Output",
            "The output's name:",
            output,
            name ->
                !JobComponent.isId(name)
                    ? "A name " + JobComponent.ID_RULE + "."
                    : taken.contains(name) && !name.equals(output) ? "This name is taken." : null);
    if (dialog.open() == Window.OK) {
      model.renameOutput(output, dialog.getValue());
    }
  }
}
