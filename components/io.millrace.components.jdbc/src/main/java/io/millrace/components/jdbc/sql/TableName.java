package io.millrace.components.jdbc.sql;

import java.io.Serializable;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A table's name, unquoted.
 *
 * @param schema its schema, which MySQL calls a database; null for the connection's default
 */
public record TableName(@Nullable String schema, String name) implements Serializable {
  public TableName sibling(String otherName) {
    return new TableName(schema, otherName);
  }

  // A record's own equals and hashCode link at run time, which a short job would feel.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof TableName table
        && name.equals(table.name)
        && Objects.equals(schema, table.schema);
  }

  @Override
  public int hashCode() {
    return name.hashCode();
  }

  @Override
  public String toString() {
    return schema == null ? name : schema + "." + name;
  }
}
