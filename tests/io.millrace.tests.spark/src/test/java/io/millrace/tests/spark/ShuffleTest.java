package io.millrace.tests.spark;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.testkit.Engines;
import io.millrace.testkit.Result;
import io.millrace.testkit.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Lookups that are shuffled, and aggregates that are reduced before their shuffle. */
class ShuffleTest {
  private static final String HEAD =
      """
      components:
        spark: {type: SparkConnection, connection: {tasks: 3, broadcastMegabytes: 0}}
        orders: {type: FileInputDelimited, path: orders.csv, schema: %s}
      """
          .formatted(Sparks.ORDERS);

  private Workspace workspace;

  @BeforeEach
  void open(@TempDir Path folder) {
    workspace = new Workspace(folder);
    workspace.write("orders.csv", Sparks.orders(20_000));
    // Many keys come twice, far apart, and one is null.
    workspace.write(
        "customers.csv",
        IntStream.range(0, 9000)
            .mapToObj(
                id ->
                    (id == 7 ? "" : "c" + id % 4500 * (id % 5 + 1) / 3)
                        + ","
                        + id % 13
                        + ","
                        + id
                        + "\n")
            .collect(Collectors.joining("", "customer,region,number\n", "")));
  }

  private Result agree(String components) throws IOException {
    return Engines.agree(workspace, options -> workspace.run(HEAD + components, options));
  }

  @Test
  void chainedLookupsFromTasksAndFromTheDriverAreShuffled() throws IOException {
    agree(
            """
          customers: {type: FileInputDelimited, path: customers.csv, schema: {customer: string, region: long, number: int}}
          regions: {type: FixedFlowInput, schema: {region: int, name: string}, rows: [[1, a], [2, b], [1, c], [5, null]]}
          factors: {type: FixedFlowInput, schema: {factor: int}, rows: [[1], [2]]}
          joined:
            type: Map
            from: orders
            lookups:
              customers: {keys: {customer: row.customer.toLowerCase()}, join: inner, filter: customers.number % 7 != 0}
              regions: {keys: {region: customers.region}, match: last}
              factors: {}
            outputs:
              main: {allOf: [row], columns: {number: customers.number, name: regions.name, factor: factors.factor}}
              lost: {takes: unmatched}
          a: {type: FileOutputDelimited, from: joined, path: out/a.csv}
          b: {type: FileOutputDelimited, from: joined.lost, path: out/b.csv}
        """)
        .exits(3)
        .says(
            "tasks on Spark at local[*], with customers shuffled, regions shuffled, factors broadcast");
  }

  @Test
  void aJoinMatchesNullsAndRejectsAsTheLocalOneDoes() throws IOException {
    Result result =
        agree(
            """
          customers: {type: FileInputDelimited, path: customers.csv, schema: {customer: string, region: long, number: int}}
          one: {type: Join, from: orders, lookups: {customers: {keys: {customer: customer}, match: unique, matchNulls: true}}}
          two: {type: Join, from: one, lookups: {customers: {keys: {number: id}, match: first, prefix: other_}}}
          a: {type: FileOutputDelimited, from: two, path: out/a.csv}
        """);

    result.says("tasks on Spark at local[*], with customers shuffled");
    assertThat(result.rejected("one")).isPositive();
  }

  @Test
  void partialResultsAreExact() throws IOException {
    agree(
            """
          wide:
            type: Map
            from: orders
            outputs: {main: {allOf: [row], columns: {big: {type: long, value: 'row.id % 9973 == 5 || row.id == 0 ? 0 : row.id < 5 ? Long.MAX_VALUE : row.id > 19995 ? -Long.MAX_VALUE : 1'}}}}
          groups:
            type: AggregateRow
            from: wide
            groupBy: [customer]
            aggregates: {n: count(), named: count(customer), total: {value: sum(amount), type: double}, from: min(placed), to: max(note), first: first(id), last: last(note)}
          whole: {type: AggregateRow, from: wide, aggregates: {big: sum(big), total: sum(amount)}}
          none: {type: FilterRow, from: wide, condition: row.id < 0}
          empty: {type: AggregateRow, from: none, aggregates: {n: count(), total: sum(amount)}}
          a: {type: FileOutputDelimited, from: groups, path: out/a.csv}
          b: {type: FileOutputDelimited, from: whole, path: out/b.csv}
          c: {type: FileOutputDelimited, from: empty, path: out/c.csv}
        """)
        .exits(3)
        .says("tasks on Spark at local[*], after a shuffle of partial results");
  }

  @Test
  void aTotalThatDoesNotFitFailsInTheSameWords() {
    String job =
        HEAD
            + """
          whole: {type: AggregateRow, from: orders, aggregates: {total: {value: sum(id), type: short}}}
          show: {type: LogRow, from: whole}
        """;

    assertThat(workspace.run(job, "--engine=spark").exits(1).errorMessage("whole"))
        .isEqualTo(workspace.run(job).exits(1).errorMessage("whole"));
  }
}
