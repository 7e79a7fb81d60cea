package io.millrace.components.core.fixed;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.testkit.Result;
import io.millrace.testkit.Workspace;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FixedFlowInputTest {
  @TempDir Path folder;

  /** The settings start on line 6. */
  private Result run(String settings, String... options) {
    String job =
        """
        job: fixed
        context: {first: "1"}
        components:
          in:
            type: FixedFlowInput
        %s  show: {type: LogRow, from: in, format: csv, header: false}
        """;
    return new Workspace(folder).run(job.formatted(settings.indent(4)), options);
  }

  @Test
  void cellsAreReadByTheirTypeAndPattern() {
    Result result =
        run(
            """
            schema: {id: int key, code: string, day: {type: date, pattern: dd/MM/yyyy}, price: "decimal(6,2)"}
            rows:
              - ["${first}", NO, 31/01/1990, 1.5]
              - [2, 007, null, 1e3]
              - [3, "", null, null]
              - [4, "null", null, null]
            """);
    assertThat(result.succeeds().out())
        .isEqualTo("1,NO,1990-01-31,1.50\n2,007,,1000.00\n3,\"\",,\n4,null,,\n");
  }

  @Test
  void everyBadCellIsReportedWhereItStands() {
    run("""
            schema: {id: int key, day: date, price: "decimal(4,2)"}
            rows:
              - [x, 31/01/1990, 1.234]
              - [null, null, null]
              - [1, 2]
            """)
        .exits(2)
        .says(
            ":8:10: column id: 'x' is not a valid int",
            ":8:13: column day: '31/01/1990' is not a valid date; write it in ISO form",
            ":8:25: column price: '1.234' does not fit decimal(4,2) exactly",
            ":9:10: column id: a value is required",
            ":10:9: the row has 2 cells, but the schema has 3");
  }

  @Test
  void aParameterThatSpoilsACellStopsTheRun() {
    Result result = run("schema: {id: int}\nrows: [['${first}']]", "--set", "first=one");
    assertThat(result.says("'one' is not a valid int").exit()).isNotZero();
    assertThat(result.out()).isEmpty();
  }

  @Test
  void repeatsKeepTheirOrderOnManyThreads() {
    Result result = run("schema: {n: int}\nrows: [[1], [2], [3]]\nrepeat: 5000", "--threads", "4");
    assertThat(result.succeeds().out()).isEqualTo("1\n2\n3\n".repeat(5000));
  }

  @Test
  void noRowsIsAnEmptyFlow() {
    assertThat(run("schema: {n: int}\nrows: []").succeeds().rows("in")).isZero();
  }

  @Test
  void valuesAreComputedRowByRow() {
    String next =
        "'Integer.parseInt(System.setProperty(\"fixed.n\", \"\" + (Integer.getInteger(\"fixed.n\") + 1)))'";
    System.setProperty("fixed.n", "1");
    try {
      Result result =
          run(
              "schema: {a: int, gap: string, b: long}\nrepeat: 2\nvalues:\n  a: "
                  + next
                  + "\n  b: "
                  + next);
      assertThat(result.succeeds().out()).isEqualTo("1,,2\n3,,4\n");
    } finally {
      System.clearProperty("fixed.n");
    }
  }

  @Test
  void aValueThatThrowsRejectsItsRow() {
    run("schema: {n: int}\nvalues: {n: 'Integer.parseInt(\"x\")'}")
        .exits(1)
        .says("NumberFormatException");
  }

  @Test
  void valuesMustMatchTheSchema() {
    run("schema: {id: int key, name: string}\nvalues: {nmae: '\"a\"'}\ntext: 1,a")
        .exits(2)
        .says("did you mean 'name'?", "column id is required", "only one of rows, values and text");
  }

  @Test
  void textIsReadLikeAFile() {
    Result result =
        run(
            """
            schema: {id: int, name: string}
            header: true
            text: |
              Name;ID
              "Núñez; Bruno";1

              ;2
            """);
    assertThat(result.succeeds().out()).isEqualTo("1,Núñez; Bruno\n2,\n");
  }

  @Test
  void badTextIsACheckErrorThatNamesItsLine() {
    run("schema: {id: int, name: string}\nseparator: '\\t'\ntext: \"1\\ta\\nx\\tb\\n3\"")
        .exits(2)
        .says("line 2 of the text: column id: 'x' is not a valid int", "line 3 of the text");
  }
}
