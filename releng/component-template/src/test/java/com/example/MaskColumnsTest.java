package com.example;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.testkit.Workspace;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MaskColumnsTest {
  private static final String JOB =
      """
      components:
        cards:
          type: FixedFlowInput
          schema: {id: int, card: string}
          rows: [[1, '4111222233334444'], [2, '12'], [3, null]]
        masked: {type: MaskColumns, from: cards, columns: [%s]}
        show: {type: LogRow, from: masked, format: csv}
      """;

  @TempDir Path folder;

  @Test
  void keepsTheLastFourCharacters() {
    String printed = new Workspace(folder).run(JOB.formatted("card")).succeeds().out();
    assertThat(printed).isEqualTo("id,card\n1,************4444\n2,12\n3,\n");
  }

  @Test
  void refusesAColumnOfNumbers() {
    new Workspace(folder).check(JOB.formatted("id")).exits(2).says("only a string column");
  }
}
