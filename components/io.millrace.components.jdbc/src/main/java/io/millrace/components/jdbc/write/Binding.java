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
import java.util.List;
import java.util.Map;

/** Which input column goes to which column of a table, and whether its values fit there. */
final class Binding implements Serializable {
  private final Schema input;
  private final int[] inputIndexes;
  private final List<TableColumn> columns = new ArrayList<>();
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
    for (Map.Entry<String, String> target : targets.entrySet()) {
      TableColumn column = Spelling.column(target.getValue(), available, table);
      int earlier = TableColumn.names(columns).indexOf(column.name());
      if (earlier >= 0) {
        throw new JobException(
            "the input's %s and %s would both go to column %s of %s"
                .formatted(
                    input.column(inputIndexes[earlier]).name(),
                    target.getKey(),
                    column.name(),
                    table));
      }
      inputIndexes[columns.size()] = input.indexOf(target.getKey());
      columns.add(column);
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
      int index = 0;
      while (inputIndexes[index] != input.indexOf(name)) {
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
      TableColumn column = columns.get(index);
      String name = input.column(inputIndexes[index]).name();
      Vector values = rows.column(inputIndexes[index]);
      if (emptyAsNull && values instanceof BytesVector text) {
        values = withEmptyAsNull(text);
      }
      vectors[index] = Conversion.convert(values, column.type().stored(), name, faults);
      for (Limit limit : column.type().limits()) {
        check(vectors[index], limit, column, name, faults);
      }
    }
    for (Map.Entry<Integer, ValueException> fault : faults.byRow().entrySet()) {
      rejects.reject(rows, fault.getKey(), fault.getValue().code(), fault.getValue().getMessage());
    }
    return new Piece(
        faults.removeFrom(rows), faults.removeFrom(Batch.of(stored, rows.size(), vectors)));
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
