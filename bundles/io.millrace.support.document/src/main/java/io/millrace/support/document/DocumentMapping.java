package io.millrace.support.document;

import static java.util.Objects.requireNonNull;

import io.millrace.api.Planner;
import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Kind;
import io.millrace.api.data.Schema;
import io.millrace.api.data.ValueException;
import io.millrace.support.text.Json;
import io.millrace.support.text.Names;
import io.millrace.support.text.ValueText;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Where each column of a row stands in a document of nested maps. A column is a field of its own
 * name, under the parent path that the mapping gives it, or else at the top. A document column
 * whose parent is {@link #WHOLE}, as a lone one's is by default, stands for the document itself.
 */
public final class DocumentMapping {
  public static final String WHOLE = "$";

  private final Schema schema;
  private final List<List<String>> paths = new ArrayList<>();
  private final Map<String, String> problems = new LinkedHashMap<>();

  private DocumentMapping(Schema schema, Map<String, String> parents, boolean reading) {
    this.schema = schema;
    for (String name : parents.keySet()) {
      if (schema.indexOf(name) < 0) {
        problems.put(name, "there is no column '" + name + "'" + Names.hint(name, schema.names()));
      }
    }
    Map<String, String> filled = fill(schema, parents);
    for (Column column : schema.columns()) {
      String parent = requireNonNull(filled.get(column.name()));
      paths.add(pathOf(column, parent, reading ? column.sourceName() : column.name()));
    }
    findConflicts(reading);
  }

  /**
   * Returns the parent of every column, in the schema's order, as a form's table shows them: the
   * given one, or else its default, which is empty for the top level.
   */
  public static Map<String, String> fill(Schema schema, Map<String, String> parents) {
    Map<String, String> filled = new LinkedHashMap<>();
    for (Column column : schema.columns()) {
      boolean lone = schema.size() == 1 && column.type().kind() == Kind.DOCUMENT;
      filled.put(column.name(), parents.getOrDefault(column.name(), lone ? WHOLE : ""));
    }
    return filled;
  }

  /** For turning rows into documents. See {@link #problems} before using it. */
  public static DocumentMapping forWriting(Schema schema, Map<String, String> parents) {
    return new DocumentMapping(schema, parents, false);
  }

  /** For turning documents into rows, where a column's {@code source} names its field. */
  public static DocumentMapping forReading(Schema schema, Map<String, String> parents) {
    return new DocumentMapping(schema, parents, true);
  }

  private List<String> pathOf(Column column, String parent, String field) {
    if (parent.equals(WHOLE)) {
      if (column.type().kind() == Kind.DOCUMENT) {
        return List.of();
      }
      problems.put(
          column.name(),
          "only a document column can stand for the whole document, and "
              + column.name()
              + " is of type "
              + column.type());
      return List.of(field);
    }
    try {
      List<String> path = ParentPath.parse(parent);
      path.add(field);
      return List.copyOf(path);
    } catch (IllegalArgumentException e) {
      problems.put(column.name(), String.valueOf(e.getMessage()));
      return List.of(field);
    }
  }

  /** A field cannot be both a column and a parent, except that a reader may take it whole too. */
  private void findConflicts(boolean reading) {
    Map<List<String>, Column> columns = new HashMap<>();
    for (int index = 0; index < paths.size(); index++) {
      columns.put(paths.get(index), schema.column(index));
    }
    for (int index = 0; index < paths.size(); index++) {
      List<String> path = paths.get(index);
      for (int length = 1; length < path.size(); length++) {
        Column outer = columns.get(path.subList(0, length));
        if (outer != null && !(reading && outer.type().accepts(DataType.DOCUMENT))) {
          String name = schema.column(index).name();
          problems.putIfAbsent(
              name,
              "'"
                  + ParentPath.format(path.subList(0, length))
                  + "' cannot be a parent of "
                  + name
                  + ", because it is the field of the column "
                  + outer.name()
                  + "; give one of them another parent");
        }
      }
    }
  }

  /** The mistakes in the mapping, by the key that each stands at. */
  public Map<String, String> problems() {
    return Collections.unmodifiableMap(problems);
  }

  /** Reports the mistakes at their keys of the named setting. */
  public void report(Planner planner, String setting) {
    problems.forEach(
        (column, message) -> {
          if (planner.isKnown(setting, column)) {
            planner.problem(message, setting, column);
          }
        });
  }

  /** The names that lead to a column's field, its own last; none for the whole document. */
  public List<String> path(int column) {
    return paths.get(column);
  }

  /** Returns the index of the column at this path, or -1. */
  public int columnAt(List<String> path) {
    return paths.indexOf(path);
  }

  /** Whether a column stands for the whole document. */
  public boolean hasWhole() {
    return paths.contains(List.of());
  }

  /**
   * Nests a row's values, which are not changed.
   *
   * @param keepNulls whether a null column becomes a null field, or is left out
   * @throws ValueException if a whole document and another column disagree about a field
   */
  public Map<String, @Nullable Object> toDocument(@Nullable Object[] row, boolean keepNulls) {
    Map<String, @Nullable Object> document = new LinkedHashMap<>();
    for (int index = 0; index < row.length; index++) {
      List<String> path = paths.get(index);
      if (!path.isEmpty() && (row[index] != null || keepNulls)) {
        Map<String, @Nullable Object> parent = document;
        for (int depth = 0; depth < path.size() - 1; depth++) {
          parent = fields(parent.computeIfAbsent(path.get(depth), name -> new LinkedHashMap<>()));
        }
        parent.put(path.get(path.size() - 1), row[index]);
      }
    }
    for (int index = 0; index < row.length; index++) {
      if (row[index] != null && paths.get(index).isEmpty()) {
        try {
          document = union(document, fields(row[index]), 0);
        } catch (ValueException e) {
          throw e.in(schema.column(index));
        }
      }
    }
    return document;
  }

  private static Map<String, @Nullable Object> union(
      Map<String, @Nullable Object> first, Map<String, @Nullable Object> second, int depth) {
    if (depth > ParentPath.MAX_DEPTH) {
      throw tooDeep();
    }
    Map<String, @Nullable Object> union = new LinkedHashMap<>(first);
    second.forEach(
        (name, value) -> {
          Object other = union.get(name);
          if (other == null) {
            union.put(name, value);
          } else if (other instanceof Map && value instanceof Map) {
            union.put(name, union(fields(other), fields(value), depth + 1));
          } else if (value != null && !Objects.deepEquals(other, value)) {
            throw new ValueException(
                ValueException.INVALID,
                "another column gives its field '" + name + "' a different value");
          }
        });
    return union;
  }

  /** The refusal of a document that is nested beyond {@link ParentPath#MAX_DEPTH}. */
  public static ValueException tooDeep() {
    return new ValueException(
        ValueException.DOES_NOT_FIT,
        "a document may be nested " + ParentPath.MAX_DEPTH + " levels at most");
  }

  /**
   * Returns what a document holds for a column, not yet fitted to its type; null if nothing.
   *
   * @throws ValueException if a parent is there, but is not a map
   */
  public @Nullable Object valueOf(int column, Map<String, ?> document) {
    List<String> path = paths.get(column);
    Object value = document;
    for (int depth = 0; depth < path.size() && value != null; depth++) {
      if (!(value instanceof Map<?, ?> parent)) {
        throw new ValueException(
            ValueException.INVALID,
            "its parent "
                + ParentPath.format(path.subList(0, depth))
                + " holds "
                + ValueException.quote(ValueText.format(value))
                + " instead of fields");
      }
      value = parent.get(path.get(depth));
    }
    return value;
  }

  /**
   * The shape of the documents, with each column's type in place of its value. Columns that have a
   * {@linkplain #problems problem} are left out, so a form can show it while the user types.
   */
  public Map<String, @Nullable Object> outline() {
    @Nullable Object[] types = new Object[schema.size()];
    for (int index = 0; index < types.length; index++) {
      Column column = schema.column(index);
      List<String> path = paths.get(index);
      if (problems.containsKey(column.name())) {
        continue;
      }
      if (path.isEmpty()) {
        types[index] = Map.of("(fields of " + column.name() + ")", "...");
      } else if (!holdsOtherColumns(path)) {
        types[index] = column.type().toString();
      }
    }
    return toDocument(types, false);
  }

  private boolean holdsOtherColumns(List<String> parent) {
    for (int index = 0; index < paths.size(); index++) {
      List<String> path = paths.get(index);
      if (path.size() > parent.size()
          && path.subList(0, parent.size()).equals(parent)
          && !problems.containsKey(schema.column(index).name())) {
        return true;
      }
    }
    return false;
  }

  /** The {@link #outline} as indented JSON. */
  public String preview() {
    return Json.formatIndented(outline());
  }

  @SuppressWarnings("unchecked") // The maps of a document have strings for keys.
  private static Map<String, @Nullable Object> fields(@Nullable Object map) {
    return (Map<String, @Nullable Object>) requireNonNull(map);
  }
}
