package io.millrace.benchmarks;

import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Two million orders, and tables of other shapes, into and out of databases, in a heap of 256 MB.
 */
final class DatabasesSuite implements Suite {
  private static final long ROWS = 2_000_000;
  private static final String TO_FILE = "type: FileOutputDelimited, path: millrace.csv";

  @Override
  public void run(Bench bench) throws Exception {
    Path file = Orders.csv(bench, ROWS);
    if (bench.wants("load")) {
      load(bench, "load", OrdersDatabase.postgres(), file);
    }
    if (bench.wants("extract")) {
      extract(bench, "extract", filledPostgres(bench, file), file);
    }
    if (bench.wants("upsert")) {
      upsert(bench, file);
    }
    if (bench.wants("refused")) {
      refused(bench, file);
    }
    if (bench.wants("mariadb-load")) {
      load(bench, "mariadb-load", OrdersDatabase.mariaDb(), file);
    }

    if (bench.wants("copy")) {
      copy(bench, file);
    }
    if (bench.wants("h2-load")) {
      Path fewer = Orders.csv(bench, ROWS / 4);
      bench.compare(
          "h2-load",
          embedded(bench, fewer, "h2", "orders.mv.db"),
          new Contender("Millrace into SQLite", embedded(bench, fewer, "sqlite", "orders").timed())
              .before(() -> Files.deleteIfExists(bench.path("orders"))));
    }
    for (Shape shape : Shape.ALL) {
      if (shape.files() == 1 && shape.suffix().isEmpty() && bench.wants(shape.name())) {
        loadAndExtract(bench, shape);
      }
    }
  }

  /** The keys come in no order. */
  private static Contender embedded(Bench bench, Path file, String vendor, String stored)
      throws Exception {
    String table = "table: orders, connection: {url: 'jdbc:" + vendor + ":./orders'}";
    return job(bench, reading(file), "type: JdbcTableOutput, actionOnTable: create, " + table)
        .before(() -> Files.deleteIfExists(bench.path(stored)))
        .check(
            () -> {
              job(bench, "type: JdbcInput, " + table, TO_FILE).timed().run();
              DuckDb.requireSameRows(DuckDb.text(bench.path("millrace.csv")), DuckDb.text(file));
            });
  }

  /** What is extracted is what Millrace has loaded, so one check serves both. */
  private static void loadAndExtract(Bench bench, Shape shape) throws Exception {
    Path file = shape.csv(bench);
    OrdersDatabase database = OrdersDatabase.postgres();
    database.execute(
        "CREATE TABLE orders ("
            + shape.each((column, kind) -> column + " " + kind.sqlType, ", ")
            + ")");
    Work empty = () -> database.execute("TRUNCATE orders");
    String source = "type: FileInputDelimited, path: '" + file + "', schema: " + shape.schema();
    bench.compare(
        shape.name() + "-load",
        job(bench, source, database.output("insert")).before(empty),
        database.client(bench, database.loadStatement("orders", file)).before(empty));
    database.execute("VACUUM (FREEZE, ANALYZE) orders");
    extract(bench, shape.name() + "-extract", database, file);
  }

  private static void load(Bench bench, String workload, OrdersDatabase database, Path file)
      throws Exception {
    Contender peer = database.client(bench, database.loadStatement("orders", file));
    bench.compare(
        workload,
        filling(database, job(bench, reading(file), database.output("insert")), file),
        filling(database, peer, file));
  }

  private static void extract(Bench bench, String workload, OrdersDatabase database, Path file)
      throws Exception {
    Path ours = bench.path("millrace.csv");
    Path theirs = bench.path("psql.csv");
    bench.compare(
        workload,
        job(bench, database.input(), TO_FILE)
            .before(() -> Files.deleteIfExists(ours))
            .check(() -> DuckDb.requireSameRows(DuckDb.text(ours), DuckDb.text(file))),
        database
            .client(bench, "\\copy orders TO psql.csv (FORMAT csv, HEADER)")
            .before(() -> Files.deleteIfExists(theirs)));
  }

  /** Half of the keys are in the table already, with another quantity. */
  private static void upsert(Bench bench, Path file) throws Exception {
    OrdersDatabase database = filledPostgres(bench, file);
    database.execute("ALTER TABLE orders RENAME TO everything");
    Work reset =
        () ->
            database.execute(
                "DROP TABLE IF EXISTS orders",
                "CREATE TABLE orders AS SELECT order_id, customer_id, order_date, status, 0 AS quantity,"
                    + " unit_price, note FROM everything WHERE order_id % 2 = 0",
                "ALTER TABLE orders ADD PRIMARY KEY (order_id)",
                "VACUUM ANALYZE orders");
    Contender peer =
        database.client(
            bench,
            "CREATE TEMPORARY TABLE stage (LIKE orders)",
            database.loadStatement("stage", file),
            """
            INSERT INTO orders SELECT * FROM stage ON CONFLICT (order_id) DO UPDATE
            SET (customer_id, order_date, status, quantity, unit_price, note) = (excluded.customer_id,
              excluded.order_date, excluded.status, excluded.quantity, excluded.unit_price, excluded.note)
            """);
    Work check = () -> database.requireRowsOf(Orders.table(file));
    bench.compare(
        "upsert",
        job(bench, reading(file), database.output("upsert")).before(reset).check(check),
        peer.before(reset).check(check));
  }

  /** The same file into two tables, of which one has a check that every hundredth row fails. */
  private static void refused(Bench bench, Path file) throws Exception {
    OrdersDatabase database = OrdersDatabase.postgres();
    String passes = "order_id % 100 <> 7";
    Contender load = job(bench, reading(file), database.output("insert"));
    bench.compare(
        "refused",
        load.before(() -> database.recreate(", CHECK (" + passes + ")"))
            .check(() -> database.requireRowsOf(Orders.table(file) + " WHERE " + passes)),
        new Contender("Millrace, no row refused", load.timed())
            .before(() -> database.recreate(", CHECK (order_id % 100 <> 100)")));
  }

  /** Of a copy's two halves, MariaDB's is by far the slower. */
  private static void copy(Bench bench, Path file) throws Exception {
    OrdersDatabase source = filledPostgres(bench, file);
    OrdersDatabase target = OrdersDatabase.mariaDb();
    Work half = job(bench, reading(file), target.output("insert")).timed();
    bench.compare(
        "copy",
        filling(target, job(bench, source.input(), target.output("insert")), file),
        filling(target, new Contender("Millrace, file to MariaDB", half), file));
  }

  private static OrdersDatabase filledPostgres(Bench bench, Path file) throws Exception {
    OrdersDatabase database = OrdersDatabase.postgres();
    database.recreate("");
    database
        .client(bench, database.loadStatement("orders", file), "VACUUM (FREEZE, ANALYZE) orders")
        .timed()
        .run();
    return database;
  }

  private static Contender filling(OrdersDatabase database, Contender load, Path file) {
    return load.before(() -> database.recreate(""))
        .check(() -> database.requireRowsOf(Orders.table(file)));
  }

  private static String reading(Path file) {
    return "type: FileInputDelimited, path: '" + file + "', schema: " + Orders.SCHEMA;
  }

  private static Contender job(Bench bench, String source, String sink) throws Exception {
    return bench.millrace(
        "job: orders\ncomponents:\n  read: {%s}\n  write: {from: read, %s}\n"
            .formatted(source, sink),
        "256m");
  }
}
