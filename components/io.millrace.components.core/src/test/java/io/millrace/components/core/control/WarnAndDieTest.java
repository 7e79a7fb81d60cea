package io.millrace.components.core.control;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.testkit.Result;
import io.millrace.testkit.Workspace;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WarnAndDieTest {
  @TempDir Path folder;

  @Test
  void warnGoesOnAndDieStops() {
    Result result =
        new Workspace(folder)
            .run(
                """
                job: control
                components:
                  in: {type: FixedFlowInput, schema: {n: int}, rows: [[1], [2]]}
                  tell: {type: Warn, after: in, message: "read ${in.NB_LINE} rows"}
                  spared: {type: Die, after: in, when: globals.in.NB_LINE == 0, message: nothing came}
                  stop: {type: Die, after: tell, message: too few}
                  late: {type: Warn, after: stop, message: still running}
                """)
            .exits(1)
            .says("read 2 rows", "too few");
    assertThat(result.errorMessage("stop")).isEqualTo("too few");
    assertThat(result.err()).doesNotContain("nothing came", "still running");
    assertThat(result.out()).isEmpty();
  }
}
