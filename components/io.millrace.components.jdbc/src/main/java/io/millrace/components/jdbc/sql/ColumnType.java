package io.millrace.components.jdbc.sql;

import io.millrace.api.data.DataType;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/**
 * How a database's type is held in batches.
 *
 * @param stored the type that values travel in
 * @param natural the type that a schema read from the table shows
 * @param limits what else a value must meet to be stored unchanged
 */
public record ColumnType(DataType stored, DataType natural, List<Limit> limits)
    implements Serializable {
  public static ColumnType of(DataType type, Limit... limits) {
    return new ColumnType(type, type, List.of(limits));
  }

  public ColumnType shownAs(DataType other) {
    return new ColumnType(stored, other, limits);
  }

  public ColumnType and(Limit limit) {
    List<Limit> all = new ArrayList<>(limits);
    all.add(limit);
    return new ColumnType(stored, natural, all);
  }
}
