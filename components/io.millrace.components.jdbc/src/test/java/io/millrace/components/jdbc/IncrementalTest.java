package io.millrace.components.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.components.jdbc.sql.Statements;
import io.millrace.testkit.Result;
import io.millrace.testkit.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class IncrementalTest {
  private static final String BY_ID = "table: people, schema: {id: int}, incremental: id";

  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  void aRisingColumnGivesEachRowOnce(Engine engine) {
    Site site = Site.of(engine, folder).withPeople("1, 'a', 1", "2, 'b', 1");
    assertThat(site.readLines(BY_ID)).containsExactly("1", "2");
    assertThat(site.readLines(BY_ID)).isEmpty();
    site.execute("insert into people values (3, 'c', 1)");
    assertThat(site.read(BY_ID, "--dry-run").succeeds().err()).doesNotContain("has read up to");
    assertThat(site.readLines(BY_ID + ", splits: 2", "--threads", "2")).containsExactly("3");
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "MARIADB", "H2"})
  void aRowThatCommitsAfterAHigherOneIsNotMissed(Engine engine) throws Exception {
    Site site = Site.of(engine, folder).withPeople("1, 'a', 1");
    String impatient =
        "table: people, schema: {id: int}, incremental: {column: id, overlapSeconds: 1}";
    try (Connection slow = site.database().connect()) {
      slow.setAutoCommit(false);
      Statements.execute(slow, "insert into people values (2, 'b', 1)");
      site.execute("insert into people values (3, 'c', 1)");
      site.read(impatient).exits(1).says("another transaction is writing table people");
      CompletableFuture<List<String>> read =
          CompletableFuture.supplyAsync(() -> site.readLines(BY_ID));
      Thread.sleep(300);
      slow.commit();
      assertThat(read.join()).containsExactlyInAnyOrder("1", "2", "3");
    }
  }

  /** The file's name counts too: under another, the job would read every row again. */
  @Test
  void aPositionOfTheFirstReleaseIsFound() {
    Workspace workspace = new Workspace(folder);
    workspace.write(
        ".millrace/positions/test.read.a94779b1049d.json",
        """
        {
          "format" : 1,
          "source" : "table t by id",
          "type" : "int",
          "value" : "2"
        }
        """);

    Result result =
        workspace.run(
            """
            job: test
            components:
              make: {type: JdbcRow, sql: "create table t (id int); insert into t values (1), (2), (3)"}
              read: {type: JdbcInput, table: t, incremental: id}
              show: {type: LogRow, from: read, format: csv, header: false}
            """);

    assertThat(result.succeeds().out()).isEqualTo("3\n");
  }

  @ParameterizedTest
  @EnumSource
  void aTimeBasedReadOverlapsSoThatALateCommitIsNotMissed(Engine engine) {
    Site site = Site.of(engine, folder);
    site.execute(
        "create table t (id int, changed "
            + (engine == Engine.MARIADB ? "datetime" : "timestamp")
            + ")",
        "insert into t values (1, '2020-01-01 10:00:00'), (2, '2020-01-01 12:00:00'), (3, null), (4, '2999-01-01 00:00:00')");
    String read =
        "table: t, schema: {id: int}, incremental: {column: changed, overlapSeconds: 600}";
    assertThat(site.readLines(read)).containsExactlyInAnyOrder("1", "2", "3", "4");
    site.execute("insert into t values (5, '2020-01-01 11:55:00'), (6, '2020-01-02 00:00:00')");
    assertThat(site.readLines(read)).containsExactlyInAnyOrder("2", "4", "5", "6");
    assertThat(site.read(read).says("changed is null are not read").out().lines())
        .containsExactlyInAnyOrder("4", "6");
  }

  @Test
  void thePositionMovesOnlyWhenTheOutputsHaveCommitted() {
    Site site = Site.of(Engine.POSTGRESQL, folder).withPeople("1, 'a', 1", "2, 'b', 1");
    site.execute(
        "create table copy (id int unique deferrable initially deferred)",
        "insert into copy values (2)");
    String copy =
        """
        read: {type: JdbcInput, DB, %s}
        write: {type: JdbcTableOutput, from: read, DB, table: copy}
        """
            .formatted(BY_ID);
    site.run(copy).exits(1).says("duplicate key");
    site.execute("delete from copy");
    String shared = "begin: {type: JdbcConnection, DB}\n" + copy;
    site.run(shared + "end: {type: JdbcRollback, DB}").succeeds();
    assertThat(site.run(shared + "end: {type: JdbcCommit, DB}").succeeds().rows("read"))
        .isEqualTo(2);
    assertThat(site.run(copy).succeeds().rows("read")).isZero();
    assertThat(site.rows("select * from copy")).containsExactly("1", "2");
  }

  @Test
  void eachParameterValueHasItsOwnPositionUnlessOneIsNamed() {
    Site site = Site.of(Engine.SQLITE, folder).withPeople("1, 'a', 1", "2, 'b', 1", "3, 'a', 1");
    String read = BY_ID + ", where: name = :text";
    assertThat(site.readLines(read, "--set", "text=a")).containsExactly("1", "3");
    assertThat(site.readLines(read, "--set", "text=b")).containsExactly("2");
    String named =
        "table: people, schema: {id: int}, where: name = :text, incremental: {column: id, name: n, start: 1}";
    assertThat(site.readLines(named, "--set", "text=a")).containsExactly("3");
    assertThat(site.readLines(named, "--set", "text=b")).isEmpty();
  }

  @Test
  void aNewerOrDamagedPositionIsRefused() throws IOException {
    Site site = Site.of(Engine.SQLITE, folder).withPeople("1, 'a', 1");
    site.readLines(BY_ID);
    try (Stream<Path> files = Files.list(folder.resolve(".millrace/positions"))) {
      Path file = files.filter(path -> path.toString().endsWith(".json")).findFirst().orElseThrow();
      Files.writeString(file, "{\"format\": 2}");
      site.read(BY_ID).exits(1).says("has format 2");
      Files.writeString(file, "{\"format\": 1, \"ty");
      site.read(BY_ID).exits(1).says("is damaged");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "use: {type: FixedFlowInput, forEach: read, schema: {id: int}, rows: [['${read.id}']]}",
        "keep: {type: HashOutput, from: read}\nuse: {type: HashInput, after: keep, name: keep}"
      })
  void thePositionWaitsForRowsThatGoOnToLaterSubjobs(String handOver) {
    Site site = Site.of(Engine.SQLITE, folder).withPeople("1, 'a', 1", "2, 'b', 1");
    String job =
        """
        read: {type: JdbcInput, DB, %s}
        %s
        write: {type: JdbcTableOutput, from: use, DB, table: copy}
        """
            .formatted(BY_ID, handOver);

    site.run(job).exits(1).says("copy does not exist");
    site.execute("create table copy (id int)");
    site.run(job).succeeds();
    site.run(job).succeeds();

    assertThat(site.rows("select * from copy")).containsExactly("1", "2");
  }

  @Test
  void aLoopThatKeepsNewRowsForLaterGetsEachOnce() {
    Site site = Site.of(Engine.SQLITE, folder).withPeople("1, 'a', 1");
    String job =
        """
        turns: {type: FixedFlowInput, schema: {n: int}, rows: [[1], [2]]}
        read: {type: JdbcInput, forEach: turns, DB, %s}
        keep: {type: HashOutput, from: read, append: true}
        """
            .formatted(BY_ID);

    assertThat(site.run(job).succeeds().rows("keep")).isEqualTo(1);
  }
}
