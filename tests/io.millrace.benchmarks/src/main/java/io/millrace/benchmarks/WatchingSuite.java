package io.millrace.benchmarks;

import io.millrace.testkit.Workspace;
import java.nio.file.Path;

/** Jobs that give whoever watches them much to show, for {@code --run --studio}. */
final class WatchingSuite implements Suite {
  private static final String ORDERS =
      "orders: {type: FileInputDelimited, path: '%s', schema: %s}\n";

  @Override
  public void run(Bench bench) throws Exception {
    if (bench.wants("tiny")) {
      bench.compare("tiny", bench.millrace(greeting(0), ""), emptyJvm(bench));
    }
    if (bench.wants("edited")) {
      bench.compare("edited", bench.edited(() -> greeting(System.nanoTime())), emptyJvm(bench));
    }
    if (bench.wants("printing")) {
      Path file = Orders.csv(bench, 1_000_000);
      FileRace.run(
          bench,
          "printing",
          "",
          ORDERS.formatted(file, Orders.SCHEMA) + "result: {type: LogRow, from: orders}",
          "FROM " + Orders.table(file));
    }
    if (bench.wants("rejects")) {
      Path file = Orders.csv(bench, 1_000_000);
      FileRace.run(
          bench,
          "rejects",
          "",
          ORDERS.formatted(file, Orders.SCHEMA)
              + "result: {type: SchemaComplianceCheck, from: orders, columns: {status: string(7)}, maxRejects: 1000000000}",
          "FROM " + Orders.table(file) + " WHERE length(status) <= 7");
    }
    if (bench.wants("crowded")) {
      crowded(bench);
    }
  }

  /** A hundred components, all of whose counts rise at once. */
  private static void crowded(Bench bench) throws Exception {
    Path file = Orders.csv(bench, 5_000_000);
    StringBuilder components = new StringBuilder(ORDERS.formatted(file, Orders.SCHEMA));
    String previous = "orders";
    for (int step = 1; step <= 98; step++) {
      String id = step < 98 ? "step" + step : "result";
      components.append(
          "%s: {type: FilterRow, from: %s, condition: row.customer_id != %d}\n"
              .formatted(id, previous, step));
      previous = id;
    }
    FileRace.run(
        bench,
        "crowded",
        "",
        components.toString(),
        "FROM " + Orders.table(file) + " WHERE customer_id > 98");
  }

  private static String greeting(long number) {
    return """
        components:
          words: {type: FixedFlowInput, schema: {word: string}, rows: [[millrace]]}
          kept: {type: FilterRow, from: words, condition: row.word.length() != %dL}
          show: {type: LogRow, from: kept}
          whole: {type: Assert, after: show, condition: globals.show.NB_LINE == 1}
        """
        .formatted(number);
  }

  private static Contender emptyJvm(Bench bench) {
    return bench.program("java --version", Workspace.java(), "--version");
  }
}
