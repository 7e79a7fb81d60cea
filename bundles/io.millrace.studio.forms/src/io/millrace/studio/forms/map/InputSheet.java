package io.millrace.studio.forms.map;

import io.millrace.api.data.Schema;
import io.millrace.api.expression.Reference;
import io.millrace.studio.forms.data.Slot;
import io.millrace.studio.forms.fields.Cells;
import io.millrace.studio.forms.grid.Cell;
import io.millrace.support.text.Names;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The columns of the main input, or of a lookup with the expression that each must equal. */
final class InputSheet implements MapSheet {
  private static final List<Heading> MAIN =
      List.of(new Heading("Column", 10, 3), new Heading("Type", 12, 0));
  private static final List<Heading> LOOKUP =
      List.of(
          new Heading("Must equal", 10, 4),
          new Heading("Column", 8, 3),
          new Heading("Type", 12, 0));

  private final Schema schema;
  private final @Nullable Slot keys;
  private final List<String> names;

  /** With no {@code keys}, it is the main input. */
  InputSheet(Schema schema, @Nullable Slot keys) {
    this.schema = schema;
    this.keys = keys;
    Set<String> all = new LinkedHashSet<>(schema.names());
    all.addAll(keys == null ? List.of() : keys.names());
    names = List.copyOf(all);
  }

  @Override
  public List<Heading> headings() {
    return keys == null ? MAIN : LOOKUP;
  }

  @Override
  public int size() {
    return names.size();
  }

  @Override
  public List<String> names() {
    return names;
  }

  @Override
  public Cell cell(int row, int column) {
    if (keys != null && column == EXPRESSION) {
      Slot key = keys.key(names.get(row), names);
      return Cells.ofCode(key, typed -> key.set(typed.isBlank() ? null : typed));
    } else if (column < headings().size() - 1) {
      return Cell.readOnly(names.get(row));
    }
    return Cell.readOnly(row < schema.size() ? schema.column(row).type().toString() : "").asMuted();
  }

  @Override
  public String expression(int row) {
    return keys == null ? "" : keys.entry(names.get(row)).text();
  }

  /** Columns that are dropped beside the rows join the lookup's columns of the same names. */
  @Override
  public void drop(int row, List<Reference> columns) {
    if (keys == null) {
      return;
    }
    List<String> folded = names.stream().map(Names::fold).toList();
    keys.draft()
        .together(
            () -> {
              for (Reference column : columns) {
                int target = row >= 0 ? row : folded.indexOf(Names.fold(column.member()));
                if (target >= 0) {
                  cell(target, EXPRESSION).set(MapSheet.withDropped(expression(target), column));
                }
              }
            });
  }
}
