package io.millrace.benchmarks;

import io.millrace.testkit.Workspace;
import io.millrace.testkit.hbase.HBase;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.stream.Stream;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.Table;

/** Orders into an HBase that runs in this JVM, with the row key CUSTOMER_ORDER, in 512 MB. */
final class HbaseSuite implements Suite {
  private static final long FILE_ROWS = 300_000;
  private static final long DATABASE_ROWS = 1_600_000;
  private static final String HEAP = "512m";
  private static final String TABLE = "orders";

  private final HBase hbase = HBase.shared();

  @Override
  public void run(Bench bench) throws Exception {
    if (Stream.of("puts", "bulk", "again", "scan").anyMatch(bench::wants)) {
      fromFile(bench);
    }
    if (bench.wants("postgres")) {
      fromPostgres(bench);
    }
  }

  /** The file needs no quotes, so that the peer's parser costs next to nothing. */
  private void fromFile(Bench bench) throws Exception {
    String orders =
        "(SELECT * REPLACE (regexp_replace(note, '[\\n\"]', '', 'g') AS note) FROM (%s))"
            .formatted(Orders.query(bench.rows(FILE_ROWS)));
    Path file = bench.data("unquoted-orders-" + FILE_ROWS + ".csv", orders, "DELIMITER '|'");
    String source =
        "type: FileInputDelimited, path: '%s', separator: '|', schema: %s"
            .formatted(file, Orders.SCHEMA);
    Contender loop = filling(loop(bench, "BufferedMutator loop", MutatorLoop.class, file), orders);
    // Whoever went first would otherwise pay for compiling the server's code.
    loop.seconds();
    if (bench.wants("puts")) {
      bench.compare("puts", filling(job(bench, source, false), orders), loop);
    }
    if (bench.wants("bulk")) {
      bench.compare("bulk", filling(job(bench, source, true), orders), loop);
    }
    if (bench.wants("again")) {
      // Over rows that were written a moment ago, the job reads back what it has put.
      bench.compare(
          "again",
          job(bench, source, false).check(() -> requireRowsOf(orders)),
          loop.before(Work.NOTHING));
    }
    if (bench.wants("scan")) {
      scan(bench);
    }
  }

  private Contender loop(Bench bench, String name, Class<?> main, Path file) {
    return bench.program(
        name,
        Workspace.java(),
        "-Xmx" + HEAP,
        "-XX:+UseParallelGC",
        "--add-opens=java.base/java.nio=ALL-UNNAMED",
        "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
        "-cp",
        Bench.classPath(),
        main.getName(),
        hbase.zookeeper(),
        TABLE,
        file.toString());
  }

  private void scan(Bench bench) throws Exception {
    String job =
        """
        components:
          read:
            type: HBaseInput
            cluster: {configDirectory: '%s'}
            table: %s
            rowKey: [customer_id, order_id]
            schema: %s
          write: {type: FileOutputDelimited, from: read, path: millrace.csv, header: false}
        """
            .formatted(hbase.configDirectory(), TABLE, Orders.SCHEMA);
    String count = "test $(wc -l <%s) -eq " + bench.rows(FILE_ROWS);
    bench.compare(
        "scan",
        bench.millrace(job, HEAP).check(bench.shell(count.formatted("millrace.csv"))),
        loop(bench, "Scanner loop", ScanLoop.class, bench.path("peer.csv"))
            .check(bench.shell(count.formatted("peer.csv"))));
  }

  private void fromPostgres(Bench bench) throws Exception {
    Path file = Orders.csv(bench, DATABASE_ROWS);
    OrdersDatabase database = OrdersDatabase.postgres();
    database.recreate("");
    database.client(bench, database.loadStatement("orders", file)).timed().run();
    Contender puts =
        new Contender("Millrace, by puts", job(bench, database.input(), false).timed());
    bench.compare(
        "postgres",
        filling(job(bench, database.input(), true), Orders.table(file)),
        filling(puts, Orders.table(file)));
  }

  private Contender job(Bench bench, String source, boolean bulk) throws Exception {
    return bench.millrace(
        """
        job: orders
        components:
          read: {%s}
          write:
            type: HBaseOutput
            from: read
            cluster: {configDirectory: '%s'}
            table: %s
            rowKey: [customer_id, order_id]
            bulkLoad: %s
        """
            .formatted(source, hbase.configDirectory(), TABLE, bulk),
        HEAP);
  }

  private Contender filling(Contender load, String orders) {
    return load.before(this::recreate).check(() -> requireRowsOf(orders));
  }

  private void recreate() throws IOException {
    if (hbase.exists(TABLE)) {
      try (Admin admin = hbase.connection().getAdmin()) {
        admin.disableTable(TableName.valueOf(TABLE));
        admin.deleteTable(TableName.valueOf(TABLE));
      }
    }
    hbase.createTable(TABLE, MutatorLoop.FAMILY);
  }

  /** Compares the number of rows, and the length of all keys and values. */
  private void requireRowsOf(String orders) throws IOException, SQLException {
    long rows = 0;
    long bytes = 0;
    try (Table table = hbase.connection().getTable(TableName.valueOf(TABLE));
        ResultScanner scanner = table.getScanner(new Scan().setCacheBlocks(false))) {
      for (Result row : scanner) {
        rows++;
        bytes += row.getRow().length;
        for (Cell cell : row.rawCells()) {
          bytes += cell.getValueLength();
        }
      }
    }
    String expected =
        DuckDb.query(
            "SELECT count(*) || ' ' || sum(length(concat(customer_id, '_', order_id, order_date, status,"
                + " quantity, unit_price, note))) FROM "
                + orders);
    if (!expected.equals(rows + " " + bytes)) {
      throw new IllegalStateException(
          "rows and bytes are " + rows + " " + bytes + ", not " + expected);
    }
  }
}
