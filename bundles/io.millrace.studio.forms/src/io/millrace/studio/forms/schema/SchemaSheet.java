package io.millrace.studio.forms.schema;

import io.millrace.studio.forms.data.Plain;
import io.millrace.studio.forms.fields.Cells;
import io.millrace.studio.forms.grid.Cell;
import io.millrace.studio.forms.grid.Sheet;
import io.millrace.studio.forms.schema.ColumnDraft.Part;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The columns in the schema editor, with an undo history of their own until they are saved. */
public final class SchemaSheet implements Sheet {
  private static final List<Heading> HEADINGS =
      List.of(
          new Heading("Column", 14, 4),
          new Heading("Type", 10, 1),
          new Heading("Key", 3, 0),
          new Heading("Nullable", 7, 0),
          new Heading("Length", 6, 0),
          new Heading("Scale", 5, 0),
          new Heading("Date pattern", 12, 2),
          new Heading("Name in the source", 16, 2));
  private static final List<Part> PARTS =
      List.of(
          Part.TYPE, Part.KEY, Part.NULLABLE, Part.LENGTH, Part.SCALE, Part.PATTERN, Part.SOURCE);
  private static final List<String> PATTERNS =
      List.of(
          "yyyy-MM-dd",
          "dd/MM/yyyy",
          "MM/dd/yyyy",
          "dd.MM.yyyy",
          "yyyyMMdd",
          "yyyy-MM-dd HH:mm:ss",
          "HH:mm:ss");

  /** The names that Talend and Java have for some types. */
  private static final Map<String, String> OTHER_NAMES =
      Map.of("integer", "int", "bigdecimal", "decimal", "byte[]", "bytes", "character", "string");

  private final List<ColumnDraft> initial;
  private final boolean editable;
  private final Deque<List<ColumnDraft>> undoable = new ArrayDeque<>();
  private final Deque<List<ColumnDraft>> redoable = new ArrayDeque<>();
  private List<ColumnDraft> columns;
  private boolean gathering;
  private @Nullable Verdict verdict;

  private record Verdict(List<ColumnDraft> columns, Optional<String> problem) {}

  public SchemaSheet(Map<String, @Nullable Object> data, boolean editable) {
    this.editable = editable;
    List<ColumnDraft> read = new ArrayList<>();
    data.forEach((name, column) -> read.add(ColumnDraft.read(name, name, column)));
    initial = List.copyOf(read);
    columns = initial;
  }

  @Override
  public List<Heading> headings() {
    return HEADINGS;
  }

  @Override
  public int size() {
    return columns.size();
  }

  @Override
  public boolean grows() {
    return editable;
  }

  @Override
  public Cell cell(int row, int column) {
    if (row == size()) {
      return column > 0
          ? Cell.readOnly("")
          : Cell.text("", name -> name.isEmpty() || add(name)).hinting("Add a column…");
    }
    ColumnDraft own = columns.get(row);
    if (column == 0) {
      return editable
          ? Cell.text(own.name(), name -> rename(row, name)).clearedBy(() -> remove(Set.of(row)))
          : Cell.readOnly(own.name());
    }
    Part part = PARTS.get(column - 1);
    boolean flag = part == Part.KEY || part == Part.NULLABLE;
    Predicate<String> setter = value -> change(all -> all.set(row, all.get(row).with(part, value)));
    if (!editable || (!own.takes(part) && own.get(part).isEmpty())) {
      return Cell.readOnly(flag ? (own.is(part) ? "✓" : "") : own.get(part));
    } else if (flag) {
      return Cell.check(own.get(part), setter);
    } else if (part == Part.TYPE) {
      return Cell.choice(
              own.get(part),
              Cells.TYPES,
              type ->
                  !type.isEmpty()
                      && setter.test(OTHER_NAMES.getOrDefault(type.toLowerCase(Locale.ROOT), type)))
          .troubledBy(own.problems(part));
    }
    return Cell.text(own.get(part), setter)
        .offering(() -> part == Part.PATTERN ? PATTERNS : List.of())
        .troubledBy(own.problems(part));
  }

  @Override
  public boolean addBlank() {
    return add(Plain.freeName("newColumn", names(columns)));
  }

  @Override
  public void remove(Set<Integer> rows) {
    if (editable) {
      change(all -> new TreeSet<>(rows).descendingSet().forEach(row -> all.remove((int) row)));
    }
  }

  @Override
  public void move(int row, int to) {
    change(all -> all.add(to, all.remove(row)));
  }

  @Override
  public void together(Runnable work) {
    undoable.push(columns);
    gathering = true;
    work.run();
    gathering = false;
  }

  /** Puts other columns in place of all. Those of the same name count as the same. */
  void replace(Map<String, @Nullable Object> data) {
    Map<String, @Nullable String> origins = new HashMap<>();
    columns.forEach(column -> origins.put(column.name(), column.origin()));
    change(
        all -> {
          all.clear();
          data.forEach(
              (name, column) -> all.add(ColumnDraft.read(origins.get(name), name, column)));
        });
  }

  void undo() {
    step(undoable, redoable);
  }

  void redo() {
    step(redoable, undoable);
  }

  boolean isChanged() {
    return !columns.equals(initial);
  }

  /** The first mistake, with its column's name. */
  Optional<String> problem() {
    if (verdict == null || !verdict.columns().equals(columns)) {
      verdict = new Verdict(columns, findProblem());
    }
    return verdict.problem();
  }

  private Optional<String> findProblem() {
    return columns.stream()
        .flatMap(
            column ->
                PARTS.stream()
                    .flatMap(part -> column.problems(part).stream())
                    .map(problem -> column.name() + ": " + problem))
        .findFirst();
  }

  SchemaChange result() {
    Map<String, @Nullable Object> after = new LinkedHashMap<>();
    Map<String, String> renames = new LinkedHashMap<>();
    for (ColumnDraft column : columns) {
      after.put(column.name(), column.data());
      if (column.origin() != null && !column.origin().equals(column.name())) {
        renames.put(column.origin(), column.name());
      }
    }
    return new SchemaChange(names(initial), after, renames);
  }

  private boolean add(String name) {
    return !names(columns).contains(name)
        && change(all -> all.add(ColumnDraft.read(null, name, "string")));
  }

  private boolean rename(int row, String name) {
    int taken = names(columns).indexOf(name);
    return !name.isEmpty()
        && (taken < 0 || taken == row)
        && change(all -> all.set(row, all.get(row).named(name)));
  }

  private boolean change(Consumer<List<ColumnDraft>> edit) {
    List<ColumnDraft> changed = new ArrayList<>(columns);
    edit.accept(changed);
    if (!changed.equals(columns)) {
      if (!gathering) {
        undoable.push(columns);
      }
      redoable.clear();
      columns = changed;
    }
    return true;
  }

  private void step(Deque<List<ColumnDraft>> from, Deque<List<ColumnDraft>> to) {
    if (!from.isEmpty()) {
      to.push(columns);
      columns = from.pop();
    }
  }

  private static List<String> names(List<ColumnDraft> all) {
    return all.stream().map(ColumnDraft::name).toList();
  }
}
