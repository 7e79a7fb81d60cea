package io.millrace.benchmarks;

import java.nio.file.Files;
import java.nio.file.Path;

/** What an iteration costs beyond its files, and what statements cost beside a filter. */
final class LoopsSuite implements Suite {
  static final int ROWS_IN_A_FILE = 10;

  @Override
  public void run(Bench bench) throws Exception {
    long files = bench.rows(10_000);
    if (bench.wants("read")) {
      iterate(bench, "read", files, "kept: {type: FilterRow, from: read, condition: row.id >= 0}");
    }
    if (bench.wants("copy")) {
      iterate(
          bench,
          "copy",
          files,
          "kept: {type: FileOutputDelimited, from: read, path: 'copies/${files.name}'}");
    }
    if (bench.wants("pure")) {
      statements(bench, "pure", "out.quantity = row.quantity * 2;");
    }
    if (bench.wants("ordered")) {
      statements(bench, "ordered", "globalMap.put(\"last\", row.quantity);");
    }
  }

  private static void iterate(Bench bench, String workload, long files, String last)
      throws Exception {
    Path folder = Files.createDirectories(bench.path("small-files"));
    for (long file = 0; file < files; file++) {
      Path path = folder.resolve(file + ".csv");
      if (!Files.exists(path)) {
        Files.writeString(
            path, "id,note\n" + (file + ",leave at the door\n").repeat(ROWS_IN_A_FILE));
      }
    }
    String job =
        """
        components:
          files: {type: FileList, directory: small-files}
          read: {type: FileInputDelimited, forEach: files, path: '${files.path}', schema: {id: int, note: string}}
          %s
          whole: {type: Assert, after: files, condition: globals.kept.NB_LINE == %d}
        """
            .formatted(last, files * ROWS_IN_A_FILE);
    bench.compare(
        workload + " " + files + " files",
        bench.millrace(job, ""),
        bench.java("The I/O alone", BareFileLoop.class, "", workload));
  }

  private static void statements(Bench bench, String workload, String code) throws Exception {
    String job =
        """
        components:
          orders: {type: FileInputDelimited, path: '%s', schema: %s}
          step: {from: orders, %s}
          out: {type: FileOutputDelimited, from: step, path: statements.csv}
          whole: {type: Assert, after: out, condition: globals.out.NB_LINE == %d}
        """;
    Path orders = Orders.csv(bench, 5_000_000);
    long rows = bench.rows(5_000_000);
    Contender filter =
        bench.millrace(
            job.formatted(
                orders, Orders.SCHEMA, "type: FilterRow, condition: row.quantity > 0", rows),
            "");
    bench.compare(
        workload + " JavaRow",
        bench.millrace(
            job.formatted(orders, Orders.SCHEMA, "type: JavaRow, code: '" + code + "'", rows), ""),
        new Contender("FilterRow", filter.timed()));
  }
}
