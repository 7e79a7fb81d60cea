package io.millrace.components.jdbc;

import static io.millrace.components.jdbc.Site.PEOPLE;
import static io.millrace.components.jdbc.Site.lines;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.components.jdbc.table.Digest;
import io.millrace.testkit.Result;
import io.millrace.testkit.servers.Relay;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Lost connections, deadlocks and kills. */
@Timeout(120)
class FailuresTest {
  private static final String MANY = lines(40_000, id -> id + ",some name,1");

  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "MARIADB"})
  void aConnectionLostWhileWritingLeavesTheTable(Engine engine) throws IOException {
    Site site = Site.of(engine, folder).withPeople("1, 'Ada', 36");
    for (String way :
        List.of(
            "truncate", "dropAndCreate", "none, actionOnData: upsert", "truncate, writers: 2")) {
      try (Relay relay = new Relay(site.database().port(), 400_000)) {
        site.through(relay)
            .load(PEOPLE, MANY, "table: people, actionOnTable: " + way)
            .exits(1)
            .says("was lost while");
      }
      assertThat(site.people()).as(way).containsExactly("1|Ada|36");
      assertThat(site.database().tables()).as(way).containsExactly("people");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "MARIADB"})
  void aConnectionLostWhileReadingGivesNoOutput(Engine engine) throws IOException {
    Site site = Site.of(engine, folder);
    site.load(PEOPLE, MANY, "table: people, actionOnTable: create").succeeds();
    for (String way : List.of("bulk: true", "bulk: false", "splits: 8")) {
      try (Relay relay = new Relay(site.database().port(), 600_000)) {
        site.through(relay)
            .run(
                """
                read: {type: JdbcInput, DB, table: people, %s}
                write: {type: FileOutputDelimited, from: read, path: out.csv}
                """
                    .formatted(way),
                "--threads",
                "3")
            .exits(1)
            .says("was lost while reading");
      }
      assertThat(site.workspace().path("out.csv")).doesNotExist();
    }
  }

  @Test
  void aCommitWhoseAnswerIsLostSaysSo() {
    Site site = Site.of(Engine.POSTGRESQL, folder).withPeople();
    site.execute(
        // A held cursor is run when its transaction commits.
        "create function arm() returns trigger language plpgsql as $$ begin"
            + " execute 'declare c cursor with hold for select pg_terminate_backend(pg_backend_pid()), pg_sleep(9)'; return null; end $$",
        "create trigger arm after insert on people execute function arm()");
    site.load(PEOPLE, "1,Ada,36\n", "table: people")
        .exits(1)
        .says("not known whether the commit took effect");
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "MARIADB"})
  void aDeadlockFailsTheLoadAndRejectsNoRow(Engine engine) throws SQLException {
    Site site =
        Site.of(engine, folder)
            .withPeople("1, 'Ada', 36", "2, 'Ben', 40")
            .execute("create table weight (n int)");
    boolean postgres = engine == Engine.POSTGRESQL;
    try (Connection other = site.database().connect();
        Statement statement = other.createStatement()) {
      other.setAutoCommit(false);
      // Each server is told in its own way to give up the job's transaction, and not this one.
      statement.execute(
          postgres
              ? "set deadlock_timeout = '1min'"
              : "insert into weight select seq from seq_1_to_100");
      statement.execute("update people set age = 0 where id = 2");
      CompletableFuture<Result> job =
          CompletableFuture.supplyAsync(
              () -> site.load(PEOPLE, "1,x,1\n2,x,1\n", "table: people, actionOnData: update"));
      String waits =
          postgres
              ? "select 1 from pg_locks where not granted"
              : "show status where variable_name = 'Innodb_row_lock_current_waits' and value > 0";
      await(() -> job.isDone() || !site.rows(waits).isEmpty());
      statement.execute("update people set age = 0 where id = 1");
      other.rollback();
      assertThat(job.join().exits(1).says("collided with another transaction").rejected("load"))
          .isZero();
    }
    assertThat(site.people()).containsExactly("1|Ada|36", "2|Ben|40");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "POSTGRESQL | dropAndCreate, stagingTable: stage",
        "POSTGRESQL | truncate, stagingTable: own",
        "MARIADB    | dropAndCreate, writers: 2",
        "H2         | dropAndCreate",
        "H2         | truncate",
        "SQLITE     | dropAndCreate"
      })
  void aKillLeavesTheTableAndTheNextRunCleansUp(Engine engine, String way) throws Exception {
    Site site = Site.of(engine, folder).withPeople("1, 'Ada', 36");
    site.execute("create table own (id int, name varchar(20), age int)");
    String settings = "table: people, actionOnTable: " + way;
    site.workspace()
        .write(
            "endless.job.yaml",
            site.job(
                """
                rows: {type: FixedFlowInput, schema: {n: int}, rows: [[1]], repeat: 2000000000}
                numbered:
                  type: Map
                  from: rows
                  vars: {id: {type: int, initial: 0, value: vars.id + 1}}
                  outputs: {main: {columns: {id: {type: int, value: vars.id}}}}
                late: {type: FilterRow, from: numbered, condition: row.id == 100_000}
                show: {type: LogRow, from: late, format: json}
                load: {type: JdbcTableOutput, from: numbered, DB, %s}
                """
                    .formatted(settings)));
    Process run = site.workspace().start(List.of(), "run", "endless.job.yaml");
    try {
      await(() -> !run.isAlive() || site.workspace().read("process.log").contains("100000"));
      assertThat(run.isAlive()).as(() -> site.workspace().read("process.log")).isTrue();
    } finally {
      run.destroyForcibly().waitFor();
    }
    assertThat(site.people()).containsExactly("1|Ada|36");
    awaitEndOfSessions(engine, site);
    site.load(PEOPLE, "2,Ben,40\n", settings).succeeds();
    assertThat(site.people()).containsExactly("2|Ben|40");
    assertThat(site.database().tables()).containsExactlyInAnyOrder("people", "own");
    assertThat(site.rows("select * from own")).isEmpty();
  }

  private static void awaitEndOfSessions(Engine engine, Site site) {
    String sessions =
        engine == Engine.POSTGRESQL
            ? "select 1 from pg_stat_activity where application_name = 'Millrace'"
            : "select 1 from information_schema.processlist where db = database() and id <> connection_id()";
    await(() -> !engine.isServer() || site.rows(sessions).isEmpty());
  }

  @Test
  void aTableIsRestoredAfterAKillBetweenTheTwoRenames() {
    Site site = Site.of(Engine.H2, folder).withPeople("1, 'Ada', 36");
    String run = Digest.of("people", 8) + "0000%06x000000".formatted(ProcessHandle.current().pid());
    site.execute(
        "create table people_mrn" + run + "0 (id int)",
        "alter table people rename to people_mro" + run + "1");
    site.load(PEOPLE, "2,Ben,40\n", "table: people, actionOnTable: createIfNotExists").succeeds();
    assertThat(site.people()).containsExactly("1|Ada|36", "2|Ben|40");
    assertThat(site.database().tables()).containsExactly("people");
  }

  private static void await(BooleanSupplier condition) {
    while (!condition.getAsBoolean()) {
      assertThat(Thread.currentThread().isInterrupted()).as("timed out").isFalse();
      LockSupport.parkNanos(Duration.ofMillis(20).toNanos());
    }
  }
}
