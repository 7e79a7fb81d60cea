package io.millrace.tests.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.testkit.Result;
import io.millrace.testkit.Workspace;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExpressionTest {
  private Workspace workspace;

  @BeforeEach
  void createWorkspace(@TempDir Path folder) {
    workspace = new Workspace(folder);
  }

  private static String computing(String type, String expression) {
    return """
        job: compute
        context:
          word: 'x"); System.exit(1); //'
          two: {type: int, default: 2}
        components:
          rows:
            type: FixedFlowInput
            schema: {n: int, big: long, name: string, price: "decimal(5,2)", Unit Price: double, day: date}
            rows: [[1, 1, a, 1.50, 0.5, 2026-01-31], [null, 2, b, 2.25, 1.5, 2026-02-28], [3, 3, c, 0.10, 2, 2026-03-01]]
          compute:
            type: Map
            from: rows
            outputs:
              main:
                columns:
                  result:
                    type: %s
                    value: |-
                      %s
          show: {type: LogRow, from: compute, format: json}
        """
        .formatted(type, expression);
  }

  private static List<String> results(Result result) {
    return result.printedRows().stream().map(row -> String.valueOf(row.get("result"))).toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      double | row["Unit Price"] * context.two            | 1.0 3.0 4.0
      date   | row.day.plusMonths(${two}) // a comment    | 2026-03-31 2026-04-28 2026-05-01
      string | "row.name" + row.name                      | row.namea row.nameb row.namec
      int    | "${word}".length() + (int) (long) row.big  | 24 25 26
      string | List.of(row.name).stream().map(value -> value + "!").findFirst().get() | a! b! c!
      """)
  void computes(String type, String expression, String expected) {
    assertThat(results(workspace.run(computing(type, expression)).succeeds()))
        .containsExactly(expected.split(" "));
  }

  @Test
  void anExceptionRejectsItsRowAndNamesTheNull() {
    Result result = workspace.run(computing("int", "row.n + 1")).exits(3);
    assertThat(results(result)).containsExactly("2", "4");
    assertThat(result.rejects("compute"))
        .singleElement()
        .satisfies(
            row ->
                assertThat(row)
                    .containsEntry("name", "b")
                    .containsEntry("errorMessage", "result: row.n is null, in row.n + 1"));
  }

  @Test
  void aResultIsNeverRounded() {
    Result result = workspace.run(computing("decimal(5,1)", "row.price.abs()")).exits(3);
    assertThat(results(result)).containsExactly("1.5", "0.1");
    assertThat(result.errorMessage("compute")).contains("'2.25' does not fit decimal(5,1)");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      boolean | true && row.name == "a"       | 23 | Objects.equals(a, b)
      boolean | row.n != context.two          | 15 | !Objects.equals(a, b)
      boolean | row.price == BigDecimal.ONE   | 15 | a.compareTo(b) == 0
      boolean | row.big.equals(1)             | 15 | never true between Long and Integer
      int     | row.name                      | 15 | string
      int     | row.name.trim()               | 15 | gives String, where int is needed
      int     | 1 + row.name.lenght()         | 28 | lenght()
      int     | (row.n + 1                    | 15 | never closed
      int     | 1); System.exit(1             | 16 | closes nothing
      int     | row.n +                       | 21 | Syntax error
      string  | row.name + 'ab'               | 26 | double quotes
      """)
  void aMistakeIsShownInTheJobFile(String type, String expression, int column, String message) {
    assertThat(workspace.check(computing(type, expression)).exits(2).err())
        .containsPattern("test.job.yaml:19:" + column + ": .*" + Pattern.quote(message));
  }

  @Test
  void aRoutineWithStateRunsRowByRowAndAPureOneDoesNot() {
    workspace.write("millrace.yaml", "context: {}\n");
    workspace.write(
        "routines/Tickets.java",
        """
        public class Tickets {
          public static final java.util.regex.Matcher ONE = java.util.regex.Pattern.compile("1").matcher("");
          private static int last;
          public static int next() { return ++last; }
          @io.millrace.api.Pure public static long twice(long n) { return 2 * n; }
        }
        """);
    Result stateful =
        workspace.run(computing("int", "Tickets.next()"), "--threads", "4").succeeds();
    assertThat(results(stateful.says("a row at a time, because it uses Tickets.next")))
        .containsExactly("1", "2", "3");
    workspace
        .run(computing("boolean", "Tickets.ONE.reset(String.valueOf(row.big)).find()"))
        .succeeds()
        .says("because it uses Tickets.ONE");
    Result pure = workspace.run(computing("long", "Tickets.twice(row.big)")).succeeds();
    assertThat(results(pure)).containsExactly("2", "4", "6");
    assertThat(pure.err()).doesNotContain("a row at a time");
  }

  @Test
  void aMistakeInARoutineIsShownThere() {
    workspace.write(
        "routines/Broken.java", "public class Broken {\n  static int n = \"one\";\n}\n");
    workspace.check(computing("int", "1 + Broken.n")).exits(2).says("routines/Broken.java:2:18: ");
  }
}
