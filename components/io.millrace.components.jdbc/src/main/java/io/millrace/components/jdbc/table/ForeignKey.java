package io.millrace.components.jdbc.table;

import io.millrace.components.jdbc.sql.TableName;
import java.util.List;

/** The columns of a child table that refer to those of its parent. */
public record ForeignKey(
    TableName child, List<String> columns, TableName parent, List<String> parentColumns) {
  public boolean refersToItsOwnTable() {
    return child.equals(parent);
  }
}
