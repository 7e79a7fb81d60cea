package io.millrace.components.jdbc;

import io.millrace.api.JobException;
import io.millrace.api.Planner;
import io.millrace.api.data.Column;
import io.millrace.api.data.Schema;
import io.millrace.components.jdbc.connect.ConnectionSettings;
import io.millrace.components.jdbc.sql.Sql;
import io.millrace.components.jdbc.sql.SqlScanner;
import io.millrace.support.text.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Checks a job's SQL without a server. */
final class SqlChecks {
  static final String CONNECTION_HELP =
      "The database: the name of a file in connections/, or its settings. Unless set, an embedded H2 database in the state directory.";
  static final String SCHEMA_NAME_HELP =
      "The schema that holds the table; in MySQL, the database. Unless set, the connection's default.";
  static final String OWN_TRANSACTION_HELP =
      "Stay out of the transaction that a JdbcConnection has opened on the same connection.";

  private SqlChecks() {}

  /**
   * Reports unclosed quotes and parameters that have no value.
   *
   * @param single whether the setting takes one statement only
   * @param columns the input columns that a parameter may name, beside the context
   */
  static void check(
      String setting,
      @Nullable String sql,
      boolean single,
      Schema columns,
      @Nullable ConnectionSettings connection,
      Planner planner) {
    // What counts as a string or a comment depends on the database.
    if (sql == null || (connection != null && !planner.isKnown("connection", "url"))) {
      return;
    }
    Set<SqlScanner.Syntax> syntax = ConnectionSettings.vendor(connection).newDialect().syntax();
    try {
      for (Sql statement :
          single ? List.of(SqlScanner.one(sql, syntax)) : SqlScanner.statements(sql, syntax)) {
        for (String name : statement.names()) {
          if (columns.indexOf(name) < 0 && !planner.hasContext(name)) {
            planner.problem(
                columns.size() == 0
                    ? ":" + name + " needs a context parameter of that name"
                    : ":"
                        + name
                        + " is no input column and no context parameter"
                        + Names.hint(name, columns.names()),
                setting);
          }
        }
      }
    } catch (JobException e) {
      planner.problem(e.getMessage(), setting);
    }
  }

  /** Reports the names in a list that the input lacks, or that are there twice. */
  static void columns(String setting, List<String> names, Planner planner) {
    for (int index = 0; index < names.size(); index++) {
      planner.column(planner.input(), names.get(index), setting, index);
      if (names.indexOf(names.get(index)) < index) {
        planner.problem(names.get(index) + " is listed twice", setting, index);
      }
    }
  }

  /** The columns that a {@code keys} setting lists, or else the schema's key columns. */
  static List<String> keys(List<String> listed, Schema input) {
    List<String> keys = new ArrayList<>(listed);
    for (Column column : input.columns()) {
      if (listed.isEmpty() && column.key()) {
        keys.add(column.name());
      }
    }
    return keys;
  }
}
