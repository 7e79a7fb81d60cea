package io.millrace.components.core.map;

import static io.millrace.components.core.Steps.lines;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.testkit.Result;
import io.millrace.testkit.Workspace;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JoinTest {
  @TempDir Path folder;

  private Result join(String lookup) {
    return new Workspace(folder)
        .run(
            """
        components:
          in: {type: FixedFlowInput, schema: {town id: int, name: string}, rows: [[1, a], [2, b], [null, c]]}
          towns: {type: FixedFlowInput, schema: {id: long, name: string}, rows: [[1, x], [1, y], [null, z]]}
          step: {type: Join, from: in, lookups: {towns: {%s}}}
          show: {type: LogRow, from: step, format: csv}
        """
                .formatted(lookup));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "join: left | 1,a,x 1,a,y 2,b, ,c,",
        "join: inner, match: last, matchNulls: true | 1,a,y ,c,z"
      })
  void addsTheLookupsOtherColumns(String settings, String expected) {
    assertThat(lines(join("keys: {id: town id}, prefix: t_, " + settings).succeeds()))
        .isEqualTo("town id,name,t_name " + expected);
  }

  @Test
  void explainsMistakesInItsOwnTerms() {
    join("keys: {id: town_id}").exits(2).says("town id", "give towns a prefix");
    join("keys: {id: name}, prefix: t").exits(2).says("never equal");
  }
}
