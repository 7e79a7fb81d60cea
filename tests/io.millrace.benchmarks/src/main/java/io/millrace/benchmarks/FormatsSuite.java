package io.millrace.benchmarks;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Function;

/**
 * Parquet and JSON Lines beside DuckDB, and XML and xlsx beside bare loops over their libraries. A
 * read ends in totals over every column, and a write starts from CSV. Millrace has 256 MB of heap.
 * Then every format on other shapes of data, the components for single fields, and archives.
 */
final class FormatsSuite implements Suite {
  private static final String HEAP = "256m";
  private static final long MANY = 5_000_000;
  private static final long FEWER = 1_000_000;
  private static final String KINDS = "nndtnmt";

  private static final String TOTALS =
      """
        totals:
          type: AggregateRow
          from: orders
          groupBy: [status]
          aggregates:
            orders: count()
            ids: sum(order_id)
            customers: sum(customer_id)
            last_day: max(order_date)
            quantity: sum(quantity)
            price: sum(unit_price)
            last_note: max(note)
        out: {type: FileOutputDelimited, from: totals, path: millrace.csv}
      """;

  private static final String TOTALS_SQL =
      """
      SELECT status, count(*) AS orders, sum(order_id) AS ids, sum(customer_id) AS customers,
        max(order_date) AS last_day, sum(quantity) AS quantity, sum(unit_price) AS price,
        max(note) AS last_note
      FROM %s GROUP BY status""";

  @Override
  public void run(Bench bench) throws Exception {
    besideDuckDb(bench, "parquet", "Parquet", file -> "'" + file + "'");
    besideDuckDb(
        bench,
        "jsonl",
        "Json",
        file ->
            Orders.table(file)
                .replace("read_csv", "read_json")
                .replace("auto_detect = false, header = true", "format = 'newline_delimited'"));
    besideLoop(bench, "xml", "Xml", "Woodstox");
    besideLoop(bench, "xlsx", "Excel", "Woodstox");
    FormatShapes.run(bench);
    FieldRaces.run(bench);
    ArchiveRaces.run(bench);
  }

  private static void besideDuckDb(
      Bench bench, String ending, String type, Function<Path, String> table) throws Exception {
    if (bench.wants(ending + "-read")) {
      Path file = bench.data("orders." + ending, Orders.query(bench.rows(MANY)));
      bench.compare(
          ending + "-read",
          read(bench, type, file, table.apply(file)),
          bench.duckDb("COPY (" + TOTALS_SQL.formatted(table.apply(file)) + ") TO 'duckdb.csv'"));
    }
    if (bench.wants(ending + "-write")) {
      Path csv = Orders.csv(bench, MANY);
      Path ours = bench.path("millrace." + ending);
      Path theirs = bench.path("duckdb." + ending);
      bench.compare(
          ending + "-write",
          write(bench, type, csv, ours)
              .check(() -> DuckDb.requireSameRows(table.apply(ours), table.apply(theirs))),
          bench
              .duckDb("COPY (FROM " + Orders.table(csv) + ") TO '" + theirs + "'")
              .before(() -> Files.deleteIfExists(theirs)));
    }
  }

  /** Each side reads the file that the bare loop wrote, and the loop's reader checks Millrace's. */
  private static void besideLoop(Bench bench, String ending, String type, String library)
      throws Exception {
    if (!bench.wants(ending + "-read") && !bench.wants(ending + "-write")) {
      return;
    }
    Path csv = Orders.csv(bench, FEWER);
    Path ours = bench.path("millrace." + ending);
    Path theirs = bench.path("loop." + ending);
    Contender loopWrite =
        bench.java(library, BareLoops.class, HEAP, KINDS, csv.toString(), theirs.toString());
    if (bench.wants(ending + "-write")) {
      bench.compare(
          ending + "-write",
          write(bench, type, csv, ours).check(() -> requireSameTotal(ours, theirs)),
          loopWrite);
    } else if (!Files.exists(theirs)) {
      loopWrite.seconds();
    }
    if (bench.wants(ending + "-read")) {
      bench.compare(
          ending + "-read",
          read(bench, type, theirs, Orders.table(csv)),
          bench.java(library, BareLoops.class, HEAP, KINDS, theirs.toString()));
    }
  }

  private static void requireSameTotal(Path one, Path other) throws Exception {
    if (BareLoops.total(KINDS, one) != BareLoops.total(KINDS, other)) {
      throw new IllegalStateException(one + " and " + other + " differ");
    }
  }

  private static Contender read(Bench bench, String type, Path file, String sameRows)
      throws Exception {
    String source =
        "  orders: {type: FileInput"
            + type
            + ", path: '"
            + file
            + "', schema: "
            + Orders.SCHEMA
            + "}\n";
    return bench
        .millrace("components:\n" + source + TOTALS, HEAP)
        .check(
            () -> {
              DuckDb.query(
                  "COPY ("
                      + TOTALS_SQL.formatted(sameRows)
                      + ") TO '"
                      + bench.path("expected.csv")
                      + "'");
              DuckDb.requireSameRows(
                  DuckDb.text(bench.path("millrace.csv")), DuckDb.text(bench.path("expected.csv")));
            });
  }

  private static Contender write(Bench bench, String type, Path csv, Path file) throws Exception {
    String job =
        """
        components:
          orders: {type: FileInputDelimited, path: '%s', schema: %s}
          out: {type: FileOutput%s, from: orders, path: '%s'}
        """
            .formatted(csv, Orders.SCHEMA, type, file);
    return bench.millrace(job, HEAP).before(() -> Files.deleteIfExists(file));
  }
}
