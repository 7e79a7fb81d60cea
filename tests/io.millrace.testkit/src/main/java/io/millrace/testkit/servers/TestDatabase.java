package io.millrace.testkit.servers;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/**
 * An empty database of a test's own. Its driver must be on the test's class path.
 *
 * @param password empty if none is needed
 */
public record TestDatabase(String url, String user, String password) {
  /** The settings of a {@code connection}, as YAML on one line. */
  public String connection() {
    return connection("");
  }

  /** Like {@link #connection()}, with further settings such as {@code dialect: generic}. */
  public String connection(String more) {
    return "{url: \"%s\", user: \"%s\"%s%s}"
        .formatted(
            url,
            user,
            password.isEmpty() ? "" : ", password: \"" + password + "\"",
            more.isEmpty() ? "" : ", " + more);
  }

  /** The server's port. */
  public int port() {
    return URI.create(url.substring("jdbc:".length())).getPort();
  }

  /** The same database, reached through a relay. */
  public TestDatabase through(Relay relay) {
    return new TestDatabase(
        url.replace(":" + port() + "/", ":" + relay.port() + "/"), user, password);
  }

  public Connection connect() throws SQLException {
    return DriverManager.getConnection(url, user, password);
  }

  /** Runs statements in one session, each committed by itself. */
  public TestDatabase execute(String... statements) {
    try (Connection connection = connect();
        Statement statement = connection.createStatement()) {
      for (String sql : statements) {
        statement.execute(sql);
      }
      return this;
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Returns each row of a query as text, with {@code |} between its values. */
  public List<String> rows(String query) {
    try (Connection connection = connect();
        Statement statement = connection.createStatement();
        ResultSet results = statement.executeQuery(query)) {
      List<String> rows = new ArrayList<>();
      while (results.next()) {
        StringJoiner row = new StringJoiner("|");
        for (int column = 1; column <= results.getMetaData().getColumnCount(); column++) {
          row.add(results.getString(column));
        }
        rows.add(row.toString());
      }
      return rows;
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Returns the only row of a query. */
  public String row(String query) {
    List<String> rows = rows(query);
    assertThat(rows).as(query).hasSize(1);
    return rows.get(0);
  }

  /** The names of the tables in the default schema, in lower case. */
  public List<String> tables() {
    try (Connection connection = connect();
        ResultSet results =
            connection
                .getMetaData()
                .getTables(
                    connection.getCatalog(), connection.getSchema(), "%", new String[] {"TABLE"})) {
      List<String> names = new ArrayList<>();
      while (results.next()) {
        names.add(results.getString("TABLE_NAME").toLowerCase(Locale.ROOT));
      }
      return names;
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }
}
