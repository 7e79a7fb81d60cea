package io.millrace.studio.forms.map;

import static java.util.Objects.requireNonNull;

import io.millrace.api.data.Column;
import io.millrace.api.data.Schema;
import io.millrace.api.expression.Expression;
import io.millrace.api.expression.Reference;
import io.millrace.model.catalogue.RecordType;
import io.millrace.studio.forms.assist.JavaProposer;
import io.millrace.studio.forms.data.Plain;
import io.millrace.studio.forms.data.Slot;
import io.millrace.studio.forms.fields.Cells;
import io.millrace.studio.forms.grid.Cell;
import io.millrace.support.text.Names;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An output's columns: first those that {@code allOf} passes on, and then those that it lists. */
final class OutputSheet implements MapSheet {
  private final MapModel model;
  private final Slot output;
  private final Slot columns;
  private final Slot except;
  private final ValuesSheet listed;
  private final Map<String, Schema> variables;

  /** The expression of each column that {@code allOf} gives. */
  private final Map<String, String> passed = new LinkedHashMap<>();

  private final List<String> names;

  OutputSheet(MapModel model, String name) {
    this.model = model;
    RecordType type = MapModel.entryType(model.type, MapModel.OUTPUTS);
    output = model.part(MapModel.OUTPUTS).entry(name);
    columns = output.setting(type, MapModel.COLUMNS);
    except = output.setting(type, "except");
    listed =
        new ValuesSheet(model, columns, MapModel.entryType(type, MapModel.COLUMNS), "Column") {
          @Override
          void renamed(String column, String newName) {
            model.noteRename(name, column, newName);
            leaveOut(column);
          }
        };
    variables = model.draft.scope().variables();
    List<String> wholes = Plain.texts(output.setting(type, "allOf").data());
    List<String> left = Plain.texts(except.data());
    for (String whole : wholes.isEmpty() && !left.isEmpty() ? List.of(Expression.ROW) : wholes) {
      variables.getOrDefault(whole, Schema.EMPTY).names().stream()
          .filter(column -> !left.contains(column))
          .forEach(column -> passed.putIfAbsent(column, Reference.spell(whole, column)));
    }
    Set<String> all = new LinkedHashSet<>(passed.keySet());
    all.addAll(listed.names());
    names = List.copyOf(all);
  }

  @Override
  public List<Heading> headings() {
    return listed.headings();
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
  public boolean grows() {
    return true;
  }

  @Override
  public String expression(int row) {
    Object own = columns.entry(names.get(row)).data();
    return isListed(row)
        ? Plain.text(own instanceof Map<?, ?> ? Plain.map(own).get(MapModel.VALUE) : own)
        : requireNonNull(passed.get(names.get(row)));
  }

  @Override
  public Cell cell(int row, int column) {
    if (row == size()) {
      Cell cell = listed.cell(listed.size(), column);
      return size() == 0 && column == EXPRESSION
          ? cell.hinting("All of row, until you add columns")
          : cell;
    }
    Slot entry = columns.entry(names.get(row));
    if (isListed(row)) {
      Cell cell = listed.cell(entry, column);
      return column == ValuesSheet.NAME ? cell.clearedBy(() -> remove(Set.of(row))) : cell;
    }
    // Changing a column that is passed on lists it, in the same edit.
    Predicate<String> setter =
        typed ->
            model.draft.together(
                () -> {
                  entry.set(expression(row));
                  listed.cell(entry, column).set(typed);
                });
    Column read = new Expression(expression(row)).asColumnOf(variables);
    Cell cell =
        switch (column) {
          case EXPRESSION ->
              Cell.text(expression(row), setter)
                  .asCode()
                  .completedBy(new JavaProposer(model.draft));
          case ValuesSheet.NAME -> Cell.text(names.get(row), setter);
          default ->
              Cell.text("", setter)
                  .offering(() -> Cells.TYPES)
                  .hinting(read == null ? "" : read.type().toString());
        };
    return cell.asMuted()
        .checkedIn(model.draft)
        .troubledBy(entry.problems())
        .clearedBy(() -> remove(Set.of(row)));
  }

  @Override
  public void drop(int row, List<Reference> dropped) {
    if (row < 0) {
      listed.drop(row, dropped);
    } else {
      cell(row, EXPRESSION).set(MapSheet.withDropped(expression(row), dropped.get(0)));
    }
  }

  @Override
  public void remove(Set<Integer> rows) {
    together(
        () -> {
          for (int row : rows) {
            columns.entry(names.get(row)).remove();
            leaveOut(names.get(row));
          }
        });
  }

  /** Columns that are passed on have their input's order, so moving one lists them all. */
  @Override
  public void move(int row, int to) {
    List<Integer> order = new ArrayList<>(IntStream.range(0, size()).boxed().toList());
    order.add(to, order.remove(row));
    boolean amongListed = Math.min(row, to) >= passed.size();
    Map<String, @Nullable Object> moved = new LinkedHashMap<>();
    for (int each : order) {
      if (isListed(each) || !amongListed) {
        moved.put(
            names.get(each),
            isListed(each) ? columns.entry(names.get(each)).data() : expression(each));
      }
    }
    together(
        () -> {
          columns.set(moved);
          if (!amongListed) {
            except.remove();
            output.entry("allOf").remove();
          }
        });
  }

  @Override
  public void together(Runnable work) {
    model.draft.together(work);
  }

  /** Gives each column without an expression the input of its name; an empty output gets all. */
  void autoMap() {
    Map<String, Reference> inputs = new LinkedHashMap<>();
    variables.forEach(
        (variable, schema) ->
            schema
                .names()
                .forEach(
                    name ->
                        inputs.putIfAbsent(Names.fold(name), new Reference(variable, name, 0, 0))));
    if (size() == 0) {
      drop(-1, List.copyOf(inputs.values()));
    }
    for (int row = 0; row < size(); row++) {
      Reference input = inputs.get(Names.fold(names.get(row)));
      if (input != null && expression(row).isBlank()) {
        drop(row, List.of(input));
      }
    }
  }

  /** Adds the columns that are not there yet, with their types and without expressions. */
  void addColumns(Map<String, @Nullable Object> schema) {
    schema.forEach(
        (name, column) -> {
          if (!names.contains(name)) {
            String declared = Plain.text(Plain.map(column).getOrDefault(MapModel.TYPE, column));
            Map<String, String> details = new LinkedHashMap<>();
            details.put(MapModel.TYPE, declared.replaceFirst(" (key|required)$", ""));
            if (declared.endsWith(" key") || declared.endsWith(" required")) {
              details.put(declared.substring(declared.lastIndexOf(' ') + 1), "true");
            }
            columns.entry(name).set(details);
          }
        });
  }

  private boolean isListed(int row) {
    return Plain.map(columns.data()).containsKey(names.get(row))
        || !passed.containsKey(names.get(row));
  }

  private void leaveOut(String column) {
    if (passed.containsKey(column)) {
      except.entry(Plain.items(except.data()).size()).set(column);
    }
  }
}
