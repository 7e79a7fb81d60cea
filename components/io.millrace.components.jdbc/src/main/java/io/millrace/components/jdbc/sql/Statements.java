package io.millrace.components.jdbc.sql;

import static java.util.Objects.requireNonNullElse;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** Short ways to run SQL that has no rows, or few. */
public final class Statements {
  private Statements() {}

  /** Runs a statement, and returns how many rows it changed. */
  public static long execute(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      // SQL Server gives a trigger's counts first, and an error after them only to those who read
      // on.
      long last = 0;
      for (boolean rows = statement.execute(sql);
          rows || statement.getUpdateCount() >= 0;
          rows = statement.getMoreResults()) {
        last = rows ? last : statement.getUpdateCount();
      }
      return last;
    }
  }

  /** Returns every row of a query as text, with the empty string for null. */
  public static List<List<String>> rows(Connection connection, String sql, String... parameters)
      throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (int index = 0; index < parameters.length; index++) {
        statement.setString(index + 1, parameters[index]);
      }
      try (ResultSet results = statement.executeQuery()) {
        int width = results.getMetaData().getColumnCount();
        List<List<String>> rows = new ArrayList<>();
        while (results.next()) {
          List<String> row = new ArrayList<>();
          for (int column = 1; column <= width; column++) {
            row.add(requireNonNullElse(results.getString(column), ""));
          }
          rows.add(row);
        }
        return rows;
      }
    }
  }

  /** Returns the first column of {@link #rows}. */
  public static List<String> column(Connection connection, String sql, String... parameters)
      throws SQLException {
    List<String> values = new ArrayList<>();
    for (List<String> row : rows(connection, sql, parameters)) {
      values.add(row.get(0));
    }
    return values;
  }

  /** Returns the value of a query that has exactly one. */
  public static String value(Connection connection, String sql, String... parameters)
      throws SQLException {
    return rows(connection, sql, parameters).get(0).get(0);
  }

  public static boolean hasRows(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.setMaxRows(1);
      try (ResultSet results = statement.executeQuery(sql)) {
        return results.next();
      }
    }
  }

  /**
   * Takes all results of a statement, since an error may follow any, and returns how many rows it
   * changed.
   *
   * @param isResultSet what {@code execute} returned
   */
  public static long drain(Statement statement, boolean isResultSet) throws SQLException {
    long changed = 0;
    for (boolean rows = isResultSet; ; rows = statement.getMoreResults()) {
      int count = rows ? 0 : statement.getUpdateCount();
      if (count < 0) {
        return changed;
      }
      changed += count;
    }
  }
}
