package io.millrace.components.core.filter;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.testkit.Result;
import io.millrace.testkit.Workspace;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FilterRowTest {
  private static final String JOB =
      """
      job: filter
      components:
        in: {type: FixedFlowInput, schema: {n: int, ok: boolean}, rows: [[1, true], [5, false], [null, null], [3, true]]}
        big: {type: FilterRow, from: in, condition: %s}
        kept: {type: LogRow, from: big, format: csv}
        others: {type: LogRow, from: big.else, format: csv}
      """;

  @TempDir Path folder;

  @Test
  void everyRowGoesToMainElseOrReject() {
    Result result = new Workspace(folder).run(JOB.formatted("row.n >= 3")).exits(3);
    assertThat(result.out()).isEqualTo("n,ok\n5,false\n3,true\nn,ok\n1,true\n");
    assertThat(result.rejects("big"))
        .singleElement()
        .satisfies(row -> assertThat((String) row.get("errorMessage")).contains("row.n is null"));
  }

  @Test
  void aBooleanColumnIsACondition() {
    Result result = new Workspace(folder).run(JOB.formatted("row.ok")).exits(3);
    assertThat(result.out()).isEqualTo("n,ok\n1,true\n3,true\nn,ok\n5,false\n");
    assertThat(result.rejected("big")).isEqualTo(1);
  }

  @Test
  void aNumberIsNoCondition() {
    new Workspace(folder).check(JOB.formatted("row.n")).exits(2).says(":4:", "boolean");
  }
}
