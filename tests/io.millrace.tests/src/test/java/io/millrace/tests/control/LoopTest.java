package io.millrace.tests.control;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.testkit.Result;
import io.millrace.testkit.Workspace;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class LoopTest {
  private Workspace workspace;

  @BeforeEach
  void open(@TempDir Path folder) {
    workspace = new Workspace(folder);
  }

  @Test
  void loopsCountAndNest() {
    Result result =
        workspace
            .run(
                """
                context: {regions: "north, south,"}
                components:
                  regions: {type: Foreach, values: "${regions}", separator: ","}
                  down: {type: Loop, forEach: regions, start: 5, end: 1, step: -3}
                  all:
                    type: IterateToFlow
                    forEach: down
                    schema: {text: string}
                    values: {text: 'globals.regions.value + globals.down.value + globalMap.get("down_CURRENT_ITERATION")'}
                  show: {type: LogRow, from: all, format: csv}
                """)
            .succeeds();
    assertThat(result.out().lines())
        .containsExactly("text", "north51", "north22", "text", "south51", "south22");
  }

  @Test
  void aWhileLoopSeesWhatItsBodyDid() {
    workspace
        .run(
            """
            context: {left: {type: int, default: 20}}
            components:
              pages: {type: Loop, condition: context.left > 2}
              halve: {type: Java, forEach: pages, code: context.left /= 2;}
              say: {type: Warn, after: pages, message: "${left} after ${pages.NB_LINE}"}
            """)
        .succeeds()
        .says("2 after 3");
  }

  @Test
  void aFailureEndsAnEndlessLoop() {
    Result result =
        workspace
            .run(
                """
                components:
                  ever: {type: Loop, condition: 'true'}
                  check: {type: Assert, forEach: ever, condition: globals.ever.value < 3}
                  handler: {type: Warn, onError: ever, message: "saw ${ever.ERROR_MESSAGE}"}
                """)
            .exits(1)
            .says("saw check: it is not true that globals.ever.value < 3");
    assertThat(result.rows("ever")).isEqualTo(3);
    assertThat(result.err()).containsOnlyOnce("error:");
  }

  private static final String LISTING =
      """
      context: {mask: "*.csv", deep: false, order: path, folder: in}
      components:
        files:
          type: FileList
          directory: ${folder}
          masks: ${mask}
          exclude: skip*
          recursive: ${deep}
          orderBy: ${order}
        say:
          type: Java
          forEach: files
          code: System.out.print(globals.files.stem + "|" + globalMap.get("files_CURRENT_FILEEXTENSION") + " ");
      """;

  @Test
  void aFolderIsListedInOrder() {
    for (String name :
        List.of("b [1].csv", "a.csv", "skip.csv", ".hidden.csv", "c.txt", "sub/d.e.csv")) {
      workspace.write("in/" + name, "x".repeat(20 - name.length()));
    }
    assertThat(workspace.run(LISTING).succeeds().out()).isEqualTo("a|csv b [1]|csv ");
    assertThat(workspace.run(LISTING, "--set", "deep=true", "--set", "order=size").succeeds().out())
        .isEqualTo("d.e|csv b [1]|csv a|csv ");
    assertThat(workspace.run(LISTING, "--set", "mask=? [1].*").succeeds().out())
        .isEqualTo("b [1]|csv ");
    workspace
        .run(LISTING, "--set", "mask=*.xml")
        .exits(1)
        .says("in holds nothing that matches *.xml", "allowEmpty");
    workspace.run(LISTING, "--set", "folder=gone").exits(1).says("gone does not exist");
  }

  @Test
  void parallelIterationsKeepTheirOwnValuesAndGiveTheSameResult() {
    for (int file = 1; file <= 40; file++) {
      workspace.write("in/%02d.csv".formatted(file), "n\n" + "1\n".repeat(file) + "bad\n");
    }
    String job =
        """
        context: {width: {type: int, default: 1}, target: ""}
        components:
          files: {type: FileList, directory: in}
          name:
            type: Java
            forEach: files
            parallel: ${width}
            code: |
              context.target = "out/" + globals.files.name;
              globalMap.put("own", globals.files.stem);
              Thread.sleep(globals.files.iteration % 3);
          read: {type: FileInputDelimited, after: name, path: "${files.path}", schema: {n: int}}
          write: {type: FileOutputDelimited, from: read, path: "${target}", header: false}
          counts:
            type: IterateToFlow
            forEach: files
            schema: {file: string, n: long}
            values: {file: '(String) globalMap.get("own")', n: globals.write.NB_LINE}
          show: {type: LogRow, from: counts, format: csv, header: false}
        """;
    for (String width : List.of("width=4", "width=1")) {
      Result result = workspace.run(job, "--set", width).exits(3);
      assertThat(result.out().lines())
          .containsExactlyElementsOf(
              IntStream.rangeClosed(1, 40).mapToObj(n -> "%02d,%d".formatted(n, n)).toList());
      assertThat(result.rows("write")).isEqualTo(820);
      assertThat(result.rejects("read")).hasSize(40);
      assertThat(workspace.read("out/17.csv")).isEqualTo("1\n".repeat(17));
    }
  }

  @Test
  @Timeout(60)
  void iterationsReallyOverlapAndAFailureStartsNoMore() {
    workspace
        .run(
            """
            components:
              gate: {type: SetGlobalVar, values: {gate: new java.util.concurrent.CyclicBarrier(3)}}
              many: {type: Loop, end: 100000}
              meet:
                type: Java
                forEach: many
                parallel: 3
                code: |
                  if (globals.many.value > 3) throw new IllegalStateException("past the gate");
                  ((java.util.concurrent.CyclicBarrier) globalMap.get("gate")).await();
              never: {type: Die, after: many, message: went on}
            """)
        .exits(1)
        .says("error: meet: IllegalStateException: past the gate", "did not run");
  }

  @Test
  void parallelAppendsToOneFileLoseNoRow() {
    Result result =
        workspace.run(
            """
            components:
              many: {type: Loop, end: 200}
              one: {type: FixedFlowInput, forEach: many, parallel: 4, schema: {n: int}, values: {n: globals.many.value}}
              add: {type: FileOutputDelimited, from: one, path: all.csv, append: true, header: false}
            """);
    result.succeeds();
    assertThat(workspace.read("all.csv").lines().map(Integer::valueOf))
        .containsExactlyInAnyOrderElementsOf(IntStream.rangeClosed(1, 200).boxed().toList());
  }

  @Test
  void wrongLoopsAreRefused() {
    workspace
        .check(
            """
            components:
              endless: {type: Loop}
              still: {type: Loop, end: 3, step: 0}
              wide: {type: Sleep, seconds: 0, parallel: 0}
              rows: {type: IterateToFlow, schema: {n: int}, values: {n: '1'}}
              days: {type: Foreach, values: [2026-01-01, soon], valueType: date}
              files: {type: FileList, directory: ., masks: ["("], regex: true}
            """)
        .exits(2)
        .says(
            "a Loop needs 'end' or 'condition'",
            "would never reach its end",
            "'parallel' goes beside the 'forEach'",
            "parallel: 0 is out of range",
            "'rows' needs 'forEach'",
            ":6:46: 'soon' is not a valid date",
            "not a regular expression");
  }
}
