package io.millrace.benchmarks;

import java.nio.file.Files;
import java.nio.file.Path;

/** A workload that ends in a CSV file, beside the same query in DuckDB, which must agree. */
final class FileRace {
  /**
   * How both sides write their file, and how it is read back. Each text is empty or starts with a
   * comma.
   *
   * @param settings of the FileOutputDelimited
   * @param copyOptions of DuckDB's COPY
   * @param readOptions of its read_csv
   */
  record Format(String ending, String settings, String copyOptions, String readOptions) {
    static final Format PLAIN = new Format(".csv", "", "", ", all_varchar = true");

    String table(Path file) {
      return "read_csv('"
          + file
          + "', header = true, quote = '\"', escape = '\"'"
          + readOptions
          + ")";
    }
  }

  private FileRace() {}

  /** Runs {@code components}, whose last has the ID {@code result}, against {@code query}. */
  static void run(Bench bench, String workload, String heap, String components, String query)
      throws Exception {
    run(bench, workload, heap, components, query, Format.PLAIN);
  }

  static void run(
      Bench bench, String workload, String heap, String components, String query, Format format)
      throws Exception {
    Path ours = bench.path("millrace" + format.ending);
    Path theirs = bench.path("duckdb" + format.ending);
    String job =
        "job: %s\ncomponents:\n%s  out: {type: FileOutputDelimited, from: result, path: %s%s}\n"
            .formatted(workload, components.indent(2), ours.getFileName(), format.settings);
    String limit = heap.isEmpty() ? "" : "SET memory_limit = '" + heap + "b'; ";
    String copy = "COPY (" + query + ") TO '" + theirs + "' (FORMAT csv" + format.copyOptions + ")";
    bench.compare(
        workload,
        bench
            .millrace(job, heap)
            .before(() -> Files.deleteIfExists(ours))
            .check(() -> DuckDb.requireSameRows(format.table(ours), format.table(theirs))),
        bench.duckDb(limit + copy).before(() -> Files.deleteIfExists(theirs)));
  }
}
