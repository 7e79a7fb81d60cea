package io.millrace.components.core.sort;

import io.millrace.api.data.Batch;
import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.api.data.Vector;
import io.millrace.components.core.Columns;
import java.util.ArrayList;
import java.util.List;

/**
 * The order of a sort, and the columns that it adds to each row: keys that have to be derived, and
 * last the row's position in the input. That breaks every tie, which makes the sort stable however
 * the rows were shared among threads.
 */
final class RowOrder {
  private final Schema input;
  private final Schema keyed;
  private final List<DerivedKey> derived = new ArrayList<>();
  private final KeyPart[] parts;

  private final boolean mayTie;

  RowOrder(Schema input, List<SortKey> keys) {
    this(input, keys, true);
  }

  /** Without {@code mayTie}, the keys tell all rows apart, and no position is added. */
  RowOrder(Schema input, List<SortKey> keys, boolean mayTie) {
    this.input = input;
    this.mayTie = mayTie;
    List<DataType> types = new ArrayList<>();
    for (Column column : input.columns()) {
      types.add(column.type());
    }
    List<KeyPart> steps = new ArrayList<>();
    for (SortKey key : keys) {
      int column = key.column();
      if (DerivedKey.isNeeded(key, types.get(column))) {
        derived.add(new DerivedKey(key, input.column(column)));
        column = types.size();
        types.add(DataType.BYTES);
      }
      steps.addAll(KeyPart.of(column, types.get(column), key.descending(), key.nullsFirst()));
    }
    if (mayTie) {
      steps.addAll(KeyPart.of(types.size(), DataType.LONG, false, false));
      types.add(DataType.LONG);
    }
    parts = steps.toArray(new KeyPart[0]);
    // Named by number, since any other name could be one of the input's.
    List<Column> columns = new ArrayList<>();
    for (DataType type : types) {
      columns.add(Column.of(Integer.toString(columns.size()), type));
    }
    keyed = new Schema(columns);
  }

  /** The input's columns and the added ones. */
  Schema keyedSchema() {
    return keyed;
  }

  List<KeyPart> parts() {
    return List.of(parts);
  }

  Batch addKeys(Batch rows, long position) {
    Vector[] columns = new Vector[keyed.size()];
    for (int index = 0; index < input.size(); index++) {
      columns[index] = rows.column(index);
    }
    for (int index = 0; index < derived.size(); index++) {
      columns[input.size() + index] = derived.get(index).of(rows);
    }
    if (mayTie) {
      columns[columns.length - 1] = Columns.numbers(position, rows.size());
    }
    return Batch.of(keyed, rows.size(), columns);
  }

  Batch dropKeys(Batch rows) {
    return Batch.lazy(input, rows.size(), rows::column);
  }

  int compare(Batch left, int leftRow, Batch right, int rightRow) {
    for (KeyPart part : parts) {
      int order = part.compare(left, leftRow, right, rightRow);
      if (order != 0) {
        return order;
      }
    }
    return 0;
  }
}
