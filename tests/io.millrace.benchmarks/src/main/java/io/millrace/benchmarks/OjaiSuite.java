package io.millrace.benchmarks;

import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Two million orders, whose IDs come in no order, into the embedded store and out again, in a small
 * heap. The peer keeps them in a DuckDB file with the same primary key.
 */
final class OjaiSuite implements Suite {
  private static final String HEAP = "128m";
  private static final String TABLE = "table: orders, mapping: {quantity: item, unit_price: item}";
  private static final String SCHEMA = Orders.SCHEMA.replace("order_id: long key", "_id: %s");

  @Override
  public void run(Bench bench) throws Exception {
    Path file = Orders.csv(bench, 2_000_000);
    Contender load = writing(bench, file, "actionOnTable: dropIfExistsAndCreate");
    Contender peersLoad =
        bench
            .duckDb(
                "ATTACH 'orders.duckdb' AS db; CREATE TABLE db.orders (_id TEXT PRIMARY KEY,"
                    + " customer_id INT, order_date DATE, status TEXT, quantity INT,"
                    + " unit_price DECIMAL(10,2), note TEXT); INSERT INTO db.orders FROM "
                    + Orders.table(file)
                    + "; CHECKPOINT db")
            .before(() -> Files.deleteIfExists(bench.path("orders.duckdb")));
    Contender read =
        bench
            .millrace(
                """
                job: ojai-read
                components:
                  in: {type: OjaiInput, %s, schema: %s}
                  out: {type: FileOutputDelimited, from: in, path: millrace.csv}
                """
                    .formatted(TABLE, SCHEMA.formatted("string key")),
                HEAP)
            .check(
                () ->
                    DuckDb.requireSameRows(
                        DuckDb.text(bench.path("millrace.csv")), DuckDb.text(file)));

    Work readBack =
        () -> {
          read.timed().run();
          read.check().run();
        };
    if (bench.wants("ojai-load")) {
      bench.compare("ojai-load", load.check(readBack), peersLoad);
    } else {
      load.seconds();
      peersLoad.seconds();
    }
    if (bench.wants("ojai-read")) {
      bench.compare(
          "ojai-read",
          read,
          bench.duckDb(
              "ATTACH 'orders.duckdb' AS db; COPY (FROM db.orders ORDER BY _id) TO 'duckdb.csv'"));
    }
    if (bench.wants("ojai-update")) {
      bench.compare(
          "ojai-update",
          writing(bench, file, "actionOnData: update").check(readBack),
          bench.duckDb(
              "ATTACH 'orders.duckdb' AS db; UPDATE db.orders SET customer_id = s.customer_id,"
                  + " order_date = s.order_date, status = s.status, quantity = s.quantity, unit_price = s.unit_price,"
                  + " note = s.note FROM "
                  + Orders.table(file)
                  + " s WHERE _id = s.order_id::TEXT; CHECKPOINT db"));
    }
  }

  private static Contender writing(Bench bench, Path file, String action) throws Exception {
    return bench.millrace(
        """
        job: ojai-write
        components:
          in: {type: FileInputDelimited, path: '%s', schema: %s}
          out: {type: OjaiOutput, from: in, %s, %s}
        """
            .formatted(
                file, SCHEMA.formatted("{type: string key, source: order_id}"), TABLE, action),
        HEAP);
  }
}
