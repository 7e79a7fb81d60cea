package io.millrace.tests.control;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.testkit.Result;
import io.millrace.testkit.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class OrchestrationTest {
  private Workspace workspace;

  @BeforeEach
  void open(@TempDir Path folder) {
    workspace = new Workspace(folder);
  }

  @Test
  void prejobAndPostjobFrameEvenAFailedJob() {
    Result result =
        workspace
            .run(
                """
                components:
                  post: {type: Postjob}
                  clean: {type: Warn, after: post, message: =clean}
                  main: {type: Warn, message: =main}
                  later: {type: Warn, after: main, message: =later}
                  sooner: {type: Warn, after: main.component, message: =sooner}
                  rows: {type: FixedFlowInput, schema: {n: int}, rows: [[0]]}
                  divide: {type: FilterRow, from: rows, condition: 1 / row.n > 0, dieOnError: true}
                  notMine: {type: Warn, onError: rows.component, message: =notMine}
                  mine: {type: Warn, onError: divide.component, message: =mine}
                  skipped: {type: Warn, message: =skipped}
                  prepare: {type: Warn, after: pre, message: =prepare}
                  pre: {type: Prejob}
                """)
            .exits(1);
    assertThat(result.err().lines().filter(line -> line.startsWith("=")))
        .containsExactly("=prepare", "=main", "=sooner", "=later", "=mine", "=clean");
    workspace
        .check("components:\n  a: {type: Prejob}\n  b: {type: Postjob, after: a}\n")
        .exits(2)
        .says("a Postjob starts its subjob by itself");
  }

  @Test
  void contextIsLoadedBeforeItIsNeeded() {
    String job =
        """
        context:
          limit: {type: int}
          pause: ""
          password: {type: secret}
        components:
          file: {type: FileInputDelimited, path: job.csv, header: false, separator: "=", schema: {k: string, v: string}}
          load: {type: ContextLoad, from: file}
          wait: {type: Sleep, seconds: "${pause}"}
          say: {type: Warn, message: "${limit} with ${password}"}
        """;
    workspace.write("job.csv", "limit=7\npause=0.01\npassword=hunter22\nlimt=1\n");
    workspace
        .run(job, "--set", "limit=1")
        .succeeds()
        .says("7 with ********", "no context parameter 'limt'; did you mean 'limit'?");
    workspace.write("job.csv", "limit=seven\n");
    workspace.run(job).exits(1).says("load: context parameter limit: 'seven' is not a valid int");
  }

  private static final String CHILD =
      """
      context: {who: nobody, n: {type: int, default: 0}, stage: dev, key: {type: secret, default: ""}}
      contexts: {prod: {stage: live}}
      components:
        rows: {type: FixedFlowInput, schema: {n: int}, rows: [[0], [1]]}
        divide: {type: FilterRow, from: rows, condition: 1 / (row.n + context.n) > 0}
        say: {type: Java, code: 'System.out.println(Greeting.of(context.who) + context.n + context.stage);'}
        fail: {type: Die, when: context.n == 2, message: two}
      """;

  private static final String PARENT =
      """
      job: parent
      context: {who: ann}
      contexts: {prod: {who: bo}}
      components:
        turns: {type: Loop, start: 0, end: 2}
        call: {type: RunJob, forEach: turns, job: child, context: {n: "${turns.value}"}, dieOnError: false}
        say: {type: Warn, after: call, message: "code ${call.CHILD_RETURN_CODE}"}
      """;

  private void writeFamily(String greeting) {
    workspace.write("millrace.yaml", "");
    workspace.write("parts/child.job.yaml", CHILD);
    workspace.write(
        "routines/Greeting.java",
        "public class Greeting { public static String of(String s) { return \""
            + greeting
            + " \" + s; } }");
  }

  private void age() throws IOException {
    try (Stream<Path> files = Files.walk(workspace.path(""))) {
      files.forEach(file -> file.toFile().setLastModified(System.currentTimeMillis() - 5000));
    }
  }

  @Test
  void aChildGetsContextAndItsRejectsAndChangesReachTheParent() throws IOException {
    writeFamily("hi");
    age();
    Result result = workspace.run(PARENT, "--context", "prod").exits(3);
    assertThat(result.out().lines()).containsExactly("hi bo0live", "hi bo1live", "hi bo2live");
    assertThat(result.err())
        .containsSubsequence("code 3", "code 0", "the job child failed: fail: two", "code 1");
    assertThat(result.rows("call/rows")).isEqualTo(6);
    assertThat(result.rejects("call/divide")).hasSize(1);

    workspace.write("parts/child.job.yaml", CHILD.replace("stage: dev", "stage: test"));
    age();
    assertThat(workspace.run(PARENT).out()).startsWith("hi ann0test");
    writeFamily("hello");
    assertThat(workspace.run(PARENT).out()).startsWith("hello ann0dev");
  }

  @Test
  void wrongCallsAreRefused() {
    writeFamily("hi");
    workspace.write("back.job.yaml", "components:\n  again: {type: RunJob, job: test}\n");
    workspace
        .check(
            """
            components:
              round: {type: RunJob, job: back}
              wrong: {type: RunJob, job: child, context: {woh: x, n: many}, contextSet: prd}
            """)
        .exits(2)
        .says(
            "back.job.yaml:2:30: these jobs would call each other without end: test -> back -> test",
            "test.job.yaml:3:47: 'child' has no context parameter 'woh'",
            "'many' is not a valid int",
            "no context set 'prd'");
    workspace
        .check(
            "components:\n  a: {type: RunJob, job: chlid}\n  b: {type: RunJob, job: '${env:JOB}'}\n")
        .exits(2)
        .says(
            "no job file 'chlid'; did you mean 'child'?", "list those that it may be in 'choices'");
    workspace.write(
        "leak.job.yaml",
        "components:\n  a: {type: RunJob, job: child, context: {key: hunter22}}\n");
    workspace.millrace("build", "leak").exits(2).says("a.context.key spells out a secret");
  }

  @Test
  void aRoutineThatNoJobUsesIsCheckedWithTheProjectOnly() {
    writeFamily("hi");
    workspace.write("routines/Broken.java", "public class Broken {\n  int n = \"\";\n}");
    workspace.millrace("check", "parts/child").succeeds();
    workspace.millrace("check", ".").exits(2).says("routines/Broken.java:2:11: ");
  }

  @Test
  void theExportedJarHoldsChildrenRoutinesAndLibraries() throws Exception {
    writeFamily("hi");
    Path library = Files.createDirectories(workspace.path("lib")).resolve("shout.jar");
    try (JarOutputStream jar = new JarOutputStream(Files.newOutputStream(library))) {
      Path source =
          workspace.write(
              "src/Shout.java",
              "package acme; public class Shout { public static String of(String s) { return s + \"!\"; } }");
      assertThat(
              javax.tools.ToolProvider.getSystemJavaCompiler()
                  .run(null, null, null, "-proc:none", "-cp", "", source.toString()))
          .isZero();
      jar.putNextEntry(new JarEntry("acme/Shout.class"));
      jar.write(Files.readAllBytes(workspace.path("src/Shout.class")));
    }
    String job =
        """
        job: top
        context: {next: child}
        components:
          load: {type: LibraryLoad, jars: lib/shout.jar, imports: acme.Shout}
          call: {type: RunJob, job: '${java:context.next}', choices: [child], context: {n: 1, who: '${java:Shout.of("cy")}'}}
        """;
    assertThat(workspace.run(job).succeeds().out()).isEqualTo("hi cy!1dev\n");
    workspace
        .run(job, "--set", "next=other")
        .exits(1)
        .says("'other' was not compiled with this one");
    workspace.millrace("build", "test", "-o", "dist").succeeds();
    Files.delete(library);
    workspace.check(job).exits(2).says("test.job.yaml:4:35: there is no jar");
    Files.delete(workspace.path("parts/child.job.yaml"));
    assertThat(workspace.call(Workspace.java(), "-jar", "dist/top.jar").succeeds().out())
        .isEqualTo("hi cy!1dev\n");
  }

  @Test
  void aProgramGetsItsArgumentsAsTheyAre() {
    workspace.env("KEY", "hunter22");
    Result result =
        workspace
            .run(
                """
                context: {key: {type: secret, default: "${env:KEY}"}}
                components:
                  echo: {type: System, command: [echo, "a; touch b $HOME *"], output: capture}
                  cat: {type: System, command: cat, input: "got ${echo.OUTPUT}"}
                  soft:
                    type: System
                    command: [sh, -c, 'echo "$PASSWORD" >&2; exit 4']
                    environment: {PASSWORD: "${key}"}
                    dieOnError: false
                  hard: {type: System, command: [sh, -c, "echo no ${soft.EXIT_VALUE} >&2; exit 2"]}
                  leak: {type: System, onError: hard, command: [echo, "${key}"]}
                  slow: {type: System, onError: leak, command: [sleep, "60"], timeout: 0.05}
                  absent: {type: System, onError: slow, command: ls -l}
                """)
            .exits(1)
            .says(
                "********\n",
                "hard: sh exited with 2: no 4",
                "leak: an argument holds a secret",
                "slow: sleep did not end within 0.05 seconds",
                "cannot run 'ls -l'",
                "each argument as an item of a list");
    assertThat(result.out()).isEqualTo("got a; touch b $HOME *");
    assertThat(result.err()).doesNotContain("hunter22");
  }

  @Test
  @Timeout(60)
  void aStopReachesAChildThatSleepsInAParallelLoop() throws Exception {
    workspace.write(
        "nap.job.yaml",
        "components:\n  say: {type: Warn, message: asleep}\n  nap: {type: Sleep, seconds: 600}\n");
    workspace.write(
        "top.job.yaml",
        "components:\n  ever: {type: Loop, condition: 'true'}\n  call: {type: RunJob, forEach: ever, parallel: 2, job: nap}\n");
    Process process = workspace.start(List.of(), "run", "top");
    try {
      while (process.isAlive() && !workspace.read("process.log").contains("asleep")) {
        Thread.sleep(20);
      }
      process.destroy();
      process.waitFor();
    } finally {
      process.destroyForcibly();
    }
    assertThat(workspace.read("process.log")).contains("the run was stopped", "top failed after");
  }

  @Test
  void catchersGiveWhatHappenedEvenAfterAFailure() {
    Result result =
        workspace
            .run(
                """
                statistics: true
                components:
                  logs: {type: LogCatcher}
                  showLogs: {type: LogRow, from: logs, format: json}
                  stats: {type: StatCatcher}
                  showStats: {type: LogRow, from: stats, format: json}
                  meters: {type: FlowMeterCatcher}
                  showMeters: {type: LogRow, from: meters, format: json}
                  none: {type: LogCatcher, warnings: false, deaths: false}
                  unreached: {type: Die, after: none}
                  start: {type: Chronometer, statistics: false}
                  rows: {type: Loop, end: 3, statistics: false}
                  meter: {type: FlowMeter, from: rows, name: numbers}
                  took: {type: Chronometer, since: "${start.TIME}", caption: counting, statistics: false}
                  warn: {type: Warn, message: careful, code: 42, statistics: false}
                  die: {type: Die, message: enough}
                """)
            .exits(1)
            .says("counting: ");
    assertThat(result.printedRows())
        .map(
            row -> {
              assertThat(row).containsEntry("job", "test").containsKeys("moment", "run");
              List.of("moment", "run", "job", "duration").forEach(row::remove);
              return row.values().stream()
                  .filter(Objects::nonNull)
                  .map(String::valueOf)
                  .collect(Collectors.joining(" "));
            })
        .containsExactly(
            "warn Warn warning careful 42",
            "die Die error enough",
            "begin",
            "meter begin",
            "meter end success 3 0",
            "die begin",
            "die end failure 0 0",
            "end failure",
            "meter numbers 3");
    assertThat(result.err()).containsOnlyOnce("error:");
  }
}
