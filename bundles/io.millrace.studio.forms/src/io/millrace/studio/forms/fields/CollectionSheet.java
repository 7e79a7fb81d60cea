package io.millrace.studio.forms.fields;

import io.millrace.api.settings.Editor;
import io.millrace.model.catalogue.SettingInfo;
import io.millrace.model.catalogue.Shape;
import io.millrace.studio.forms.data.Plain;
import io.millrace.studio.forms.data.Scope;
import io.millrace.studio.forms.data.Slot;
import io.millrace.studio.forms.data.Words;
import io.millrace.studio.forms.grid.Cell;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Any list or map of a settings record. The simple settings of a record in it get a column each,
 * and whatever else it holds is edited in a dialog.
 */
final class CollectionSheet extends SlotSheet {
  private static final int MOST_COLUMNS = 6;

  private final SettingInfo setting;
  private final Shape element;
  private final int nameColumns;
  private final List<SettingInfo> inCells;
  private final boolean hasDialog;
  private final List<Heading> headings = new ArrayList<>();

  CollectionSheet(Slot slot, SettingInfo setting) {
    super(slot, setting.shape() instanceof Shape.MapOf);
    this.setting = setting;
    nameColumns = setting.shape() instanceof Shape.MapOf ? 1 : 0;
    element =
        setting.shape() instanceof Shape.MapOf map
            ? map.value()
            : ((Shape.ListOf) setting.shape()).item();
    List<SettingInfo> all =
        element instanceof Shape.Nested nested ? nested.type().settings() : List.of();
    inCells =
        all.stream()
            .filter(own -> Cells.isSimple(own.shape()) && !own.advanced())
            .limit(MOST_COLUMNS)
            .toList();
    hasDialog = !Cells.isSimple(element) && (all.isEmpty() || inCells.size() < all.size());
    if (nameColumns == 1) {
      headings.add(new Heading(setting.editor() == Editor.LOOKUPS ? "Link" : "Name", 10, 2));
    }
    if (Cells.isSimple(element)) {
      headings.add(new Heading(valueTitle(), 12, 4));
    }
    for (SettingInfo own : inCells) {
      int weight = own.shape() instanceof Shape.Code ? 4 : 1;
      headings.add(new Heading(own.label(), Math.max(7, own.label().length()), weight));
    }
    if (hasDialog) {
      headings.add(new Heading(inCells.isEmpty() ? "Value" : "More", 6, inCells.isEmpty() ? 4 : 1));
    }
  }

  @Override
  public List<Heading> headings() {
    return headings;
  }

  @Override
  public Cell cell(int row, int column) {
    if (column < nameColumns) {
      return name(row);
    } else if (row == size() && nameColumns == 1) {
      return Cell.readOnly("");
    }
    Cell cell = value(entry(row), column - nameColumns);
    if (row < size()) {
      return cell;
    } else if (cell.mode() == Cell.Mode.DIALOG) {
      return column == 0 ? Cell.dialog("Add…", this::addBlank) : Cell.readOnly("");
    }
    return cell.through((typed, setter) -> typed.isEmpty() || setter.test(typed))
        .hinting(column == 0 ? "Add…" : "");
  }

  @Override
  public boolean addBlank() {
    return nameColumns == 0 && !Cells.isSimple(element) && entry(size()).set(blank());
  }

  private Cell name(int row) {
    Scope scope = slot.draft().scope();
    Cell cell = nameCell(row, blank());
    if (setting.editor() == Editor.LOOKUPS) {
      cell.offering(scope::links);
    } else if (setting.editor() != Editor.PROPERTIES) {
      cell.offering(() -> unusedColumns(scope));
    }
    return row < size() && !Cells.isSimple(element)
        ? cell.troubledBy(entry(row).ownProblems())
        : cell;
  }

  private List<String> unusedColumns(Scope scope) {
    Set<String> columns = new LinkedHashSet<>(scope.stated().names());
    columns.addAll(scope.input().names());
    names().forEach(columns::remove);
    return List.copyOf(columns);
  }

  private Cell value(Slot entry, int index) {
    if (Cells.isSimple(element)) {
      Cell cell = Cells.ofEntry(entry, setting, element);
      return nameColumns == 1
          ? cell
          : cell.clearedBy(() -> remove(Set.of(Integer.parseInt(entry.name()))));
    } else if (index < inCells.size() && element instanceof Shape.Nested nested) {
      return Cells.ofSetting(entry, nested.type(), inCells.get(index).key());
    }
    Map<String, @Nullable Object> rest = new LinkedHashMap<>(Plain.map(entry.data()));
    inCells.forEach(own -> rest.remove(own.key()));
    Object shown = inCells.isEmpty() ? entry.data() : rest;
    String summary = inCells.isEmpty() ? Plain.text(shown) : Words.some(rest.keySet(), 3);
    return Cell.dialog(Plain.isEmpty(shown) ? "Edit…" : summary, () -> open(entry))
        .troubledBy(
            entry.problems().stream().filter(message -> !isInCells(entry, message)).toList());
  }

  private boolean isInCells(Slot entry, String problem) {
    return IntStream.range(0, inCells.size())
        .anyMatch(index -> value(entry, index).problems().contains(problem));
  }

  private void open(Slot entry) {
    String name = nameColumns == 1 ? entry.name() : "row " + (Integer.parseInt(entry.name()) + 1);
    SettingInfo own = Row.setting(name, name, setting.help(), element, setting.editor(), null);
    new FormDialog(
            setting.label() + ": " + name,
            slot.draft(),
            () ->
                element instanceof Shape.Nested nested && nested.type().repository() == null
                    ? Rows.of(entry, nested.type(), Rows.Level.ALL)
                    : List.of(Row.of(entry, own, 0)))
        .open();
  }

  private Object blank() {
    return Cells.isSimple(element) ? "" : element instanceof Shape.ListOf ? List.of() : Map.of();
  }

  private String valueTitle() {
    return element instanceof Shape.Code
        ? "Expression"
        : setting.editor() == Editor.COLUMN ? "Column" : "Value";
  }
}
