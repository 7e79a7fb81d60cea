package io.millrace.components.formats;

import io.millrace.testkit.Workspace;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** An independent reader and writer of Parquet and JSON. */
public final class DuckDb {
  private static Connection connection;

  private DuckDb() {}

  /** Runs SQL in which @ stands for a folder, and returns each row's values between bars. */
  public static synchronized List<String> run(Workspace workspace, String sql) {
    try {
      if (connection == null) {
        connection = DriverManager.getConnection("jdbc:duckdb:");
      }
      List<String> rows = new ArrayList<>();
      try (Statement statement = connection.createStatement()) {
        if (statement.execute(sql.replace("@", workspace.path("") + "/"))) {
          ResultSet result = statement.getResultSet();
          while (result.next()) {
            StringJoiner row = new StringJoiner("|");
            for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
              row.add(result.getString(column));
            }
            rows.add(row.toString());
          }
        }
      }
      return rows;
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }
}
