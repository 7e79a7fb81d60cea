package io.millrace.tests.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.testkit.Result;
import io.millrace.testkit.Workspace;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TriggerTest {
  private Workspace workspace;

  @BeforeEach
  void createWorkspace(@TempDir Path folder) {
    workspace = new Workspace(folder);
  }

  private static List<String> said(Result result) {
    return result
        .err()
        .lines()
        .filter(line -> line.contains("said "))
        .map(line -> line.substring(line.indexOf("said ") + 5))
        .toList();
  }

  @Test
  void subjobsRunInFileOrderUnlessTriggersSayOtherwise() {
    Result result =
        workspace
            .run(
                """
        job: order
        components:
          third: {type: Warn, after: [second], message: said 3}
          first: {type: Warn, message: said 1}
          second: {type: Warn, message: said 2}
        """)
            .succeeds();
    assertThat(said(result)).containsExactly("1", "2", "3");
  }

  @Test
  void aFailureRunsOnlyItsHandlersAndStillFailsTheJob() {
    Result result =
        workspace
            .run(
                """
        job: handled
        components:
          boom: {type: Die, message: no feed today}
          next: {type: Warn, after: boom, message: said next}
          unrelated: {type: Warn, message: said unrelated}
          handler:
            type: Warn
            onError: boom
            message: said ${boom.ERROR_MESSAGE}
          cleanup: {type: Warn, after: handler, message: said cleanup}
        """)
            .exits(1)
            .says("did not run");
    assertThat(said(result)).containsExactly("no feed today", "cleanup");
    assertThat(result.report().get("status")).isEqualTo("failed");
  }

  @Test
  void whenReadsContextAndCountersAndSkipsWhatFollows() {
    String job =
        """
        job: conditional
        context:
          least: {type: int, default: 2}
        components:
          rows: {type: FixedFlowInput, schema: {n: int}, rows: [[1], [2]]}
          enough:
            type: Warn
            after: rows
            when: globals.rows.NB_LINE >= context.least
            message: said enough
          then: {type: Warn, after: enough, message: said then}
          handler: {type: Warn, onError: rows, message: said handler}
        """;
    assertThat(said(workspace.run(job).succeeds())).containsExactly("enough", "then");
    assertThat(said(workspace.run(job, "--set", "least=3").succeeds())).isEmpty();
  }

  @Test
  void forEachNestsAndCountsEachIterationAndTheWhole() {
    Result result =
        workspace
            .run(
                """
        job: loops
        components:
          days: {type: FixedFlowInput, schema: {day: string}, rows: [[mon], [tue]]}
          done: {type: Warn, after: days, message: said done}
          shifts:
            type: FixedFlowInput
            forEach: days
            schema: {shift: int}
            rows: [[1], [2]]
          each:
            type: Warn
            forEach: shifts
            message: said ${days.day}${shifts.shift}
          count:
            type: Warn
            after: shifts
            message: said ${shifts.NB_LINE} shifts
        """)
            .succeeds();
    assertThat(said(result))
        .containsExactly("mon1", "mon2", "2 shifts", "tue1", "tue2", "2 shifts", "done");
    assertThat(result.rows("shifts")).isEqualTo(4);
  }

  @Test
  void aFailedIterationEndsTheLoopAndFailsItsSource() {
    Result result =
        workspace
            .run(
                """
        job: loops
        components:
          numbers: {type: FixedFlowInput, schema: {n: int}, rows: [[1], [2], [3]]}
          each: {type: Warn, forEach: numbers, message: "said ${numbers.n}"}
          stop: {type: Die, after: each, when: globals.numbers.n == 2, message: two}
          handler: {type: Warn, onError: numbers, message: "said ${numbers.ERROR_MESSAGE}"}
        """)
            .exits(1);
    assertThat(said(result)).containsExactly("1", "2", "stop: two");
  }
}
