package io.millrace.components.core.aggregate;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.testkit.Result;
import io.millrace.testkit.Workspace;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AggregateRowTest {
  private Workspace workspace;

  @BeforeEach
  void createWorkspace(@TempDir Path directory) {
    workspace = new Workspace(directory);
  }

  @Test
  void computesEveryFunctionPassingOverNulls() {
    Result result =
        run(
            "{g: string, n: int}",
            "[[b, null], [a, null], [b, 4], [null, 1], [b, 1], [b, 4], [b, 7], [b, null], ['', 2]]",
            """
            groupBy: [g]
            aggregates:
              rows: count()
              values: count(n)
              different: countDistinct(n)
              sum: sum(n)
              min: min(n)
              max: max(n)
              avg: avg(n)
              stddev: {value: stddev(n), type: "decimal(5,3)"}
              first: first(n)
              last: last(n)
              list: {value: list(n), separator: /}
            """);

    assertThat(result.succeeds().out())
        .isEqualTo(
            """
            b,6,4,3,16,1,7,4.0,2.449,4,7,4/1/4/7
            a,1,0,0,,,,,,,,
            ,1,1,1,1,1,1,1.0,,1,1,1
            "",1,1,1,2,2,2,2.0,,2,2,2
            """);
  }

  @Test
  void includesNullsOnRequest() {
    Result result =
        run(
            "{s: string}",
            "[[null], [x], [null]]",
            """
            aggregates:
              first: {value: first(s), includeNulls: true}
              last: {value: last(s), includeNulls: true}
              different: {value: countDistinct(s), includeNulls: true}
              list: {value: list(s), includeNulls: true}
            """);

    assertThat(result.succeeds().out()).isEqualTo(",,2,\"null,x,null\"\n");
  }

  @Test
  void anEmptyInputIsOneGroupOnlyWithoutGroupBy() {
    String aggregates = "aggregates: {rows: count(), sum: sum(n), different: countDistinct(n)}";

    assertThat(run("{n: int}", "[]", aggregates).succeeds().out()).isEqualTo("0,,0\n");
    assertThat(run("{n: int}", "[]", aggregates + "\ngroupBy: [n]").succeeds().out()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          int           | 2147483647, 2147483647                      | sum(v) | 4294967294
          long          | 9223372036854775807, 9, -10                 | sum(v) | 9223372036854775806
          long          | 9223372036854775807, 1 | {value: sum(v), type: decimal} | 9223372036854775808
          decimal(18,2) | 9999999999999999.99, 0.01                   | sum(v) | 10000000000000000.00
          decimal       | 12345678901234567890.12, 0.001              | sum(v) | 12345678901234567890.121
          double        | 1e100, 1, -1e100                            | sum(v) | 1.0
          double        | 1.5e308, 1.5e308, -1.5e308, -1.5e308, 2     | sum(v) | 2.0
          double        | Infinity, 1, -Infinity                      | sum(v) | NaN
          double        | 1000000001, 1000000002, 1000000003          | stddev(v) | 1.0
          decimal(5,2)  | 1, 2                                        | avg(v) | 1.50
          decimal(5,2)  | 1, 1, 0                                     | avg(v) | 0.6666666666666666666666666666666667
          int           | 1, 2                      | {value: avg(v), type: int} | 2
          string        | z, é, Z                                     | max(v) | é
          decimal       | 1.0, 1.00, 2                                | min(v) | 1.0
          decimal       | 1.0, 1.00, 2                      | countDistinct(v) | 2
          timestamp     | 1969-12-31T23:59:59.5, 1969-12-31T23:59:59.25 | min(v) | 1969-12-31T23:59:59.25
          uuid | 80000000-0000-0000-0000-000000000000, 10000000-0000-0000-0000-000000000000 | max(v) | 80000000-0000-0000-0000-000000000000
          """)
  void isExact(String type, String values, String aggregate, String expected) {
    Result result =
        run(
            "{v: \"" + type + "\"}",
            "[[" + values.replace(", ", "], [") + "]]",
            "aggregates:\n  result: " + aggregate);

    assertThat(result.succeeds().out()).isEqualTo(expected + "\n");
  }

  @Test
  void failsRatherThanOverflows() {
    Result result =
        run(
            "{g: string, n: long}",
            "[[a, 1], [b, 9223372036854775807], [b, 1]]",
            "groupBy: [g]\naggregates: {total: sum(n)}");

    result
        .exits(1)
        .says(
            "sum(n) where g is 'b': '9223372036854775808' does not fit long",
            "total: {value: sum(n), type: decimal}");
  }

  @Test
  void showsEqualKeysAsTheyFirstAppeared() {
    Result result =
        run(
            "{d: decimal}",
            "[[1.50], [2], [1.5], [2.0]]",
            "groupBy: [d]\naggregates: {n: count()}");

    assertThat(result.succeeds().out()).isEqualTo("1.50,2\n2,2\n");
  }

  @Test
  void reportsEveryMistakeAtOnce() {
    run(
            "{name: string, amount: int, doc: document}",
            "[]",
            """
            groupBy: [nme, doc, amount, amount]
            aggregates:
              a: summ(amount)
              b: sum(name)
              c: max(amont)
              d: count(distinct name)
              e: sum(amount * 100 + 1)
              f: amount
              g: {value: count(), type: date}
              amount: count()
            """)
        .exits(2)
        .says(
            "did you mean 'name'?",
            "rows cannot be grouped by a document",
            "'amount' is listed twice",
            "did you mean 'sum'?",
            "sum does not apply to 'name', which is of type string",
            "there is no column 'amont'; did you mean 'amount'?",
            "write countDistinct(name)",
            "compute 'amount * 100 + 1' in a Map first",
            "'amount' is not an aggregate",
            "count() gives long, which cannot become date",
            "'amount' is also a groupBy column");
  }

  private Result run(String schema, String rows, String settings) {
    return workspace.run(
        """
        job: test
        components:
          log: {type: LogRow, from: totals, format: csv, header: false}
          rows: {type: FixedFlowInput, schema: %s, rows: %s}
          totals:
            type: AggregateRow
            from: rows
        """
                .formatted(schema, rows)
            + settings.indent(4));
  }
}
