package io.millrace.components.jdbc.write;

import io.millrace.api.TableAction;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What to write and how: JdbcTableOutput's settings, for the classes that carry them out.
 *
 * @param keys input columns; if there are none, the table's primary key
 * @param columns the table's column for each input column whose name differs
 */
public record Write(
    @Nullable String schemaName,
    String table,
    @Nullable String partition,
    TableAction tableAction,
    DataAction action,
    List<String> keys,
    Map<String, String> columns,
    List<String> keepOnUpdate,
    boolean rejectUnmatched,
    boolean emptyAsNull,
    @Nullable String stagingTable,
    boolean clearStagingTable,
    int writers,
    boolean bulk,
    int batchSize) {

  String columnFor(String input) {
    return columns.getOrDefault(input, input);
  }
}
