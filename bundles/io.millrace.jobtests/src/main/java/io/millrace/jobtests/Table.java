package io.millrace.jobtests;

import static java.util.Objects.requireNonNull;

import io.millrace.api.JobException;
import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Kind;
import io.millrace.api.data.Schema;
import io.millrace.api.data.ValueException;
import io.millrace.model.Position;
import io.millrace.model.Problems;
import io.millrace.model.yaml.Expect;
import io.millrace.model.yaml.Node;
import io.millrace.model.yaml.Scalar;
import io.millrace.model.yaml.Sequence;
import io.millrace.support.text.Names;
import io.millrace.support.text.ValueText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Rows as a test file states them.
 *
 * @param columns those that the rows have; none stands for all
 * @param rows a list of lists, or the name of a CSV file
 */
record Table(Position position, List<Scalar> columns, @Nullable Node rows) {
  /** The CSV file that holds the rows, if they are not in the test file. */
  @Nullable Path file() {
    return rows instanceof Scalar name
        ? position.file().resolveSibling(name.text()).normalize()
        : null;
  }

  /** Whether it states no row, which can be told without knowing the columns. */
  boolean isEmpty() {
    Path file = file();
    try {
      return file == null ? Expect.items(rows).isEmpty() : Files.readAllLines(file).size() <= 1;
    } catch (IOException unreadable) {
      return false;
    }
  }

  /** The stated columns of a flow, free of what only concerns its own file format. */
  Schema columnsOf(Schema flow, Problems problems) {
    Set<String> names = new LinkedHashSet<>(columns.isEmpty() ? flow.names() : List.of());
    for (Scalar name : columns) {
      if (flow.indexOf(name.text()) < 0) {
        problems.add(
            name.position(),
            "there is no column '" + name.text() + "'" + Names.hint(name.text(), flow.names()));
      } else if (!names.add(name.text())) {
        problems.add(name.position(), "the column '" + name.text() + "' is named twice");
      }
    }
    return new Schema(
        names.stream()
            .map(name -> flow.column(flow.indexOf(name)).withPattern(null).withSource(null))
            .map(
                column ->
                    column.type().kind() == Kind.OBJECT ? column.withType(DataType.STRING) : column)
            .toList());
  }

  /** Returns the rows' Java values, in the order of what {@link #columnsOf} gave. */
  List<@Nullable Object[]> read(Schema schema, Problems problems) {
    Path file = file();
    if (file != null) {
      try {
        return CsvFile.read(file, schema);
      } catch (JobException e) {
        problems.add(requireNonNull(rows).position(), e.getMessage());
        return List.of();
      }
    }
    List<@Nullable Object[]> values = new ArrayList<>();
    for (Node row : Expect.items(rows)) {
      if (row instanceof Sequence cells && cells.items().size() == schema.size()) {
        @Nullable Object[] parsed = new Object[schema.size()];
        for (int index = 0; index < parsed.length; index++) {
          parsed[index] = parse(schema.column(index), cells.items().get(index), problems);
        }
        values.add(parsed);
      } else {
        problems.add(
            row.position(),
            "a row must be a list with a value for each of "
                + schema.names()
                + "; 'columns' names others");
      }
    }
    return values;
  }

  static @Nullable Object parse(Column column, Node cell, Problems problems) {
    try {
      if (cell.isNull() && column.required()) {
        throw ValueException.required();
      }
      String text = Expect.text(cell, column.name(), problems);
      return text == null ? null : ValueText.parse(column.type(), text);
    } catch (ValueException e) {
      problems.add(cell.position(), e.in(column).getMessage());
      return null;
    }
  }

  /** Returns the cells of a row as a test file spells them. */
  static List<@Nullable String> texts(@Nullable Object[] row) {
    List<@Nullable String> cells = new ArrayList<>();
    for (Object value : row) {
      cells.add(value == null ? null : ValueText.format(value));
    }
    return cells;
  }
}
