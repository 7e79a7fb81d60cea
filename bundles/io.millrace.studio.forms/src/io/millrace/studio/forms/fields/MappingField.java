package io.millrace.studio.forms.fields;

import io.millrace.studio.forms.data.Plain;
import io.millrace.studio.forms.data.Scope;
import io.millrace.studio.forms.data.Slot;
import io.millrace.studio.forms.grid.Cell;
import io.millrace.studio.forms.grid.Grid;
import io.millrace.studio.forms.grid.Sheet;
import io.millrace.studio.text.SourcePane;
import io.millrace.studio.text.Syntax;
import io.millrace.support.document.DocumentMapping;
import io.millrace.support.text.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.text.Document;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.jspecify.annotations.Nullable;

/** The parent path of each column in a document, beside the document that results. */
final class MappingField implements Field {
  private static final int MOST_ROWS = 14;
  private static final List<Sheet.Heading> HEADINGS =
      List.of(new Sheet.Heading("Column", 10, 1), new Sheet.Heading("Parent field path", 16, 1));

  private final Slot slot;
  private final Composite line;
  private final Grid grid;
  private final Document preview = new Document();

  MappingField(Composite parent, Slot slot) {
    this.slot = slot;
    line = new Composite(parent, SWT.NONE);
    GridLayoutFactory.fillDefaults().numColumns(2).equalWidth(true).spacing(10, 0).applyTo(line);
    grid = new Grid(line, MOST_ROWS, false, Parents::new);
    GridDataFactory.fillDefaults().grab(true, false).hint(100, SWT.DEFAULT).applyTo(grid);
    SourcePane pane = new SourcePane(line, preview, Syntax.JAVA);
    pane.setEditable(false);
    GridDataFactory.fillDefaults().grab(true, false).hint(100, 140).applyTo(pane.control());
    line.setTabList(new Control[] {grid});
  }

  @Override
  public Control control() {
    return line;
  }

  @Override
  public boolean isWide() {
    return true;
  }

  @Override
  public void refresh() {
    grid.refresh();
    String document = document();
    if (!document.equals(preview.get())) {
      preview.set(document);
    }
  }

  private String document() {
    Scope scope = slot.draft().scope();
    if (scope.columns().size() == 0) {
      return "// The document appears here once there are columns.";
    }
    Map<String, String> parents = new LinkedHashMap<>();
    slot.names().forEach(name -> parents.put(name, slot.entry(name).text()));
    DocumentMapping mapping =
        scope.input().size() > 0
            ? DocumentMapping.forWriting(scope.columns(), parents)
            : DocumentMapping.forReading(scope.columns(), parents);
    return outline(mapping.outline(), "");
  }

  private static String outline(@Nullable Object value, String indent) {
    if (!(value instanceof Map<?, ?>)) {
      return Plain.text(value);
    }
    boolean flat =
        !indent.isEmpty() && Plain.map(value).values().stream().noneMatch(Map.class::isInstance);
    List<String> fields = new ArrayList<>();
    Plain.map(value)
        .forEach(
            (name, inner) -> fields.add(Json.format(name) + ": " + outline(inner, indent + "  ")));
    String oneLine = "{" + String.join(", ", fields) + "}";
    return flat && oneLine.length() <= 36
        ? oneLine
        : "{\n  " + indent + String.join(",\n  " + indent, fields) + "\n" + indent + "}";
  }

  /** A row for every column, and for every entry of the mapping that has lost its column. */
  private final class Parents implements Sheet {
    private final List<String> names;
    private final boolean whole =
        DocumentMapping.fill(slot.draft().scope().columns(), Map.of())
            .containsValue(DocumentMapping.WHOLE);

    Parents() {
      Set<String> all = new LinkedHashSet<>(slot.draft().scope().columns().names());
      all.addAll(slot.names());
      names = List.copyOf(all);
    }

    @Override
    public List<Heading> headings() {
      return HEADINGS;
    }

    @Override
    public int size() {
      return names.size();
    }

    @Override
    public Cell cell(int row, int column) {
      if (column == 0) {
        return Cell.readOnly(names.get(row));
      }
      Slot parent = slot.key(names.get(row), names);
      return Cells.ofText(parent, typed -> parent.set(typed.isEmpty() ? null : typed))
          .offering(
              () -> slot.names().stream().map(name -> slot.entry(name).text()).distinct().toList())
          .hinting(whole ? "the whole document" : "top level");
    }

    @Override
    public void remove(Set<Integer> rows) {
      together(() -> rows.forEach(row -> slot.entry(names.get(row)).remove()));
    }

    @Override
    public void together(Runnable work) {
      slot.draft().together(work);
    }
  }
}
