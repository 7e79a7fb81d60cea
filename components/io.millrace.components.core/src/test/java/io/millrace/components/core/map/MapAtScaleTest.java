package io.millrace.components.core.map;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.testkit.Result;
import io.millrace.testkit.Workspace;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class MapAtScaleTest {
  private static final String ON_DISK = "was joined on disk";

  /** {@code numbers} has the n from 0 up to the square of the {@code side}'s length. */
  private static final String NUMBERS =
      """
      job: test
      components:
        side: {type: FixedFlowInput, schema: {i: int}, rows: [%s]}
        numbers:
          type: Map
          from: side
          lookups: {side: {}}
          outputs: {main: {columns: {n: {type: int, value: row.i * %d + side.i}}}}
      """;

  private Workspace workspace;

  @BeforeEach
  void createWorkspace(@TempDir Path directory) {
    workspace = new Workspace(directory);
  }

  @Test
  void aFlowThatForksAndJoinsItselfEnds() {
    String job =
        numbers(1500)
            + """
              even: {type: FilterRow, from: numbers, condition: row.n % 2 == 0}
              joined:
                type: Map
                from: numbers
                lookups: {even: {keys: {n: row.n + 1}, join: inner}}
                outputs: {main: {columns: {n: even.n}}}
              totals: {type: AggregateRow, from: joined, aggregates: {rows: count(), sum: sum(n)}}
              log: {type: LogRow, from: totals, format: csv}
            """;
    long half = 1500 * 1500 / 2;

    Result result = workspace.run(job, "--memory", "16m").succeeds().says(ON_DISK);

    assertThat(result.out()).isEqualTo("rows,sum\n" + (half - 1) + "," + half * (half - 1) + "\n");
  }

  /** Each input row has 20,000 matches, far more than a batch or the budget holds. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          match: all                                | 0,20000,0,39998 1,20000,1,39999 7,1,,  | 1
          match: first                              | 0,1,0,0 3,1,1,1 1,1,1,1 7,1,,          | 0
          match: last                               | 0,1,39998,39998 1,1,39999,39999 7,1,,  | 1
          match: last, filter: halves.n < 5         | 0,1,4,4 3,1,3,3 1,1,3,3 7,1,,          | 0
          match: unique, filter: halves.n % 39998 == 0 | 3,1,, 1,1,, 7,1,,                   | 1
          """)
  void aFrequentKeyGivesTheSameRowsOnDisk(String settings, String expected, int rejected) {
    String job =
        numbers(200)
            + """
              halves:
                type: Map
                from: numbers
                outputs: {main: {allOf: [row], columns: {half: {type: int, value: row.n %% 2}}}}
              few: {type: FixedFlowInput, schema: {id: int, half: int}, rows: [[0, 0], [3, 1], [1, 1], [7, 7]]}
              joined:
                type: Map
                from: few
                lookups: {halves: {keys: {half: row.half}, %s}}
                outputs:
                  main:
                    filter: halves.n == null || 1 / (row.id + halves.n - 40002) < 9
                    columns: {id: row.id, n: halves.n}
              totals:
                type: AggregateRow
                from: joined
                groupBy: [id]
                aggregates: {rows: count(), first: first(n), last: last(n)}
              log: {type: LogRow, from: totals, format: csv, header: false}
            """
                .formatted(settings);

    Result inMemory = workspace.run(job);
    Result onDisk = workspace.run(job, "--memory", "64k").says(ON_DISK);

    assertThat(inMemory.err()).doesNotContain(ON_DISK);
    for (Result result : List.of(inMemory, onDisk)) {
      assertThat(result.out().strip().replace('\n', ' ')).isEqualTo(expected);
      assertThat(result.rejected("joined")).isEqualTo(rejected);
    }
  }

  /** The one row that fails is an input row's last, and several batches after its first. */
  @Test
  void aRowIsRejectedWholeWhenALookupInMemoryFansOutBeforeOneOnDisk() {
    String job =
        numbers(300)
            + """
              few: {type: FixedFlowInput, schema: {id: int}, rows: [[1], [0], [2]]}
              many: {type: FilterRow, from: numbers, condition: row.n < 5000}
              joined:
                type: Map
                from: few
                lookups: {many: {}, numbers: {keys: {n: many.n}}}
                outputs:
                  main:
                    filter: 1 / (row.id + 4999 - numbers.n) < 9
                    columns: {id: row.id}
              totals: {type: AggregateRow, from: joined, groupBy: [id], aggregates: {rows: count()}}
              log: {type: LogRow, from: totals, format: csv, header: false}
            """;

    Result result =
        workspace.run(job, "--memory", "2m", "--threads", "3").says("numbers did not fit");

    assertThat(result.err()).doesNotContain("many did not fit");
    assertThat(result.out()).isEqualTo("1,5000\n2,5000\n");
    assertThat(result.rejected("joined")).isEqualTo(1);
  }

  /** A large lookup keeps text with up to 256 different values in another form. */
  @ParameterizedTest
  @ValueSource(ints = {256, 257})
  void repeatedLookupTextComesBackUnchanged(int different) {
    String job =
        numbers(100)
            + """
              labels:
                type: Map
                from: numbers
                outputs:
                  main:
                    columns:
                      n: row.n
                      label: {type: string, value: 'row.n %% %d == 0 ? null : "é" + row.n %% %<d'}
              joined:
                type: Map
                from: numbers
                lookups: {labels: {keys: {n: row.n + 1}}}
                outputs: {main: {columns: {n: row.n, label: labels.label}}}
              log: {type: LogRow, from: joined, format: csv, header: false}
            """
                .formatted(different);

    assertThat(workspace.run(job).succeeds().out().lines())
        .isEqualTo(
            IntStream.rangeClosed(1, 10_000)
                .mapToObj(
                    n ->
                        (n - 1)
                            + ","
                            + (n % different == 0 || n == 10_000 ? "" : "é" + n % different))
                .toList());
  }

  /** The partitions do not fit either, and their parts are too many to merge at once. */
  @Test
  void groupsKeepTheirOrderThroughTwoRoundsOfSpilling() {
    String job =
        numbers(400)
            + """
              keyed:
                type: Map
                from: numbers
                outputs: {main: {columns: {n: row.n, key: {type: int, value: row.n % 80000 * 7919 % 80000}}}}
              groups:
                type: AggregateRow
                from: keyed
                groupBy: [key]
                aggregates: {all: list(n), different: countDistinct(n)}
              log: {type: LogRow, from: groups, format: csv, header: false}
            """;

    assertThat(workspace.run(job, "--memory", "64k").succeeds().out().lines())
        .isEqualTo(
            IntStream.range(0, 80_000)
                .mapToObj(n -> n * 7919 % 80_000 + ",\"" + n + "," + (n + 80_000) + "\",2")
                .toList());
  }

  private static String numbers(int side) {
    String rows =
        IntStream.range(0, side).mapToObj(i -> "[" + i + "]").collect(Collectors.joining(", "));
    return NUMBERS.formatted(rows, side);
  }
}
