package io.millrace.components.jdbc.write;

import static java.util.Objects.requireNonNull;

import io.millrace.api.JobException;
import io.millrace.api.Rejects;
import io.millrace.api.data.Batch;
import io.millrace.api.data.BytesVector;
import io.millrace.api.data.Schema;
import io.millrace.api.data.ValueException;
import io.millrace.api.data.Vector;
import io.millrace.components.jdbc.sql.Conversion;
import io.millrace.components.jdbc.sql.Faults;
import io.millrace.components.jdbc.sql.Limit;
import io.millrace.components.jdbc.sql.Spelling;
import io.millrace.components.jdbc.sql.TableColumn;
import io.millrace.support.text.ValueText;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Which input column goes to which column of a table, and whether its values fit there. */
final class Binding implements Serializable {
  private final Schema input;
  private final int[] inputIndexes;
  private final List<TableColumn> columns;
  private final Schema stored;
  private final boolean emptyAsNull;

  /**
   * Matches columns by name.
   *
   * @param targets the name of the table's column for each input column that is written
   */
  Binding(
      Schema input,
      Map<String, String> targets,
      List<TableColumn> available,
      String table,
      boolean emptyAsNull) {
    this.input = input;
    this.emptyAsNull = emptyAsNull;
    inputIndexes = new int[targets.size()];
    columns = Spelling.columns(targets.values(), available, table);
    Map<String, String> sources = new HashMap<>();
    int index = 0;
    for (String source : targets.keySet()) {
      String column = columns.get(index).name();
      String earlier = sources.put(column, source);
      if (earlier != null) {
        throw new JobException(
            "the input's %s and %s would both go to column %s of %s"
                .formatted(earlier, source, column, table));
      }
      inputIndexes[index++] = input.indexOf(source);
    }
    stored = TableColumn.storedSchema(columns);
  }

  List<TableColumn> columns() {
    return columns;
  }

  /** Returns where the values of some input columns stand in a stored batch. */
  int[] indexesOf(Collection<String> inputNames) {
    int[] indexes = new int[inputNames.size()];
    int count = 0;
    for (String name : inputNames) {
      int wanted = input.indexOf(name);
      int index = 0;
      while (inputIndexes[index] != wanted) {
        index++;
      }
      indexes[count++] = index;
    }
    return indexes;
  }

  List<TableColumn> columns(int[] indexes) {
    List<TableColumn> chosen = new ArrayList<>();
    for (int index : indexes) {
      chosen.add(columns.get(index));
    }
    return chosen;
  }

  List<String> names(int[] indexes) {
    return TableColumn.names(columns(indexes));
  }

  /** Converts a batch to the table's types, and rejects the rows that the table would alter. */
  Piece fit(Batch batch, Rejects rejects) {
    Batch rows = Piece.detached(batch);
    Faults faults = new Faults();
    Vector[] vectors = new Vector[columns.size()];
    for (int index = 0; index < vectors.length; index++) {
      vectors[index] = fit(rows.column(inputIndexes[index]), index, faults);
    }
    for (Map.Entry<Integer, ValueException> fault : faults.byRow().entrySet()) {
      rejects.reject(rows, fault.getKey(), fault.getValue().code(), fault.getValue().getMessage());
    }
    return new Piece(
        faults.removeFrom(rows), faults.removeFrom(Batch.of(stored, rows.size(), vectors)));
  }

  private Vector fit(Vector given, int index, Faults faults) {
    TableColumn column = columns.get(index);
    String name = input.column(inputIndexes[index]).name();
    Vector values =
        emptyAsNull && given instanceof BytesVector text ? withEmptyAsNull(text) : given;
    Vector converted = Conversion.convert(values, column.type().stored(), name, faults);
    for (Limit limit : column.type().limits()) {
      if (!(limit instanceof Limit.Range range && range.admitsAll(converted))) {
        check(converted, limit, column, name, faults);
      }
    }
    return converted;
  }

  private static void check(
      Vector values, Limit limit, TableColumn column, String name, Faults faults) {
    for (int row = 0; row < values.size(); row++) {
      if (values.isNull(row)) {
        if (limit instanceof Limit.NowForNull && !column.nullable()) {
          faults.add(row, name, ValueException.required());
        }
      } else if (!limit.admits(values, row)) {
        String text = ValueText.format(requireNonNull(values.get(row)));
        String advice =
            text.isEmpty()
                ? "emptyAsNull: true stores null instead"
                : limit instanceof Limit.Explained explained ? explained.advice() : "";
        String message =
            ValueException.quote(text)
                + " does not fit the table's "
                + column.declared().describe()
                + " exactly"
                + (advice.isEmpty() ? "" : "; " + advice);
        faults.add(row, name, new ValueException(ValueException.DOES_NOT_FIT, message));
      }
    }
  }

  private static Vector withEmptyAsNull(BytesVector text) {
    int[] rows = new int[text.size()];
    Arrays.setAll(rows, row -> text.lengths()[row] == 0 ? -1 : row);
    return text.select(rows, rows.length);
  }
}
