package io.millrace.benchmarks;

import java.nio.file.Files;
import java.nio.file.Path;

/** A workload that ends in a CSV file, beside the same query in DuckDB, which must agree. */
final class FileRace {
  private FileRace() {}

  /** Runs {@code components}, whose last has the ID {@code result}, against {@code query}. */
  static void run(Bench bench, String workload, String heap, String components, String query)
      throws Exception {
    Path ours = bench.path("millrace.csv");
    Path theirs = bench.path("duckdb.csv");
    String job =
        "job: "
            + workload
            + "\ncomponents:\n"
            + components.indent(2)
            + "  out: {type: FileOutputDelimited, from: result, path: millrace.csv}\n";
    String limit = heap.isEmpty() ? "" : "SET memory_limit = '" + heap + "b'; ";
    bench.compare(
        workload,
        bench
            .millrace(job, heap)
            .before(() -> Files.deleteIfExists(ours))
            .check(() -> DuckDb.requireSameRows(DuckDb.text(ours), DuckDb.text(theirs))),
        bench
            .duckDb(limit + "COPY (" + query + ") TO 'duckdb.csv'")
            .before(() -> Files.deleteIfExists(theirs)));
  }
}
