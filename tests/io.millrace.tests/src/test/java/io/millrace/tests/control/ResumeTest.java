package io.millrace.tests.control;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.support.text.Json;
import io.millrace.testkit.Result;
import io.millrace.testkit.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResumeTest {
  /** Fails until the file named ok exists. */
  private static final String GATE =
      """
        gate: {type: FileInputFullRow, path: ok}
      """;

  private static final String FIRST =
      """
        one: {type: FixedFlowInput, schema: {n: int}, rows: [[1], [2]]}
        log: {type: FileOutputDelimited, from: one, path: log.csv, append: true, header: false}
      """;

  private Workspace workspace;

  @BeforeEach
  void start(@TempDir Path folder) {
    workspace = new Workspace(folder);
  }

  private Result resume(String job, String... options) {
    workspace.write("ok", "x\n");
    return workspace.run(
        job, Stream.concat(Stream.of("--resume"), Stream.of(options)).toArray(String[]::new));
  }

  private String journal() {
    return workspace.read(".millrace/resume-test.jsonl");
  }

  @Test
  void goesOnWithTheFirstRunsInstantContextCountersAndValues() {
    String job =
        """
        context: {who: nobody, turn: {type: int, default: 0}}
        components:
          before: {type: Prejob}
          set: {type: SetGlobalVar, after: before, values: {price: {type: "decimal(5,2)", value: 'new BigDecimal("1.50")'}}}
          code: {type: Java, code: 'context.turn = context.turn + 7; globalMap.put("k", 3L);'}
          never: {type: Warn, when: 'context.turn == 0', message: never}
        """
            + FIRST
            + GATE
            + """
              say:
                type: Warn
                after: log
                message: '${who} ${turn} ${log.NB_LINE} ${set.price} ${java:(Long) globalMap.get("k")} ${dateformat(yyyy)}'
              last: {type: Postjob}
              bye: {type: Warn, after: last, message: bye}
            """;
    workspace.run(job, "--set", "who=Ada", "--now", "2001-02-03").exits(1).says("--resume", "bye");
    resume(job, "--set", "who=Bob").exits(2).says("keeps its own value of who");
    resume(job, "--now", "2002-02-03").exits(2).says("keeps its own --now");
    resume(job.replace("bye}", "ciao}")).exits(2).says("the job has changed");

    Result resumed = resume(job + "# A comment is no change.\n").succeeds();
    resumed.says("Ada 7 2 1.50 3 2001", "bye", "skipped before, set, code, one");
    assertThat(resumed.rows("log")).isEqualTo(2);
    assertThat(workspace.read("log.csv")).isEqualTo("1\n2\n");
    resume(job).exits(2).says("no unfinished run");
  }

  @Test
  void whatAFinishedLoopPublishedIsStillThere() {
    String job =
        """
        components:
          turns: {type: Loop, end: 2}
          set: {type: SetGlobalVar, forEach: turns, values: {last: {type: int, value: '40 + 2'}}}
        """
            + FIRST
            + GATE
            + "  say: {type: Warn, after: turns, message: 'it was [${set.last}]'}\n";
    workspace.run(job).exits(1);
    resume(job).succeeds().says("it was [42]");
  }

  @Test
  void aLoopOfChildJobsSkipsItsFinishedIterations() {
    workspace.write(
        "child.job.yaml",
        """
        context: {name: x}
        components:
          read: {type: FileInputFullRow, path: '${name}'}
          add: {type: FileOutputFullRow, from: read, path: all.txt, append: true}
        """);
    String job =
        """
        components:
          names: {type: Foreach, values: [a, a, b, a, c]}
          call: {type: RunJob, forEach: names, job: child, context: {name: '${names.value}'}}
        """;
    workspace.write("a", "A\n");
    workspace.run(job).exits(1);
    workspace.write("b", "B\n");
    resume(job).exits(1).says("skipped 2 iterations");
    workspace.write("c", "C\n");
    assertThat(resume(job).succeeds().rows("call/add")).isEqualTo(5);
    assertThat(workspace.read("all.txt")).isEqualTo("A\nA\nB\nA\nC\n");
  }

  @Test
  void aChildThatCommittedAPartIsRefusedUnlessTheUserInsists() {
    workspace.write("child.job.yaml", "components:\n" + FIRST + GATE);
    String job = "components:\n  call: {type: RunJob, job: child}\n";
    workspace.run(job).exits(1);
    resume(job).exits(2).says("log may have changed something", "--resume-anyway");
    workspace.run(job, "--resume-anyway").succeeds();
    assertThat(workspace.read("log.csv")).isEqualTo("1\n2\n1\n2\n");
  }

  @Test
  void keptRowsAreMadeAgainOnlyIfNothingHasChangedSince() {
    String keep =
        """
        components:
          rows: {type: FixedFlowInput, schema: {n: int}, rows: [[5]]}
          keep: {type: HashOutput, from: rows}
        """;
    String use =
        """
          kept: {type: HashInput, name: keep}
          show: {type: LogRow, from: kept, format: json}
        """;
    workspace.run(keep + FIRST + GATE + use).exits(1);
    workspace.run(keep + FIRST + GATE + use, "--resume").exits(2).says("the work of keep ends");
    workspace.run(keep + GATE + use).exits(1);
    assertThat(resume(keep + GATE + use).succeeds().out()).isEqualTo("{\"n\":5}\n");
  }

  @Test
  void aSharedTransactionIsOpenedAgainAndWhatItLostIsRepeated() {
    workspace.write("millrace.yaml", "");
    workspace.write("connections/db.yaml", "url: jdbc:sqlite:" + workspace.path("db"));
    String job =
        """
        components:
          begin: {type: JdbcConnection, connection: db}
          make: {type: JdbcRow, connection: db, sql: CREATE TABLE t (n INTEGER)}
          save: {type: JdbcCommit, connection: db, close: false}
          one: {type: FixedFlowInput, schema: {n: int}, rows: [[1]]}
          add: {type: JdbcTableOutput, from: one, connection: db, table: t}
          more: {type: JdbcRow, connection: db, sql: INSERT INTO t VALUES (2)}
        """
            + GATE
            + """
              commit: {type: JdbcCommit, connection: db}
              read: {type: JdbcInput, connection: db, table: t}
              show: {type: LogRow, from: read, format: csv, header: false}
            """;
    workspace.run(job).exits(1);
    assertThat(resume(job).succeeds().says("skipped make, save").out()).isEqualTo("1\n2\n");
  }

  @Test
  void secretsAreLoadedOrGivenAgainAndReachNoFile() {
    workspace.write("settings.csv", "key,value\nloaded,s3cr3t-loaded\n");
    String job =
        """
        context: {given: {type: secret}, loaded: none, url: none}
        components:
          file: {type: FileInputDelimited, path: settings.csv, schema: {key: string, value: string}}
          load: {type: ContextLoad, from: file}
        """
            + FIRST
            + GATE
            + """
              use:
                type: JdbcRow
                when: 'false'
                connection: {url: 'jdbc:sqlite:unused', password: '${loaded}'}
                sql: SELECT 1
              say: {type: Warn, message: 'lengths ${java:context.given.length()} ${java:context.loaded.length()}'}
            """;
    String url = "url=x://me:s3cr3t@host";
    workspace.run(job, "--set", "given=s3cr3t-given", "--set", url).exits(1);
    assertThat(journal()).contains("NB_LINE").doesNotContain("s3cr3t");
    resume(job, "--set", url).exits(2).says("add --set given=");
    resume(job, "--set", "given=s3cr3t-given", "--set", url).succeeds().says("lengths 12 13");
    assertThat(workspace.read("log.csv")).isEqualTo("1\n2\n");
  }

  @Test
  void aKilledRunResumesAndARunningOneDoesNot() throws Exception {
    workspace.write(
        "test.job.yaml",
        "components:\n"
            + FIRST
            + """
              there: {type: FileExists, path: ok}
              wait: {type: Sleep, when: '!globals.there.EXISTS && globals.log.NB_LINE == 2', seconds: '${env:WAIT}'}
            """);
    Process process = workspace.env("WAIT", "600").start(List.of(), "run", "test");
    try {
      while (process.isAlive()
          && !(Files.exists(workspace.path("log.csv")) && journal().contains("EXISTS"))) {
        Thread.sleep(50);
      }
      workspace.runFile("test", "--resume").exits(2).says("still running");
    } finally {
      process.destroyForcibly().waitFor();
    }
    assertThat(workspace.env("WAIT", "0").runFile("test", "--resume").succeeds().rows("log"))
        .isEqualTo(2);
    assertThat(workspace.read("log.csv")).isEqualTo("1\n2\n");
  }

  @Test
  void aNewerJournalIsRefusedByName() {
    workspace.write(".millrace/resume-test.jsonl", "{\"format\":3}");
    resume("components:\n" + GATE).exits(2).says("resume-test.jsonl has format 3");
  }

  @Test
  void aJournalOfFormatOneResumesOnTheUsersWord() {
    writeStoredJournal(1, "e0e0ea4f3e9fd39d");
    resume("components:\n" + FIRST + GATE).exits(2).says("earlier release", "--resume-anyway");
    Result resumed = workspace.runFile("test", "--resume-anyway").succeeds().says("skipped one");
    assertThat(resumed.rows("log")).isEqualTo(2);
    assertThat(workspace.read("log.csv")).isEqualTo("1\n2\n");
  }

  @Test
  void aJournalOfFormatTwoKnowsItsJobInEveryRelease() {
    writeStoredJournal(2, "dca14c5164c15a14");
    resume("components:\n" + FIRST + GATE + "layout: {one: [10, 20]}\n")
        .succeeds()
        .says("skipped one");
    assertThat(workspace.read("log.csv")).isEqualTo("1\n2\n");
  }

  /** As a release wrote it when FIRST had succeeded and GATE had failed. */
  private void writeStoredJournal(int format, String fingerprint) {
    workspace.write("log.csv", "1\n2\n");
    workspace.write(
        ".millrace/resume-test.jsonl",
        """
        {"format":%d,"job":"%s","run":"20270102-084705-200022","started":1798879625200022478,"--now":null,"--context":null,"--set":{}}
        {"context":{},"assigned":{},"components":{},"globalMap":{},"passed":0,"succeeded":[],"repeat":[],"withheld":[],"iterations":[]}
        {"changing":"log"}
        {"context":{},"assigned":{},"components":{\
        "one":{"type":"FixedFlowInput","counters":{"NB_LINE":2,"NB_LINE_REJECTED":0},"outputs":{"main":2},"nanos":28186130,"error":null,"rejects":null,"values":{}},\
        "log":{"type":"FileOutputDelimited","counters":{"NB_LINE":2,"NB_LINE_REJECTED":0},"outputs":{},"nanos":25895974,"error":null,"rejects":null,"values":{}}},\
        "globalMap":{},"passed":1,"succeeded":[0],"repeat":[],"withheld":[],"iterations":[]}
        """
            .formatted(format, fingerprint));
  }

  @Test
  void jsonLogsAreOneObjectALine() {
    String job =
        """
        context: {pw: {type: secret}}
        components:
          say: {type: Warn, message: "two\\nlines ${pw}"}
        """
            + GATE;
    assertThat(events(workspace.run(job, "--json-logs", "--set", "pw=s3cr3t").exits(1)))
        .extracting(
            line -> line.get("level") + " " + line.get("event") + " " + line.get("component"))
        .containsExactly(
            "info start null",
            "warning message say",
            "info subjob say",
            "error subjob gate",
            "error failure gate",
            "error end null");
    assertThat(events(workspace.run("components: {a: {type: Nope}}", "--json-logs").exits(2)))
        .allMatch(line -> line.get("level").equals("error"));
  }

  private static List<Map<?, ?>> events(Result result) {
    assertThat(result.err()).doesNotContain("s3cr3t");
    return result.err().lines().<Map<?, ?>>map(line -> (Map<?, ?>) Json.parse(line)).toList();
  }
}
