package io.millrace.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;

/** Checks and builds a project of 200 jobs. */
final class ProjectSuite implements Suite {
  private static final List<String> SINKS =
      List.of(
          "type: FileOutputDelimited, path: out.csv",
          "type: JdbcTableOutput, table: totals, connection: {url: 'jdbc:postgresql://warehouse/dw'}",
          "type: FileOutputParquet, path: out.parquet",
          "type: OjaiOutput, table: /totals");

  @Override
  public void run(Bench bench) throws Exception {
    long jobs = bench.rows(200);
    Path project = Files.createDirectories(bench.path("project"));
    Files.writeString(project.resolve("millrace.yaml"), "");
    Work change = () -> writeJobs(project, jobs);
    if (bench.wants("check")) {
      Contender check = bench.command("check", "project");
      bench.compare("check " + jobs + " jobs", check.before(change), again(check, change));
    }
    if (bench.wants("build")) {
      Contender build = bench.command("build", "project", "-o", "project-jars");
      bench.compare("build " + jobs + " jobs", build.before(change), again(build, change));
    }
  }

  private static Contender again(Contender first, Work change) {
    return new Contender("Again, unchanged", first.timed())
        .before(
            () -> {
              change.run();
              first.timed().run();
            });
  }

  /** No two jobs are the same, nor the same as last time. */
  private static void writeJobs(Path project, long jobs) throws IOException {
    long fresh = System.currentTimeMillis();
    for (int number = 0; number < jobs; number++) {
      Path file = project.resolve("job" + number + ".job.yaml");
      Files.writeString(
          file, job(Path.of("orders.csv"), fresh + number, SINKS.get(number % SINKS.size())));
      Files.setLastModifiedTime(file, FileTime.fromMillis(fresh - 1000));
    }
  }

  private static String job(Path orders, long variant, String sink) {
    return """
        components:
          orders: {type: FileInputDelimited, path: '%s', schema: %s}
          kept: {type: FilterRow, from: orders, condition: row.quantity > 1 && row.order_id != %dL}
          priced:
            type: Map
            from: kept
            outputs:
              main:
                columns:
                  _id: {type: string, value: '"c" + row.customer_id %% 1000'}
                  total: {type: 'decimal(14,2)', value: row.unit_price.multiply(BigDecimal.valueOf(row.quantity))}
          totals: {type: AggregateRow, from: priced, groupBy: [_id], aggregates: {revenue: sum(total)}}
          ranked: {type: SortRow, from: totals, by: [revenue desc]}
          save: {from: ranked, %s}
        """
        .formatted(orders, Orders.SCHEMA, variant, sink);
  }
}
