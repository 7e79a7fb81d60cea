package io.millrace.tests.control;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.testkit.Result;
import io.millrace.testkit.Workspace;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScriptTest {
  private static final String ROWS =
      """
      components:
        rows:
          type: FixedFlowInput
          schema: {id: int required, name: string, price: "decimal(6,2)"}
          rows: [[1, ann, 1.50], [2, null, 2.00], [3, cy, 9999.99], [4, di, 4.00]]
      """;

  private Workspace workspace;

  @BeforeEach
  void open(@TempDir Path folder) {
    workspace = new Workspace(folder);
  }

  @Test
  void aRowIsChangedDroppedOrRejected() {
    Result result =
        workspace
            .run(
                ROWS
                    + """
                      code:
                        type: JavaRow
                        from: rows
                        add: {initial: string}
                        code: |
                          if (row.id == 4) continue;
                          out.price = row.price.multiply(BigDecimal.TEN);
                          output_row.initial = input_row.name.substring(0, 1); // first letter
                      show: {type: LogRow, from: code, format: csv}
                    """)
            .exits(3);
    assertThat(result.out()).isEqualTo("id,name,price,initial\n1,ann,15.00,a\n");
    assertThat(result.rejects("code"))
        .extracting(row -> row.get("errorMessage"))
        .containsExactly(
            "row.name is null", "column price: '99999.90' does not fit decimal(6,2) exactly");
    assertThat(result.err()).doesNotContain("one thread");
  }

  @Test
  void mistakesAreReportedAtTheirLines() {
    workspace
        .check(
            ROWS
                + """
                  code:
                    type: JavaRow
                    from: rows
                    imports: [java.io.Filee]
                    code: |
                      int n = "1";
                      out.name = uper(input_row.name);
                      boolean same = row.name == "x";
                """)
        .exits(2)
        .says(
            "test.job.yaml:9:15: ",
            "java.io.Filee",
            "test.job.yaml:11:15: ",
            "test.job.yaml:12:18: ",
            "uper");
    workspace
        .check(ROWS + "  code: {type: JavaRow, from: rows, code: 'out.name = input_row.nme;'}\n")
        .exits(2)
        .says("test.job.yaml:6:65: 'row' has no column 'nme'; did you mean 'name'?");
    workspace
        .check(ROWS + "  code: {type: JavaRow, from: rows, code: 'row.id = 1; if (true) {'}\n")
        .exits(2)
        .says("the input cannot change; assign out.id", "this '{' is never closed");
    workspace
        .check(ROWS + "  code: {type: JavaRow, from: rows, code: 'out.id = 1'}\n")
        .exits(2)
        .says("test.job.yaml:6:", "\";\"");
    workspace
        .check(ROWS + "  code: {type: JavaRow, from: rows, schema: {id: string}, code: ''}\n")
        .exits(2)
        .says("'id' comes in as int, so it is not copied; assign out.id");
  }

  @Test
  void theVariablesOfAFlexLastOverAllBatches() {
    Result result =
        workspace
            .run(
                """
                context: {total: {type: long}}
                components:
                  numbers: {type: Loop, end: 10000}
                  sum:
                    type: JavaFlex
                    from: numbers
                    schema: {running: long required}
                    start: long sum = 0;
                    main: |
                      sum += row.value;
                      if (row.value % 5000 != 0) continue;
                      out.running = sum;
                    end: context.total = sum;
                  show: {type: LogRow, from: sum, format: csv}
                  say: {type: Warn, after: show, message: "total ${total}"}
                """)
            .succeeds()
            .says("total 50005000");
    assertThat(result.out()).isEqualTo("running\n12502500\n50005000\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"type: JavaRow, code:", "type: JavaFlex, start: 'int n;', main:"})
  void leavingTheLoopLosesNoRowInSilence(String keys) {
    workspace
        .run(ROWS + "  code: {from: rows, " + keys + " 'if (row.id == 2) break;'}\n")
        .exits(1)
        .says("left the loop over its rows");
  }

  @Test
  void eachRowGoesAllTheWayBeforeTheNext() {
    Result result =
        workspace
            .run(
                """
                components:
                  numbers: {type: Loop, end: 2}
                  first:
                    type: JavaRow
                    from: numbers
                    code: 'globalMap.put("n", row.value); System.out.println("a" + row.value);'
                  seen:
                    type: Map
                    from: numbers
                    outputs: {main: {columns: {n: {type: int, value: '(Integer) globalMap.get("n")'}}}}
                  show: {type: LogRow, from: seen, format: json}
                  last: {type: JavaRow, from: show, code: 'System.out.println("b" + row.n);'}
                """)
            .succeeds()
            .says("first: ran on one thread, a row at a time, because it uses globalMap.put");
    assertThat(result.out().lines())
        .containsExactly("a1", "{\"n\":1}", "b1", "a2", "{\"n\":2}", "b2");
  }

  @Test
  void anObjectFromGlobalMapIsChangedByOneThreadInTheRowsOrder() {
    Result result =
        workspace
            .run(
                ROWS.replace(
                        "components:",
                        """
                        components:
                          start: {type: Java, code: 'globalMap.put("text", new StringBuilder()); globalMap.put("sum", new int[1]);'}\
                        """)
                    + """
                      text: {type: JavaRow, from: rows, code: '((StringBuilder) globalMap.get("text")).append(row.id);'}
                      sum: {type: JavaRow, from: rows, code: 'if (globalMap.get("sum") instanceof int[] sum) sum[0] += row.id;'}
                      read: {type: FilterRow, from: rows, condition: '(String) globalMap.get("none") == null'}
                    """)
            .succeeds()
            .says("text: ran on one thread", "a shared StringBuilder", "a shared int[]");
    assertThat(result.err()).doesNotContain("read: ran on one thread");
  }

  @Test
  void talendsOutputKeepsAnAddedColumnAcrossBatchesAndCopiesADayThatTheCalendarSkips() {
    Result result =
        workspace
            .run(
                """
                java: {dialect: talend}
                components:
                  head: {type: FixedFlowInput, schema: {at: timestamp}, rows: [["1582-10-10T02:30:00"]]}
                  rest: {type: FixedFlowInput, schema: {at: timestamp}, rows: [[null]]}
                  fill:
                    type: JavaRow
                    from: [head, rest]
                    add: {last: timestamp}
                    code: if (row.at != null) out.last = row.at;
                  show: {type: LogRow, from: fill, format: csv, header: false}
                  spell: {type: FilterRow, from: fill, condition: 'row.at == null || TalendDate.formatDate("dd", row.at) != null'}
                """)
            .exits(3)
            .says("skips 1582-10-10T02:30");
    assertThat(result.out().lines())
        .containsExactly("1582-10-10T02:30:00,1582-10-10T02:30:00", ",1582-10-10T02:30:00");
  }

  @Test
  void aSourceEmitsRowsAndALoopRunsForEachAtOnce() {
    Result result =
        workspace
            .run(
                """
                components:
                  words:
                    type: JavaInput
                    schema: {word: string}
                    imports: java.util.concurrent.atomic.AtomicInteger
                    code: |
                      AtomicInteger count = new AtomicInteger();
                      for (String word : List.of("a", "b")) {
                        out.word = word + count.incrementAndGet();
                        emit();
                        System.out.println("made " + word);
                      }
                  use: {type: Java, forEach: words, code: 'System.out.println(globals.words.word);'}
                """)
            .succeeds();
    assertThat(result.out().lines()).containsExactly("a1", "made a", "b2", "made b");
  }

  @Test
  void aSourceCannotSwallowAFailureFurtherOn() {
    workspace
        .run(
            """
            components:
              one:
                type: JavaInput
                schema: {n: int}
                code: 'try { emit(); } catch (Exception e) { out.n = 0; }'
              stop: {type: Die, forEach: one, message: enough}
              never: {type: Java, after: one, code: 'throw new IllegalStateException("reached");'}
            """)
        .exits(1)
        .says("stop: enough", "never      Java", "did not run");
  }

  @Test
  void javaSetsContextAndSettings() {
    workspace.env("KEY", "hunter22");
    workspace
        .run(
            """
            context:
              folder: old
              file: ${folder}/a.csv
              n: {type: int, default: 1}
              key: {type: secret, default: "${env:KEY}"}
            components:
              before: {type: Warn, message: "was ${file}"}
              set:
                type: Java
                code: |
                  context.folder = "new";
                  context.n++;
                  context.n += 3;
                  globalMap.put("tag", "}");
                  System.err.println(jobName + " has " + context.key);
              vars: {type: SetGlobalVar, values: {twice: {type: int, value: context.n * 2}}}
              say:
                type: Warn
                message: 'is ${file} ${java:globalMap.get("tag") + "}" + (globals.vars.twice + 1)} ${vars.twice}'
              nothing: {type: Warn, message: '${java:globalMap.get("absent")}/x'}
            """)
        .exits(1)
        .says(
            "was old/a.csv",
            "test has ********",
            "is new/a.csv }}11 10",
            "message: globalMap.get(\"absent\") is null");
  }

  @Test
  void aJavaMacroIsCheckedWhereItStands() {
    workspace
        .check("components:\n  say: {type: Warn, message: 'a ${java:context.nope}'}\n")
        .exits(2)
        .says("test.job.yaml:2:48: there is no context parameter 'nope'");
    workspace
        .check("components:\n  say: {type: Warn, message: 'a ${java:1 + nope()}'}\n")
        .exits(2)
        .says("test.job.yaml:2:44: ");
  }

  @Test
  void talendsJavaSeesWhatItExpects() {
    Result result =
        workspace
            .run(
                """
                java: {dialect: talend}
                context: {since: {type: timestamp, default: "2026-01-01T00:00:00"}}
                components:
                  rows:
                    type: FixedFlowInput
                    alias: tFixedFlowInput_1
                    schema: {id: int required, other: int, code: string, day: date, at: timestamp}
                    rows:
                      - [1000, 1000, A, 1500-03-01, 2026-01-31T10:00:00.123456]
                      - [2000, 2001, B, null, 2025-01-31T10:00:00]
                  map:
                    type: Map
                    from: rows
                    rowNames: {row1: row}
                    outputs:
                      main:
                        columns:
                          same: {type: boolean, value: '(row1.code) == "A" && row1.other == Integer.valueOf(1000) && (short) row1.id != 0'}
                          day: {type: string, value: 'row1.day == null ? null : new SimpleDateFormat("dd.MM.yyyy").format(row1.day)'}
                          at: {type: timestamp, value: 'row1.at.after(context.since) ? row1.at : context.since'}
                  fill:
                    type: JavaRow
                    from: map
                    copy: false
                    rowNames: {row2: row, row3: out}
                    code: |
                      if (row2.day != null) row3.day = row2.day;
                      row3.same = row2.same;
                      Date at = input_row.at;
                      output_row.at = at;
                  show: {type: LogRow, from: fill, format: csv, header: false}
                  each: {type: FlowToIterate, from: fill, alias: row4, keys: {when: at}}
                  say:
                    type: Java
                    forEach: each
                    code: |
                      Date at = (Date) globalMap.get("when");
                      int count = (Integer) globalMap.get("tFixedFlowInput_1_NB_LINE");
                      System.out.println(globalMap.get("row4.same") + " " + at.getHours() + " of " + count);
                """)
            .succeeds();
    assertThat(result.out().lines())
        .containsExactly(
            "true,01.03.1500,2026-01-31T10:00:00.123456",
            "false,01.03.1500,2026-01-01T00:00:00",
            "true 10 of 2",
            "false 0 of 2");
  }
}
