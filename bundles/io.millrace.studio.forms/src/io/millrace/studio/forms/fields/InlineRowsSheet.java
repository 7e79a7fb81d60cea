package io.millrace.studio.forms.fields;

import io.millrace.api.data.Column;
import io.millrace.api.data.Kind;
import io.millrace.api.data.Schema;
import io.millrace.studio.forms.data.Plain;
import io.millrace.studio.forms.data.Slot;
import io.millrace.studio.forms.grid.Cell;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows that are written in the job, under the columns of the schema beside them. */
final class InlineRowsSheet extends SlotSheet {
  private final Schema schema;
  private final List<Heading> headings = new ArrayList<>();

  InlineRowsSheet(Slot slot) {
    super(slot, false);
    schema = slot.draft().scope().stated();
    for (Column column : schema.columns()) {
      headings.add(new Heading(column.name(), Math.max(7, column.name().length()), 1));
    }
    int widest =
        Plain.items(slot.data()).stream().mapToInt(row -> Plain.items(row).size()).max().orElse(0);
    while (headings.size() < widest) {
      headings.add(new Heading("(no column)", 11, 1));
    }
    if (headings.isEmpty()) {
      headings.add(new Heading("Give the schema its columns first", 30, 1));
    }
  }

  @Override
  public List<Heading> headings() {
    return headings;
  }

  @Override
  public boolean grows() {
    return schema.size() > 0;
  }

  @Override
  public boolean addBlank() {
    return entry(size()).set(Collections.nCopies(schema.size(), null));
  }

  @Override
  public Cell cell(int row, int column) {
    Slot value = entry(row).entry(column);
    Kind kind = column < schema.size() ? schema.column(column).type().kind() : Kind.OBJECT;
    Cell cell =
        Cells.ofText(
                value,
                typed -> {
                  boolean isNull = typed.isEmpty() && (kind != Kind.STRING || value.data() == null);
                  return (isNull && row == size()) || set(row, column, isNull ? null : typed);
                })
            .clearedBy(() -> set(row, column, null))
            .offering(() -> kind == Kind.BOOLEAN ? List.of("true", "false") : List.of());
    if (row == size()) {
      return cell.hinting(column == 0 ? "Add…" : "");
    } else if (column == 0 && value.problems().isEmpty()) {
      cell.troubledBy(entry(row).ownProblems());
    }
    return cell.hinting(value.data() == null ? "null" : "");
  }

  private boolean set(int row, int column, @Nullable String value) {
    List<@Nullable Object> cells = new ArrayList<>(Plain.items(entry(row).data()));
    while (cells.size() < Math.max(schema.size(), column + 1)) {
      cells.add(null);
    }
    cells.set(column, value);
    while (cells.size() > schema.size() && cells.get(cells.size() - 1) == null) {
      cells.remove(cells.size() - 1);
    }
    return entry(row).set(cells);
  }
}
