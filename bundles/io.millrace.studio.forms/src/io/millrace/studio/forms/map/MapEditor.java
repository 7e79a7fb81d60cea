package io.millrace.studio.forms.map;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.millrace.model.catalogue.ComponentType;
import io.millrace.model.check.CheckedJob;
import io.millrace.model.edit.JobEdits;
import io.millrace.model.yaml.YamlFile;
import io.millrace.studio.Installation;
import io.millrace.studio.OpenJob;
import io.millrace.studio.editor.JobEditor;
import io.millrace.studio.forms.data.Finding;
import io.millrace.studio.forms.data.JobDraft;
import io.millrace.studio.forms.data.Scope;
import io.millrace.studio.forms.data.Words;
import io.millrace.studio.forms.fields.SheetDialog;
import io.millrace.studio.forms.fields.TextField;
import io.millrace.studio.forms.grid.Cell;
import io.millrace.studio.forms.schema.Propagation;
import io.millrace.studio.ui.Layouts;
import io.millrace.studio.ui.Look;
import io.millrace.studio.ui.Ui;
import java.util.List;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.ToolBar;
import org.jspecify.annotations.Nullable;

/**
 * The editor of a Map. Each change goes into the job's text at once, so it is checked, undone and
 * recovered like any other; Cancel is one more edit, which puts the text back.
 */
public final class MapEditor extends SheetDialog {
  private final OpenJob job;
  private final JobDraft draft;
  private final MapModel model;
  private final CheckedJob before;
  private final String textBefore;
  private MapTables tables;
  private TextField editor;
  private Label editorTitle;
  private Label status;
  private @Nullable Place edited;

  /** The row whose expression is in the large editor. */
  private record Place(MapTable table, int row) {}

  private MapEditor(OpenJob job, String id) {
    super(
        "Map " + id,
        Math.max(1100, Ui.window().getShell().getSize().x - 60),
        Ui.window().getShell().getSize().y - 60);
    this.job = job;
    draft = new JobDraft(job, id);
    model = new MapModel(draft);
    before = requireNonNull(job.checked());
    textBefore = job.text();
  }

  public static boolean edits(ComponentType type) {
    return type.name().equals("Map");
  }

  public static void open(OpenJob job, String id) {
    job.flush();
    job.whenCurrent(
        () ->
            Ui.later(
                () -> {
                  if (job.diagram().unreadable() == null
                      && new Scope(job.checked(), id).type() != null) {
                    new MapEditor(job, id).open();
                  }
                }));
  }

  @Override
  protected void fill(Composite column) {
    Composite header = Layouts.strip(column, 2);
    addUndo(Layouts.wide(new ToolBar(header, SWT.FLAT)), () -> travel(true), () -> travel(false));
    ToolBar tools = new ToolBar(header, SWT.FLAT | SWT.RIGHT);
    Ui.button(
            tools,
            "auto-map",
            "Give each output column without an expression the input column of its name",
            () -> tables.autoMap())
        .setText("Auto Map");
    Ui.button(tools, "add", "Add an output", model::addOutput).setText("Add Output");
    Look.rule(column);
    SashForm sash = Layouts.filling(new SashForm(column, SWT.VERTICAL));
    tables = new MapTables(sash, model, this::follow);
    fillExpressionEditor(Layouts.column(new Composite(sash, SWT.NONE)));
    sash.setWeights(80, 20);
    if (model.part(MapModel.OUTPUTS).names().isEmpty()) {
      model.addOutput();
    }
    draft.listeners().add(column, this::refresh);
    refresh();
  }

  @Override
  protected void cancelPressed() {
    draft.flushers().fire();
    String id = draft.slot().name();

    // Undo can bring it all back. What another program has changed meanwhile stays.
    job.edit(
        text ->
            rest(text, id).equals(rest(textBefore, id))
                ? textBefore
                : JobEdits.set(
                    text,
                    List.of(JobDraft.COMPONENTS, id),
                    requireNonNull(before.job().components().get(id)).node().value()));
    super.cancelPressed();
  }

  /** A job's content without what this editor may change: the Map, and the links from it. */
  private Object rest(String text, String id) {
    String without = JobEdits.removeComponents(text, List.of(id), Installation.catalogue());
    return requireNonNull(YamlFile.parse(job.file(), without).root().toData());
  }

  /** Closing the window keeps the changes, as they are in the job already. */
  @Override
  protected void handleShellCloseEvent() {
    okPressed();
  }

  @Override
  protected void okPressed() {
    draft.flushers().fire();
    if (!job.text().equals(textBefore)) {
      Propagation.offer(job, before, model.renames());
    }
    super.okPressed();
  }

  @Override
  public boolean close() {
    draft.close();
    return super.close();
  }

  private void fillExpressionEditor(Composite column) {
    Look.rule(column);
    Composite body = Layouts.filling(new Composite(column, SWT.NONE));
    GridLayoutFactory.fillDefaults().margins(12, 6).spacing(0, 4).applyTo(body);
    editorTitle = Layouts.wide(Look.styled(new Label(body, SWT.NONE), "muted"));
    editor = new TextField(body, this::editedCell, true);
    Layouts.filling(editor.control());
    status = Layouts.wide(new Label(body, SWT.NONE));
  }

  private Cell editedCell() {
    Cell cell =
        edited == null
                || edited.table().grid.isDisposed()
                || edited.row() >= edited.table().grid.rows()
            ? Cell.readOnly("")
            : edited.table().sheet().cell(edited.row(), MapSheet.EXPRESSION);
    return cell.isCode() ? cell : Cell.readOnly("").asCode().checkedIn(draft);
  }

  private void follow(MapTable table) {
    Place place = new Place(table, table.grid.row());
    if (!place.equals(edited)) {
      editor.enter();
      edited = place;
    }
    refreshEditor();
  }

  private void refresh() {
    tables.refresh();
    refreshEditor();
  }

  private void refreshEditor() {
    Cell cell = editedCell();
    editor.refresh();
    editor.text().setEnabled(cell.takesText());
    String name =
        edited == null || !cell.takesText() || edited.row() == edited.table().sheet().size()
            ? "a new row"
            : edited.table().sheet().names().get(edited.row());
    editorTitle.setText(
        cell.takesText()
            ? "Expression of " + Words.literal(name) + ". Ctrl+Space completes; Ctrl+Enter enters."
            : "Drag columns to a lookup, a variable or an output. Select a row there to edit its expression here.");
    List<Finding> findings = draft.findings();
    String problem =
        cell.problems().isEmpty()
            ? findings.stream().findFirst().map(MapEditor::describe).orElse("")
            : Words.capitalized(cell.problems().get(0));
    String text =
        findings.isEmpty()
            ? "No problems"
            : problem + (findings.size() > 1 ? "  (and " + (findings.size() - 1) + " more)" : "");
    if (!Words.literal(text).equals(status.getText())) {
      Look.styled(status, findings.isEmpty() ? "success" : "error").setText(Words.literal(text));
    }
  }

  private static String describe(Finding finding) {
    String place = finding.path().stream().skip(2).map(String::valueOf).collect(joining(" › "));
    return (place.isEmpty() ? "" : place + ": ") + Words.capitalized(finding.message());
  }

  /** Undoes or redoes, but not what was done before the editor was opened. */
  private void travel(boolean back) {
    draft.flushers().fire();
    if (Ui.page().getActiveEditor() instanceof JobEditor front && front.job().equals(job)) {
      if (!back) {
        front.redo();
      } else if (!job.text().equals(textBefore)) {
        front.undo();
      }
    }
  }
}
