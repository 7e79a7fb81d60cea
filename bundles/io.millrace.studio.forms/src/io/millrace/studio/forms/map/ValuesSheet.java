package io.millrace.studio.forms.map;

import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.api.expression.Expression;
import io.millrace.api.expression.Reference;
import io.millrace.model.catalogue.RecordType;
import io.millrace.studio.forms.data.Plain;
import io.millrace.studio.forms.data.References;
import io.millrace.studio.forms.data.Slot;
import io.millrace.studio.forms.fields.Cells;
import io.millrace.studio.forms.fields.SlotSheet;
import io.millrace.studio.forms.grid.Cell;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Named expressions with their types: the variables, or the columns that an output lists. */
class ValuesSheet extends SlotSheet implements MapSheet {
  static final int NAME = 1;

  protected final MapModel model;
  private final RecordType type;
  private final List<Heading> headings;
  private final Map<String, Schema> variables;

  ValuesSheet(MapModel model, Slot slot, RecordType type, String nameTitle) {
    super(slot, true);
    this.model = model;
    this.type = type;
    headings =
        List.of(
            new Heading("Expression", 10, 5),
            new Heading(nameTitle, 7, 2),
            new Heading("Type", 12, 0));
    variables = model.draft.scope().variables();
  }

  static ValuesSheet ofVariables(MapModel model) {
    return new ValuesSheet(
        model,
        model.part(MapModel.VARS),
        MapModel.entryType(model.type, MapModel.VARS),
        "Variable") {
      @Override
      void renamed(String name, String newName) {
        Slot component = model.draft.slot();
        component.set(
            References.inExpressions(
                component.data(),
                model.type,
                model.draft.scope().namesOf(MapModel.VARS),
                Map.of(name, newName)));
      }
    };
  }

  /** Called within the edit that renames a row. */
  void renamed(String name, String newName) {}

  @Override
  public List<Heading> headings() {
    return headings;
  }

  @Override
  public String expression(int row) {
    return entry(row).setting(type, MapModel.VALUE).text();
  }

  @Override
  public Cell cell(int row, int column) {
    if (row == size()) {
      Slot fresh = slot.entry(Plain.freeName("value", names()));
      return switch (column) {
        case EXPRESSION ->
            Cells.ofCode(fresh, typed -> typed.isBlank() || add(typed)).hinting("Add…");
        case NAME -> nameCell(row, Map.of()).hinting("");
        default -> Cell.readOnly("");
      };
    }
    return cell(entry(row), column);
  }

  Cell cell(Slot entry, int column) {
    Slot value = entry.setting(type, MapModel.VALUE);
    Column read = new Expression(value.text()).asColumnOf(variables);
    if (column == EXPRESSION) {
      return Cells.ofCode(value, typed -> setExpression(entry, typed, read));
    } else if (column == NAME) {
      return Cell.text(entry.name(), typed -> rename(entry, typed))
          .clearedBy(entry::remove)
          .checkedIn(model.draft)
          .troubledBy(entry.data() instanceof Map<?, ?> ? entry.ownProblems() : List.of());
    }
    return Cells.ofSetting(entry, type, MapModel.TYPE)
        .hinting(read == null ? "" : read.type().toString());
  }

  @Override
  public void drop(int row, List<Reference> columns) {
    together(
        () -> {
          for (Reference column : columns) {
            if (row >= 0) {
              cell(row, EXPRESSION).set(MapSheet.withDropped(expression(row), column));
            } else {
              add(Reference.spell(column.variable(), column.member()));
            }
          }
        });
  }

  /** Adds a row. A plain column gives it its name, and anything else starts as text. */
  boolean add(String expression) {
    Reference reference = new Expression(expression).asReferenceTo(withVariables());
    String name = Plain.freeName(reference == null ? "value" : reference.member(), slot.names());
    return model.draft.together(
        () -> {
          slot.entry(name).set(expression);
          if (reference == null) {
            slot.entry(name).setting(type, MapModel.TYPE).set(DataType.STRING.toString());
          }
        });
  }

  /** A plain column brings its type. One that becomes a formula keeps that type, spelt out. */
  boolean setExpression(Slot entry, String typed, @Nullable Column before) {
    return model.draft.together(
        () -> {
          Slot stated = entry.setting(type, MapModel.TYPE);
          entry.setting(type, MapModel.VALUE).set(typed.isBlank() ? null : typed);
          boolean formula =
              !typed.isBlank() && new Expression(typed).asReferenceTo(withVariables()) == null;
          if (formula && stated.data() == null) {
            stated.set((before == null ? DataType.STRING : before.type()).toString());
          }
        });
  }

  private boolean rename(Slot entry, String name) {
    if (name.isEmpty() || slot.names().contains(name)) {
      return name.equals(entry.name());
    }
    return model.draft.together(
        () -> {
          entry.rename(name);
          renamed(entry.name(), name);
        });
  }

  private Set<String> withVariables() {
    Set<String> all = new HashSet<>(variables.keySet());
    all.addAll(List.of(Expression.ROW, MapModel.VARS));
    return all;
  }
}
