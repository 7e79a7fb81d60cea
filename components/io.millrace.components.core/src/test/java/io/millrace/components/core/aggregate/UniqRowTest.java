package io.millrace.components.core.aggregate;

import static io.millrace.components.core.Steps.lines;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.components.core.Steps;
import io.millrace.testkit.Result;
import io.millrace.testkit.Workspace;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UniqRowTest {
  private static final String SCHEMA = "n: int, name: string, price: decimal";
  private static final String ROWS =
      "[1, Éa, 1.0], [2, null, 2], [3, éA, 1.00], [4, null, 2], [5, '', 2], [6, Éa, 3]";

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "keys: name | 1 2 3 5 | 4 6",
        "keys: name, keep: last | 3 4 5 6 | 1 2",
        "keys: name, ignoreCase: name | 1 2 5 | 3 4 6",
        "keys: price | 1 2 6 | 3 4 5",
        "keep: first | 1 2 3 4 5 6 | ''"
      })
  void partsRowsByKey(String settings, String kept, String duplicates) {
    Result result = new Steps(folder).run(SCHEMA, ROWS, "type: UniqRow, " + settings, "duplicates");

    assertThat(lines(result.succeeds()).replaceAll(",\\S*", ""))
        .isEqualTo(("n " + kept + " n " + duplicates).strip());
  }

  @ParameterizedTest
  @CsvSource({"first, 1, 1g", "first, 4, 1m", "last, 4, 1m"})
  void givesTheSameRowsOnDiskAndOnAnyThreads(String keep, String threads, String memory) {
    int rows = 300_000;
    Result result =
        new Workspace(folder)
            .run(
                """
        components:
          in:
            type: RowGenerator
            rows: %d
            schema: {n: long key, code: string}
            values: {code: '"code " + row.number * row.number %% 200003'}
          step: {type: UniqRow, from: in, keys: code, keep: %s}
          few: {type: FilterColumns, from: step, keep: n}
          show: {type: LogRow, from: few, format: csv}
        """
                    .formatted(rows, keep),
                "--threads",
                threads,
                "--memory",
                memory);

    Map<Long, Long> winners = new HashMap<>();
    for (long n = 1; n <= rows; n++) {
      winners.merge(n * n % 200_003, n, keep.equals("first") ? Math::min : Math::max);
    }
    assertThat(result.succeeds().out().lines().skip(1).map(Long::valueOf).toList())
        .isEqualTo(winners.values().stream().sorted().toList());
  }

  @Test
  void refusesKeysThatCannotWork() {
    new Steps(folder)
        .run(
            "d: document, n: int, s: string",
            "",
            "type: UniqRow, keys: [d, nn], ignoreCase: [n, s]")
        .exits(2)
        .says("by a document", "'nn'", "not text", "'s' is not among the keys");
  }
}
