package io.millrace.benchmarks;

import io.millrace.testkit.servers.MariaDbServer;
import io.millrace.testkit.servers.PostgresServer;
import io.millrace.testkit.servers.TestDatabase;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A database for a table called orders, and the vendor's own client for it. */
record OrdersDatabase(TestDatabase database, boolean isPostgres) {
  private static final String TOTALS =
      "SELECT concat_ws(' ', count(*), sum(order_id), sum(customer_id), max(order_date), sum(length(status)),"
          + " sum(quantity), sum(unit_price), sum(length(note))) FROM ";

  static OrdersDatabase postgres() {
    return new OrdersDatabase(
        PostgresServer.newDatabase()
            .execute(
                "ALTER SYSTEM SET max_wal_size = '8GB'",
                "ALTER SYSTEM SET autovacuum = off",
                "SELECT pg_reload_conf()"),
        true);
  }

  static OrdersDatabase mariaDb() {
    return new OrdersDatabase(MariaDbServer.newDatabase(), false);
  }

  void execute(String... statements) {
    database.execute(statements);
  }

  /** Starts from an empty table, whose columns the constraints follow after a comma. */
  void recreate(String constraints) {
    execute(
        "DROP TABLE IF EXISTS orders",
        "CREATE TABLE orders (order_id BIGINT, customer_id INT, order_date DATE, status VARCHAR(20),"
            + " quantity INT, unit_price DECIMAL(10,2), note VARCHAR(200)"
            + constraints
            + ")");
  }

  String input() {
    return "type: JdbcInput, table: orders, connection: " + database.connection();
  }

  String output(String action) {
    return "type: JdbcTableOutput, table: orders, actionOnData: "
        + action
        + ", connection: "
        + database.connection();
  }

  String loadStatement(String table, Path csv) {
    return isPostgres
        ? "\\copy %s FROM '%s' (FORMAT csv, HEADER)".formatted(table, csv)
        : "LOAD DATA LOCAL INFILE '%s' INTO TABLE %s FIELDS TERMINATED BY ',' OPTIONALLY ENCLOSED BY '\"' IGNORE 1 LINES"
            .formatted(csv, table);
  }

  Contender client(Bench bench, String... statements) {
    String port = Integer.toString(database.port());
    List<String> command = new ArrayList<>();
    if (isPostgres) {
      command.addAll(
          List.of("psql", "-Xq", "-h", "127.0.0.1", "-p", port, "-U", database.user(), "postgres"));
      command.add("-cSET search_path = " + database.row("SELECT current_schema()"));
      Stream.of(statements).forEach(statement -> command.add("-c" + statement));
    } else {
      command.addAll(
          List.of(
              "mariadb",
              "--no-defaults",
              "--local-infile",
              "-h127.0.0.1",
              "-P" + port,
              "-u" + database.user()));
      command.addAll(
          List.of("-e", String.join("; ", statements), database.row("SELECT database()")));
    }
    return bench.program(command.get(0), command.toArray(String[]::new));
  }

  /** Fails unless the table's totals are those of some rows in DuckDB. */
  void requireRowsOf(String rows) throws SQLException {
    String found = database.row(TOTALS + "orders");
    String expected = DuckDb.query(TOTALS + rows);
    if (!found.equals(expected)) {
      throw new IllegalStateException("the table's totals are " + found + ", not " + expected);
    }
  }
}
