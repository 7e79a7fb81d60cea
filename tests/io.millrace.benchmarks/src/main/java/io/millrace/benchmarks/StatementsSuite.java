package io.millrace.benchmarks;

import java.nio.file.Files;
import java.nio.file.Path;

/** The database components that send statements, beside the same statements from psql. */
final class StatementsSuite implements Suite {
  @Override
  public void run(Bench bench) throws Exception {
    if (bench.wants("JdbcRow")) {
      inserts(bench);
    }
    if (bench.wants("JdbcRowOutput")) {
      rowByRow(bench);
    }
    if (bench.wants("JdbcScd")) {
      versions(bench);
    }
    if (bench.wants("JdbcTableList")) {
      tables(bench);
    }
  }

  /** A loop of inserts in one transaction, and then a deletion that is taken back. */
  private static void inserts(Bench bench) throws Exception {
    OrdersDatabase database = OrdersDatabase.postgres();
    long count = bench.rows(5000);
    String insert = "INSERT INTO orders (quantity) VALUES (1);\n";
    Files.writeString(
        bench.path("statements.sql"),
        "BEGIN;" + insert.repeat((int) count) + "COMMIT; BEGIN; DELETE FROM orders; ROLLBACK;");
    String components =
        """
        begin: {type: JdbcConnection, {on}}
        loop: {type: Loop, after: begin, end: %d}
        insert: {type: JdbcRow, forEach: loop, sql: '%s', {on}}
        commit: {type: JdbcCommit, after: loop, close: false, {on}}
        clear: {type: JdbcRow, after: commit, sql: DELETE FROM orders, {on}}
        undo: {type: JdbcRollback, after: clear, close: false, {on}}
        end: {type: JdbcClose, after: undo, {on}}"""
            .formatted(count, insert.strip());
    Work empty = () -> database.recreate("");
    bench.compare(
        "JdbcRow",
        job(bench, database, components).before(empty).check(counted(database, "orders", count)),
        database.client(bench, "\\i statements.sql").before(empty));
  }

  private static void rowByRow(Bench bench) throws Exception {
    OrdersDatabase database = OrdersDatabase.postgres();
    Path file = Orders.csv(bench, 100_000);
    String insert = "INSERT INTO orders (order_id, quantity) VALUES (";
    Path statements =
        bench.data(
            "inserts.sql",
            "SELECT concat('%s', order_id, ', ', quantity, ');') FROM %s"
                .formatted(insert, Orders.table(file)),
            "FORMAT csv, QUOTE '', HEADER false");
    String components =
        reading(file)
            + "save: {type: JdbcRowOutput, from: read, sql: '"
            + insert
            + ":order_id, :quantity)', {on}}";
    Work empty = () -> database.recreate("");
    bench.compare(
        "JdbcRowOutput",
        job(bench, database, components)
            .before(empty)
            .check(counted(database, "orders", bench.rows(100_000))),
        database.client(bench, "BEGIN", "\\i " + statements, "COMMIT").before(empty));
  }

  /** Every key has a current version, and half of those have another quantity. */
  private static void versions(Bench bench) throws Exception {
    OrdersDatabase database = OrdersDatabase.postgres();
    Path file = Orders.csv(bench, 200_000);
    database.recreate("");
    database.client(bench, database.loadStatement("orders", file)).seconds();
    Work reset =
        () ->
            database.execute(
                "DROP TABLE IF EXISTS versions",
                "CREATE TABLE versions AS SELECT *, TIMESTAMP '2020-01-01' AS valid_from, NULL::TIMESTAMP AS valid_to FROM orders",
                "UPDATE versions SET quantity = 0 WHERE order_id % 2 = 0",
                "CREATE INDEX ON versions (order_id)",
                "VACUUM ANALYZE versions");
    Contender peer =
        database.client(
            bench,
            "CREATE TEMPORARY TABLE stage (LIKE orders)",
            database.loadStatement("stage", file),
            """
            WITH ended AS (UPDATE versions v SET valid_to = now() FROM stage s
              WHERE v.order_id = s.order_id AND valid_to IS NULL AND (s.*) IS DISTINCT FROM (v.order_id,
                v.customer_id, v.order_date, v.status, v.quantity, v.unit_price, v.note) RETURNING s.*)
            INSERT INTO versions SELECT *, now(), NULL FROM ended
            """);
    Work check = counted(database, "versions", bench.rows(200_000) * 3 / 2);
    bench.compare(
        "JdbcScd",
        job(
                bench,
                database,
                reading(file) + "save: {type: JdbcScd, from: read, table: versions, {on}}")
            .before(reset)
            .check(check),
        peer.before(reset).check(check));
  }

  private static void tables(Bench bench) throws Exception {
    OrdersDatabase database = OrdersDatabase.postgres();
    long count = bench.rows(500);
    for (long table = 0; table < count; table++) {
      database.execute(
          "CREATE TABLE t%d (id INT PRIMARY KEY REFERENCES t%d)".formatted(table, table / 2));
    }
    String components =
        """
        tables: {type: JdbcTableList, {on}}
        show: {type: LogRow, from: tables}
        whole: {type: Assert, after: show, condition: globals.show.NB_LINE == %d}"""
            .formatted(count);
    bench.compare(
        "JdbcTableList", job(bench, database, components), database.client(bench, "\\dt"));
  }

  private static String reading(Path file) {
    return "read: {type: FileInputDelimited, path: '%s', schema: %s}\n"
        .formatted(file, Orders.SCHEMA);
  }

  private static Contender job(Bench bench, OrdersDatabase database, String components) {
    String connection = "connection: " + database.database().connection();
    return bench.millrace(
        "components:\n" + components.replace("{on}", connection).indent(2), "256m");
  }

  private static Work counted(OrdersDatabase database, String table, long expected) {
    return () -> {
      String found = database.database().row("SELECT count(*) FROM " + table);
      if (Long.parseLong(found) != expected) {
        throw new IllegalStateException(table + " has " + found + " rows, not " + expected);
      }
    };
  }
}
