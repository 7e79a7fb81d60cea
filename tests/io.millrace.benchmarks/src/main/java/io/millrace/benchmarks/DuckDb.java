package io.millrace.benchmarks;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** DuckDB as a peer, as a maker of data, and as the judge of results. */
final class DuckDb {
  private DuckDb() {}

  public static void main(String[] statements) throws SQLException {
    query("SET preserve_insertion_order = false; " + statements[0]);
  }

  /** Returns the first value of the last statement's result, or "" if it has none. */
  static String query(String statements) throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = connection.createStatement()) {
      if (!statement.execute(statements)) {
        return "";
      }
      try (ResultSet result = statement.getResultSet()) {
        return result.next() ? String.valueOf(result.getString(1)) : "";
      }
    }
  }

  /** Fails unless two table expressions hold the same rows, in any order. */
  static void requireSameRows(String one, String other) throws SQLException {
    String digest = "SELECT count(*) || ' rows, hash ' || coalesce(sum(hash(t)), 0) FROM ";
    String first = query(digest + one + " t");
    String second = query(digest + other + " t");
    if (!first.equals(second)) {
      throw new IllegalStateException(one + " has " + first + ", but " + other + " has " + second);
    }
  }

  /** A CSV file as a table expression whose values are all text. */
  static String text(Path file) {
    return "read_csv('" + file + "', header = true, all_varchar = true)";
  }
}
