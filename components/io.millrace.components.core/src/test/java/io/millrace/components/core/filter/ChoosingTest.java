package io.millrace.components.core.filter;

import static io.millrace.components.core.Steps.lines;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.components.core.Steps;
import io.millrace.testkit.Result;
import io.millrace.testkit.Workspace;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChoosingTest {
  @TempDir Path folder;

  private List<Long> sample(String settings, String threads) {
    return new Workspace(folder)
        .run(
            """
        components:
          in: {type: RowGenerator, rows: 20000, schema: {n: long key}}
          some: {type: SampleRow, from: in, %s}
          show: {type: LogRow, from: some, format: csv}
        """
                .formatted(settings),
            "--threads",
            threads)
        .succeeds()
        .out()
        .lines()
        .skip(1)
        .map(Long::valueOf)
        .toList();
  }

  @Test
  void samplesByNumberAcrossBatches() {
    assertThat(sample("rows: '2, 4096..4097, 4097, 19999..'", "4"))
        .containsExactly(2L, 4096L, 4097L, 19999L, 20000L);
    assertThat(sample("every: 7000, rows: 2..", "4")).containsExactly(7001L, 14001L);
  }

  @Test
  void aRandomSampleIsTheSameOnAnyThreads() {
    assertThat(sample("fraction: 0.1", "1"))
        .hasSizeBetween(1800, 2200)
        .isEqualTo(sample("fraction: 0.1", "4"));
  }

  @Test
  void refusesRangesThatHoldNoRow() {
    new Steps(folder)
        .run("n: int", "", "type: SampleRow, rows: 5..2, fraction: 5")
        .exits(2)
        .says("'5..2' holds no row", "from 0 to 1");
  }

  @Test
  void columnsCanSwapNames() {
    Result result =
        new Steps(folder)
            .run(
                "a: int, b: int, c: int",
                "[1, 2, 3]",
                "type: FilterColumns, drop: b, rename: {a: c, c: a}");

    assertThat(lines(result.succeeds())).isEqualTo("c,a 1,3");
  }

  @Test
  void twoColumnsCannotShareAName() {
    new Steps(folder)
        .run("a: int, b: int, c: int", "", "type: FilterColumns, drop: c, rename: {a: b, c: d}")
        .exits(2)
        .says("two columns would be named 'b'", "'c' is not kept");
  }
}
