package io.millrace.tests.shipping;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.testkit.Result;
import io.millrace.testkit.Workspace;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JobTestsTest {
  private static final String JOB =
      """
      context:
        minimum: {type: int, default: 2}
      components:
        orders:
          type: JdbcInput
          connection: &shop {url: 'jdbc:postgresql://127.0.0.1:1/shop', password: '${env:NOT_SET}'}
          table: orders
          schema: {id: int key, item: string, quantity: int required, price: 'decimal(6,2)'}
        big: {type: FilterRow, from: orders, condition: 10 / row.quantity > 0 && row.quantity >= context.minimum}
        load: {type: JdbcTableOutput, from: big, connection: *shop, table: big}
        copy: {type: FileOutputDelimited, from: big, path: big.csv}
        tidy: {type: FileDelete, after: load, path: keep.txt}
        alarm: {type: Die, onError: load, message: 'no load: ${load.ERROR_MESSAGE}'}
      """;
  private static final String GIVEN =
      """
      tests:
        one:
          given:
            orders:
              rows: [[1, Bolt, 4, 0.35], [2, '', 1, null], [3, null, 5, 2]]
      """;

  private Workspace workspace;

  @BeforeEach
  void createProject(@TempDir Path folder) {
    workspace = new Workspace(folder);
    workspace.write("millrace.yaml", "");
    workspace.write("big.job.yaml", JOB);
  }

  private Result test(String text, String... options) {
    workspace.write("big.test.yaml", text);
    return workspace.millrace(
        Stream.concat(Stream.of("test"), Stream.of(options)).toArray(String[]::new));
  }

  @Test
  void needsNoServerOrSecretAndChangesNothing() {
    workspace.write("keep.txt", "kept");
    test(GIVEN
            + """
                expect:
                  load: {rows: [[1, Bolt, 4, 0.350], [3, null, 5, 2]], counters: {NB_LINE: 2}}
                  big.else: {columns: [item, id], rows: [['', 2]]}
                  copy: {columns: [id], rows: [[3], [1]], anyOrder: true}
              another minimum:
                set: {minimum: 5}
                given: {orders: {columns: [id, quantity], rows: [[1, 4]]}}
                expect: {load: {rows: []}}
            """)
        .succeeds()
        .says("2 tests: 2 passed");
    assertThat(workspace.path("keep.txt")).exists();
    assertThat(workspace.path("big.csv")).doesNotExist();
    assertThat(workspace.path(".millrace")).doesNotExist();
  }

  @Test
  void showsEachRowThatDiffersAlsoAsJunitXml() throws Exception {
    test(
            GIVEN
                + """
                expect:
                  load: {rows: [[1, Bolt, 4, 0.36], [9, "<\\u0001>", 1, 1]]}
                  copy: {columns: [id], rows: [[3], [1]]}
                  big.else: {columns: [item], rows: [[null]], counters: {NB_LINE: 4}}
            """,
            "--junit",
            "reports/jobs.xml")
        .exits(1)
        .says(
            "big.test.yaml:7:7: load: 1 row changed, 1 row missing, 1 row not expected",
            "- row 1: [1, Bolt, 4, 0.36]",
            "+ row 1: [1, Bolt, 4, 0.35]   differs in price",
            "+ row 2: [3, null, 5, 2.00]",
            "copy: the rows come in another order",
            "big.else: 1 row missing, 1 row not expected",
            "big.NB_LINE is 3, not 4");
    var report =
        javax.xml.parsers.DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(workspace.path("reports/jobs.xml").toFile());
    assertThat(report.getDocumentElement().getAttribute("failures")).isEqualTo("1");
    assertThat(report.getElementsByTagName("failure").item(0).getTextContent())
        .contains("differs in price");
  }

  @Test
  void rejectsMustBeExpected() {
    String zero =
        "tests:\n  one:\n    given: {orders: {columns: [id, quantity], rows: [[1, 0], [2, 3]]}}\n";
    test(zero).exits(1).says("big rejected 1 row that the test does not expect");
    test(zero + "    status: rejects\n    expect: {big.reject: {columns: [id], rows: [[1]]}}")
        .succeeds();
  }

  @Test
  void aFailureCanBeStagedAndLeavesNoRows() {
    String failing = GIVEN + "      load: {fails: the disk is full}\n";
    test(failing).exits(1).says("the job failed: load", "the disk is full");
    test(failing + "    error: disk is full\n    expect: {copy: {rows: []}}").succeeds();
    test(failing + "    error: timeout").exits(1).says("another message");
    test(GIVEN + "    status: failed").exits(1).says("the status is succeeded, not failed");
  }

  @Test
  void recordsRowsInPlaceAndInFilesThatThenPass() {
    test(
            "# Kept.\n"
                + GIVEN.replace("null, 5, 2]", "null, 5, 2], [4, 'null', 0, 1], [5, '', 2, 1]"),
            "--record")
        .succeeds()
        .says("1 recorded");
    String recorded = workspace.read("big.test.yaml");
    assertThat(recorded).startsWith("# Kept.").contains("- [1, Bolt, 4, 0.35]", "big.reject:");
    workspace.millrace("test", "big").succeeds();
    workspace.millrace("test", "--record").succeeds().says("0 recorded");
    assertThat(workspace.read("big.test.yaml")).isEqualTo(recorded);

    workspace.write("in.csv", "\uFEFFQuantity;ID;item;price\r\n3;7;\"\";\r\n");
    test(
            "tests: {one: {given: {orders: {rows: in.csv}}, expect: {load: {rows: expected/load.csv}}}}",
            "--record")
        .succeeds();
    assertThat(workspace.read("expected/load.csv"))
        .isEqualTo("id,item,quantity,price\n7,\"\",3,\n");
    workspace.millrace("test").succeeds();
  }

  @Test
  void reachesIntoChildJobsAndLoops() {
    workspace.write("in/a.csv", "n\n1\nx\n");
    workspace.write(
        "child.job.yaml",
        """
        components:
          read: {type: FileInputDelimited, path: absent.csv, schema: {n: int}}
          kept: {type: HashOutput, from: read}
          again: {type: HashInput, after: kept, name: kept}
          save: {type: FileOutputDelimited, from: again, path: saved.csv}
        """);
    workspace.write(
        "big.job.yaml",
        """
        components:
          there: {type: FileExists, path: flag}
          twice: {type: FixedFlowInput, after: there, when: globals.there.EXISTS, schema: {i: int}, rows: [[1], [2]]}
          call: {type: RunJob, forEach: twice, job: child}
        """);
    String text =
        """
        tests:
          one:
            given:
              there: {values: {EXISTS: true}}
              call/read: {file: in/a.csv}
            expect:
              call/save: {rows: [[1], [1]], counters: {NB_LINE: 2}}
              call/read.reject: {columns: [errorRecord], rows: [[x], [x]]}
        """;
    test(text).succeeds();
    assertThat(workspace.path("saved.csv")).doesNotExist();
    test(text + "    real: [call/save]").succeeds();
    assertThat(workspace.path("saved.csv")).hasContent("n\n1\n");
  }

  @Test
  void aJobThatManyPathsLeadToIsLookedAtOnce() {
    int depth = 14;
    String call = "  %s: {type: RunJob, job: j%d, after: start, when: '%b'}\n";
    for (int level = 0; level < depth; level++) {
      StringBuilder job = new StringBuilder("components:\n  start: {type: Warn, message: on}\n");
      for (String id : List.of("a", "b", "c", "d", "e")) {
        job.append(call.formatted(id, level + 1, id.equals("e")));
      }
      workspace.write((level == 0 ? "big" : "j" + level) + ".job.yaml", job.toString());
    }
    workspace.write(
        "j" + depth + ".job.yaml",
        "components:\n  one: {type: FixedFlowInput, schema: {i: int}, rows: [[1]]}\n  out: {type: FileOutputDelimited, from: one, path: o.csv}");

    test("tests: {one: {expect: {" + "e/".repeat(depth) + "out: {rows: [[1]]}}}}").succeeds();
    test("tests: {one: {real: [e/d/stat]}}").exits(2).says("did you mean 'e/d/start'?");
  }

  @Test
  void showsAllMistakesWithTheirPlacesAndRunsNothing() {
    test("""
            tests:
              one:
                given:
                  order: {rows: []}
                  orders: {rows: [[1, a, many, 1], [2]]}
                expect:
                  big.els: {rows: []}
                  load: {columns: [prize], rows: []}
                  copy: {counters: {NB_LINES: 1}}
            """)
        .exits(2)
        .says(
            "4:7: the job has no component 'order'; did you mean 'orders'?",
            "5:30: ",
            "5:40: a row must be",
            "no output 'els'",
            "no column 'prize'",
            "no 'NB_LINES'",
            "6 problems");
    test("format: 2\ntests: {}").exits(2).says("has format 2");
    test(GIVEN, "--only", "two").exits(2).says("no test's name holds 'two'");
  }

  @Test
  void theExamplesPassTheirTests() {
    workspace
        .millrace("test", Path.of("../../examples").toAbsolutePath().toString())
        .succeeds()
        .says("3 tests: 3 passed");
  }
}
