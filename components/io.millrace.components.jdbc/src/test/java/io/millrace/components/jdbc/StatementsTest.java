package io.millrace.components.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.testkit.Result;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** JdbcRow, JdbcRowOutput, and transactions across subjobs. */
class StatementsTest {
  private static final String THREE_SUBJOBS =
      """
      begin: {type: JdbcConnection, DB}
      age: {type: JdbcRow, DB, sql: update people set age = age + 1}
      all: {type: JdbcInput, DB, table: people}
      keep: {type: JdbcTableOutput, from: all, DB, table: archive, actionOnTable: create}
      archived: {type: JdbcInput, DB, table: archive}
      show: {type: LogRow, from: archived, format: csv, header: false}
      """;

  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  void aScriptRunsWithBoundValuesOrNotAtAll(Engine engine) {
    Site site = Site.of(engine, folder).withPeople();
    String script =
        "run: {type: JdbcRow, DB, sql: \"insert into people values (1, :text, 1); insert into people values (2, ';', :number);\"}";
    site.run(script, "--set", "number=-1").exits(1).says("statement 2 of 2");
    assertThat(site.people()).isEmpty();
    Result result = site.run(script, "--set", "text='); drop --").succeeds();
    assertThat(site.people()).containsExactly("1|'); drop --|1", "2|;|0");
    assertThat(result.counter("run", "NB_LINE_AFFECTED")).isEqualTo(2);
  }

  @ParameterizedTest
  @EnumSource
  void aStatementRunsForEachRowAndRejectsRowsAlone(Engine engine) {
    Site site = Site.of(engine, folder).withPeople("1, 'a', 10", "2, 'b', 10", "3, 'c', 10");
    Result result =
        site.run(
                """
                rows: {type: FixedFlowInput, schema: {id: int, years: int}, rows: [[1, 5], [2, -20], [3, null], [1, 1]]}
                run: {type: JdbcRowOutput, from: rows, DB, sql: "update people set age = age + :years, name = :text where id = :id"}
                """,
                "--set",
                "text=z")
            .exits(3);
    assertThat(site.people()).containsExactly("1|z|16", "2|b|10", "3|z|null");
    assertThat(Site.rejected(result, "run", "id")).containsExactly(2);
    assertThat(result.counter("run", "NB_LINE_AFFECTED")).isEqualTo(3);
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "MARIADB"})
  void aProcedureThatRefusesARowIsUndoneForThatRow(Engine engine) {
    Site site = Site.of(engine, folder).withPeople();
    String body =
        "insert into people values (n, 'first', 1); insert into people values (n + 100, 'second', years);";
    String create =
        "create procedure two(n int, years int) "
            + (engine == Engine.MARIADB
                ? "begin " + body + " end"
                : "language sql as $$ " + body + " $$");
    site.run(
            """
            create: {type: JdbcRow, DB, sql: "%s"}
            rows: {type: FixedFlowInput, schema: {id: int, age: int}, rows: [[1, -1], [2, 5]]}
            call: {type: JdbcRowOutput, from: rows, DB, sql: "call two(:id, :age)"}
            """
                .formatted(create))
        .exits(3);
    assertThat(site.people()).containsExactly("2|first|1", "102|second|5");
  }

  @Test
  void autoCommitRunsWhatNoTransactionMay() {
    Site site = Site.of(Engine.POSTGRESQL, folder).withPeople();
    site.run("run: {type: JdbcRow, DB, sql: vacuum people}").exits(1).says("inside a transaction");
    site.run("run: {type: JdbcRow, DB, sql: vacuum people, autoCommit: true}").succeeds();
  }

  @ParameterizedTest
  @EnumSource
  void subjobsShareOneTransaction(Engine engine) {
    Site site = Site.of(engine, folder).withPeople("1, 'Ada', 36");
    assertThat(site.run(THREE_SUBJOBS + "end: {type: JdbcRollback, DB}").succeeds().out())
        .isEqualTo("1,Ada,37\n");
    site.run(THREE_SUBJOBS).exits(1).says("age, keep", "no JdbcCommit followed");
    assertThat(site.database().tables()).containsExactly("people");
    assertThat(site.people()).containsExactly("1|Ada|36");
    site.run(
            THREE_SUBJOBS
                + "end: {type: JdbcCommit, DB, close: false}\nclose: {type: JdbcClose, DB}")
        .succeeds();
    assertThat(site.rows("select * from archive")).containsExactly("1|Ada|37");
  }

  @Test
  void aFailedSubjobRollsBackTheWholeTransaction() {
    Site site =
        Site.of(Engine.MARIADB, folder)
            .withPeople("1, 'Ada', 36")
            .execute("create table log (n int)");
    site.run(
            """
            begin: {type: JdbcConnection, DB}
            age: {type: JdbcRow, DB, sql: update people set age = 1}
            log: {type: JdbcRow, DB, sql: insert into log values (1), ownTransaction: true}
            bad: {type: JdbcRow, DB, sql: update people set age = -1}
            end: {type: JdbcCommit, DB, onError: bad}
            """)
        .exits(1)
        .says("was rolled back when the subjob of bad failed");
    assertThat(site.people()).containsExactly("1|Ada|36");
    assertThat(site.rows("select * from log")).containsExactly("1");
  }

  @Test
  void aCommitWithoutAConnectionIsAnError() {
    Site.of(Engine.H2, folder)
        .run("end: {type: JdbcCommit, DB}")
        .exits(1)
        .says("no transaction is open");
  }
}
