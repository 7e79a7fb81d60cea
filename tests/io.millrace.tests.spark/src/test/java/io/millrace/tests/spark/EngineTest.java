package io.millrace.tests.spark;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.testkit.Engines;
import io.millrace.testkit.Result;
import io.millrace.testkit.Workspace;
import io.millrace.testkit.servers.MariaDbServer;
import io.millrace.testkit.servers.PostgresServer;
import io.millrace.testkit.servers.TestDatabase;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EngineTest {
  private static final String HEAD =
      """
      context: {least: {type: int, default: 100}}
      components:
        spark: {type: SparkConnection, connection: {tasks: 5}}
        orders: {type: FileInputDelimited, path: orders.csv, schema: %s}
      """
          .formatted(Sparks.ORDERS);

  private Workspace workspace;

  @BeforeEach
  void open(@TempDir Path folder) {
    workspace = new Workspace(folder);
    workspace.write("orders.csv", Sparks.orders(50_000));
  }

  private Result agree(String job) throws IOException {
    return Engines.agree(workspace, options -> workspace.run(job, options));
  }

  @Test
  void filtersLookupsAndShufflesGiveTheSameRowsInTheSameOrder() throws IOException {
    workspace.write(
        "customers.csv",
        "customer,country\n"
            + IntStream.range(0, 4000)
                .mapToObj(id -> "c" + id + ",K" + id % 13 + "\n")
                .collect(Collectors.joining()));
    agree(
            HEAD
                + """
          customers: {type: FileInputDelimited, path: customers.csv, schema: {customer: string, country: string}}
          big: {type: FilterRow, from: orders, condition: 'row.amount.intValue() >= context.least'}
          joined:
            type: Map
            from: big
            lookups: {customers: {keys: {customer: row.customer}}}
            outputs: {main: {allOf: [row], columns: {country: customers.country, size: {type: int, value: row.customer.length()}}}}
          totals:
            type: AggregateRow
            from: joined
            groupBy: [customer]
            aggregates: {n: count(), total: sum(amount), first: first(id), all: list(id), days: countDistinct(placed)}
          whole: {type: AggregateRow, from: totals, aggregates: {n: sum(n), last: last(customer)}}
          once: {type: UniqRow, from: big.else, keys: [customer], ignoreCase: [customer], keep: last}
          sorted: {type: SortRow, from: joined, by: [country desc nulls first, amount]}
          failed: {type: SortRow, from: joined.reject, by: [id desc]}
          a: {type: FileOutputDelimited, from: totals, path: out/totals.csv}
          b: {type: FileOutputDelimited, from: [once.duplicates, once], path: out/once.csv}
          c: {type: FileOutputDelimited, from: sorted, path: out/sorted.csv}
          d: {type: FileOutputDelimited, from: failed, path: out/failed.csv}
          e: {type: LogRow, from: whole}
        """)
        .exits(3)
        .says(
            "orders: 5 tasks on Spark at local[*]",
            "joined: 5 tasks on Spark at local[*], with customers broadcast",
            "totals: 5 tasks",
            "once: 5 tasks",
            "sorted: 5 tasks",
            "whole: 1 task",
            "a: 5 tasks on Spark at local[*], which encode what the driver writes",
            "b: one task, on the driver, since it has several inputs");
  }

  @Test
  void whatCannotBeDistributedRunsOnTheDriverAndSaysWhy() throws IOException {
    agree(
            HEAD
                + """
          some: {type: SampleRow, from: orders, rows: 1..20000}
          after: {type: SortRow, from: some, by: [amount]}
          counts: {type: AggregateRow, from: orders, groupBy: [placed], aggregates: {n: count()}}
          own: {type: Join, from: orders, lookups: {counts: {keys: {placed: placed}}}}
          a: {type: FileOutputDelimited, from: after, path: out/a.csv}
          b: {type: FileOutputDelimited, from: own, path: out/b.csv}
        """)
        .says(
            "some: one task, on the driver, since SampleRow cannot be distributed",
            "after: one task, on the driver, since its input is there",
            "own: one task, on the driver, since its lookup counts cannot be read before its input");
  }

  @Test
  void emptyInputsManyFilesAndFootersAgree() throws IOException {
    workspace.write("in/a.csv", Sparks.orders(30_000) + "Total: many\n");
    workspace.write(
        "in/b.csv", "\uFEFF" + Sparks.orders(30_000).replace("\n", "\r\n") + "Total: many\r\n");
    workspace.write(
        "in/c.csv", (Sparks.orders(30_000) + "Total\n").getBytes(StandardCharsets.UTF_16));
    agree(
            """
        components:
          orders: {type: FileInputDelimited, path: 'in/*.csv', footerLines: 1, schema: %1$s}
          a: {type: FileOutputDelimited, from: orders, path: out/a.csv}
          b: {type: FileOutputDelimited, from: orders.reject, path: out/b.csv}
          none: {type: FileInputDelimited, path: 'none/*.csv', allowEmpty: true, schema: %1$s}
          sorted: {type: SortRow, from: none, by: [id]}
          count: {type: AggregateRow, from: sorted, aggregates: {n: count()}}
          show: {type: LogRow, from: count}
        """
                .formatted(Sparks.ORDERS))
        .succeeds();
  }

  @Test
  void parquetAndAvroFilesAreDivided() throws IOException {
    workspace
        .run(
            HEAD
                + """
          a: {type: FileOutputParquet, from: orders, path: in/a.parquet, rowGroupRows: 20000}
          b: {type: FileOutputAvro, from: orders, path: in/a.avro}
          c: {type: FileOutputAvro, from: orders, path: in/b.avro}
        """)
        .exits(3);

    agree(
            """
        components:
          groups: {type: FileInputParquet, path: in/a.parquet, schema: {id: short, note: string}}
          a: {type: FileOutputDelimited, from: groups, path: out/a.csv}
          files: {type: FileInputAvro, path: 'in/*.avro'}
          b: {type: FileOutputDelimited, from: files, path: out/b.csv}
        """)
        .exits(3)
        .says("groups: 3 tasks", "files: 2 tasks");
  }

  @Test
  void aFailureNamesTheSameRowAndLeavesTheTarget() {
    workspace.write("kept.csv", "before\n");
    for (String setting : List.of("dieOnError: true", "maxRejects: 3")) {
      String job =
          HEAD.replace("path: orders.csv", "path: orders.csv, " + setting)
              + """
            sorted: {type: SortRow, from: orders, by: [note]}
            out: {type: FileOutputDelimited, from: sorted, path: kept.csv}
          """;
      String local = workspace.run(job, "--threads=1").exits(1).errorMessage("orders");
      assertThat(workspace.run(job, "--engine=spark").exits(1).errorMessage("orders"))
          .isEqualTo(local);
      assertThat(workspace.read("kept.csv")).isEqualTo("before\n");
    }
  }

  @Test
  void tasksReadATablesSplitsFromOneSnapshotAndSparksRowsInPlace() throws IOException {
    String fill = "CREATE TABLE t AS SELECT %s AS id, concat('n', %<s %% 50) AS name FROM %s";
    TestDatabase postgres =
        PostgresServer.newDatabase().execute(fill.formatted("g", "generate_series(1, 20000) g"));
    TestDatabase maria =
        MariaDbServer.newDatabase().execute(fill.formatted("CAST(seq AS INT)", "seq_1_to_2000"));
    agree(
            """
        context: {least: {type: int, default: 7}}
        components:
          pg: {type: JdbcInput, connection: %1$s, table: t, splitBy: [name, id], splits: 3, where: 'id > :least'}
          a: {type: FileOutputDelimited, from: pg, path: out/a.csv}
          blocks: {type: JdbcInput, connection: %1$s, table: t, splits: 2}
          b: {type: FileOutputDelimited, from: blocks, path: out/b.csv}
          maria: {type: JdbcInput, connection: %2$s, table: t, splitBy: [id], splits: 3}
          c: {type: FileOutputDelimited, from: maria, path: out/c.csv}
          range: {type: SparkInput, %3$s, query: 'SELECT id, id %% 9 AS k FROM range(0, 9000, 1, 3)'}
          groups: {type: AggregateRow, from: range, groupBy: [k], aggregates: {last: last(id)}}
          d: {type: FileOutputDelimited, from: groups, path: out/d.csv}
        """
                .formatted(postgres.connection(), maria.connection(), Sparks.CONNECTION))
        .succeeds()
        .says("pg: 4 tasks", "maria: 1 task on Spark", "range: 3 tasks");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "type: FilterColumns, keep: [note, id]",
        "type: Normalize, column: note, separator: ' '",
        "type: Replace, rules: [{columns: [note], search: two, with: three}]",
        "type: ConvertType, columns: {amount: int}",
        "type: Replicate"
      })
  void aStatelessComponentRunsInTheTasks(String settings) throws IOException {
    agree(
            HEAD
                + "  step: {from: orders, "
                + settings
                + "}\n  out: {type: FileOutputDelimited, from: [step], path: out/a.csv}\n")
        .says("step: 5 tasks");
  }
}
