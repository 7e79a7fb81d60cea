package io.millrace.components.jdbc.transaction;

import io.millrace.api.SinkContext;
import io.millrace.api.TableAction;
import io.millrace.components.jdbc.sql.TableName;
import io.millrace.components.jdbc.table.Catalog;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A table that a sink writes, and what is to be done to it first.
 *
 * @param adds whether the sink inserts rows
 * @param definition gives what follows the name in {@code CREATE TABLE}
 * @param partition the only one to write and to empty
 */
public record Target(
    Catalog.Located table,
    TableAction action,
    boolean adds,
    Supplier<String> definition,
    @Nullable String partition,
    SinkContext context) {

  public TableName name() {
    return table.name();
  }

  public boolean drops() {
    return action == TableAction.DROP_AND_CREATE || action == TableAction.DROP_IF_EXISTS_AND_CREATE;
  }

  /** Whether the rows go into the table as it is defined now. */
  public boolean keepsDefinition() {
    return table.exists() && !drops();
  }
}
