package io.millrace.components.core.map;

import io.millrace.api.data.Batch;
import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.api.data.Vector;
import io.millrace.api.data.VectorBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The columns of a lookup that are kept: its keys, and those that something reads. */
final class StoredColumns {
  private final Schema whole;
  private final Schema schema;
  private final int[] keyIndexes;

  StoredColumns(LookupPlan lookup, Set<String> used) {
    whole = lookup.schema().asOptional();
    List<Column> columns = new ArrayList<>();
    keyIndexes = new int[lookup.keys().size()];
    for (LookupPlan.Key key : lookup.keys()) {
      keyIndexes[columns.size()] = columns.size();
      columns.add(whole.column(key.column()));
    }
    for (Column column : whole.columns()) {
      if (used.contains(column.name()) && !columns.contains(column)) {
        columns.add(column);
      }
    }
    schema = new Schema(columns);
  }

  Schema schema() {
    return schema;
  }

  int[] keyIndexes() {
    return keyIndexes;
  }

  /** Returns the kept columns of the lookup's rows. */
  Batch narrow(Batch rows) {
    Vector[] columns = new Vector[schema.size()];
    for (int i = 0; i < columns.length; i++) {
      columns[i] = rows.column(whole.indexOf(schema.column(i).name()));
    }
    return Batch.of(schema, rows.size(), columns);
  }

  /** Returns kept rows with each column where expressions expect it. */
  Batch widen(Batch rows) {
    return Batch.lazy(
        whole,
        rows.size(),
        index -> {
          Column column = whole.column(index);
          int kept = schema.indexOf(column.name());
          return kept >= 0 ? rows.column(kept) : nulls(column.type(), rows.size());
        });
  }

  static Vector nulls(DataType type, int size) {
    VectorBuilder values = VectorBuilder.of(type, size);
    for (int row = 0; row < size; row++) {
      values.addNull();
    }
    return values.build();
  }
}
