package io.millrace.components.jdbc;

import static io.millrace.components.jdbc.Site.PEOPLE;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.components.jdbc.sql.Statements;
import io.millrace.testkit.Result;
import io.millrace.testkit.servers.MariaDbServer;
import io.millrace.testkit.servers.TestDatabase;
import java.nio.file.Path;
import java.sql.Connection;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a database or its driver does without a word, and that would lose or alter rows. */
class QuirksTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void postgresCutsNoNameAndRoundsNoMoney(boolean bulk) {
    Site site =
        Site.of(Engine.POSTGRESQL, folder).execute("create table t (n name, c \"char\", m money)");
    String csv = "a,b,1.250\n" + "n".repeat(64) + ",b,1\na,bc,1\na,b,1.255\n";

    Result result =
        site.load("{n: string, c: string, m: decimal}", csv, "table: t, bulk: " + bulk).exits(3);

    assertThat(result.rejected("load")).isEqualTo(3);
    assertThat(site.row("select n, c, m::numeric from t")).isEqualTo("a|b|1.25");
  }

  @Test
  void anIntervalIsReadInAFormThatEveryServerTakesAlike() {
    Site site =
        Site.of(Engine.POSTGRESQL, folder)
            .with("properties: {options: \"-c intervalstyle=sql_standard\"}");
    String query = "query: \"select interval '-1 day -2 hours' i\"";

    assertThat(site.readLines(query)).containsExactly("-1 days -02:00:00");
  }

  /** To a snapshot from before its commit, a table that was truncated and filled again is empty. */
  @ParameterizedTest
  @ValueSource(strings = {"table: people", "query: select * from people"})
  void aReadThatWaitsForAReloadGetsItsRows(String source) throws Exception {
    Site site = Site.of(Engine.POSTGRESQL, folder).withPeople("1, 'Old', 1");

    Result result =
        readAfterAPause(site, source, "truncate people; insert into people values (2, 'New', 2)");

    assertThat(result.succeeds().out()).isEqualTo("2,New,2\n");
  }

  @Test
  void aTableThatChangesItsTypesBeforeItIsReadIsNotMisread() throws Exception {
    Site site = Site.of(Engine.POSTGRESQL, folder).withPeople("1, 'Ada', 36");

    readAfterAPause(site, "table: people", "alter table people alter age type real")
        .exits(1)
        .says("the columns of table people changed");
  }

  /** Makes a change after a source has opened, and commits it once the source waits for it. */
  private static Result readAfterAPause(Site site, String source, String change) throws Exception {
    String waiting = "select 1 from pg_locks where not granted and locktype = ";
    try (Connection other = site.database().connect()) {
      Statements.execute(other, "select pg_advisory_lock(7)");
      CompletableFuture<Result> run =
          CompletableFuture.supplyAsync(
              () ->
                  site.run(
                      """
                      gate: {type: JdbcInput, DB, query: "select 0 id from pg_advisory_xact_lock(7)", schema: {id: int}}
                      read: {type: JdbcInput, DB, %s, schema: %s}
                      both: {type: Map, from: read, lookups: {gate: {keys: {id: row.id}}},
                        outputs: {main: {columns: {id: row.id, name: row.name, age: row.age}}}}
                      show: {type: LogRow, from: both, format: csv, header: false}
                      """
                          .formatted(source, PEOPLE)));
      awaitRow(site, waiting + "'advisory'", run);
      other.setAutoCommit(false);
      Statements.execute(other, change + "; select pg_advisory_unlock(7)");
      awaitRow(site, waiting + "'relation'", run);
      other.commit();
      return run.join();
    }
  }

  private static void awaitRow(Site site, String query, CompletableFuture<?> run)
      throws InterruptedException {
    while (!run.isDone() && site.rows(query).isEmpty()) {
      Thread.sleep(20);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void mariaDbInventsNoValue(boolean bulk) {
    Site site =
        Site.of(Engine.MARIADB, folder)
            .execute(
                "create table t (d double(5,0), e enum('a', 'it''s', '1'), s set('a', 'b'), t timestamp not null)");
    String csv =
        """
        1,it's,"a,b",2026-01-01T00:00:00
        1,1,"",2026-01-01T00:00:00
        1.5,a,a,2026-01-01T00:00:00
        1,2,a,2026-01-01T00:00:00
        1,a,3,2026-01-01T00:00:00
        1,a,a,
        """;

    Result result =
        site.load(
            "{d: double, e: string, s: string, t: timestamp}", csv, "table: t, bulk: " + bulk);

    assertThat(site.rows("select e, s from t")).containsExactly("it's|a,b", "1|");
    assertThat(result.exits(3).rejected("load")).isEqualTo(4);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void mariaDbsWidestBitsKeepTheirSign(boolean bulk) {
    Site site =
        Site.of(Engine.MARIADB, folder)
            .execute(
                "create table t (b bit(64))", "insert into t values (18446744073709551615), (5)");

    assertThat(site.readLines("table: t")).containsExactly("18446744073709551615", "5");
    site.load("{b: decimal}", "9223372036854775808\n", "table: t, bulk: " + bulk).succeeds();
    assertThat(site.readLines("table: t")).endsWith("9223372036854775808");
  }

  @Test
  void mariaDbsLimitOnRowsIsLifted() {
    Site site = Site.of(Engine.MARIADB, folder).withPeople("1, 'Ada', 36", "2, 'Ben', 40");

    assertThat(
            site.with("properties: {sessionVariables: sql_select_limit=1}")
                .readLines("table: people"))
        .hasSize(2);
  }

  @Test
  void aDriverThatCountsOnlyChangedRowsMakesNoDuplicate() {
    Site site =
        Site.of(Engine.MARIADB, folder)
            .execute(
                "create table t (id int, name text, age int)",
                "insert into t values (1, 'Ada', 36)");

    site.with("properties: {useAffectedRows: true}")
        .load(PEOPLE, "1,Ada,36\n", "table: t, actionOnData: upsert")
        .succeeds();

    assertThat(site.rows("select id from t")).hasSize(1);
  }

  @Test
  void aMySqlUrlThatRequiresTlsNeverGoesWithout() {
    TestDatabase plain = MariaDbServer.newDatabase();
    TestDatabase strict =
        new TestDatabase(
            plain.url().replace("mariadb", "mysql") + "?requireSSL=true", plain.user(), "");

    Site.of(strict, folder).read("query: select 1").exits(1).says("ssl not enabled");
  }

  @Test
  void theStatementsInADumpsCommentsRun() {
    Site site = Site.of(Engine.MARIADB, folder).withPeople();

    site.run(
            "run: {type: JdbcRow, DB, sql: \"/*!40000 insert into people values (1, 'Ada', 36) */; insert into people values (2, 'Ben', 5--:number\\n)\"}",
            "--set",
            "number=3")
        .succeeds();

    assertThat(site.people()).containsExactly("1|Ada|36", "2|Ben|8");
  }

  @Test
  void whatFollowsAnSqliteTriggerRuns() {
    Site site = Site.of(Engine.SQLITE, folder).withPeople();

    site.run(
            """
            run:
              type: JdbcRow
              DB
              sql: |
                create trigger t after insert on people begin
                  update people set age = case when age is null then 1 end;
                end;
                insert into people values (1, 'Ada', null)
            """)
        .succeeds();

    assertThat(site.people()).containsExactly("1|Ada|1");
  }

  @Test
  void anSqliteColumnWithNoTypeHoldsText() {
    Site site = Site.of(Engine.SQLITE, folder).execute("create table t (code)");

    site.load("{code: string}", "007\nabc\n", "table: t").succeeds();

    assertThat(site.readLines("table: t")).containsExactly("007", "abc");
  }

  @ParameterizedTest
  @ValueSource(strings = {"longblob", "varbinary(9)", "bytea"})
  void bytesStayBytesInSqlite(String type) {
    Site site =
        Site.of(Engine.SQLITE, folder)
            .execute("create table t (b " + type + ")", "insert into t values (x'00ff41')");
    String read = site.readLines("table: t").get(0);

    site.load("{b: bytes}", read + "\n", "table: t").succeeds();

    assertThat(site.row("select count(*) from t where b = x'00ff41'")).isEqualTo("2");
  }

  @Test
  void textOutranksFloatInTheNameOfAnSqliteType() {
    Site site =
        Site.of(Engine.SQLITE, folder)
            .execute("create table t (n float_text)", "insert into t values ('007')");

    assertThat(site.readLines("table: t")).containsExactly("007");
  }

  @Test
  void theTextOfAnArrayDoesNotBecomeOneElementInH2() {
    Site site = Site.of(Engine.H2, folder).execute("create table t (id int, tags varchar array)");

    Result result =
        site.load("{id: int, tags: string}", "1,\"[a, b]\"\n2,\n", "table: t, emptyAsNull: true");

    assertThat(site.readLines("query: select cardinality(tags) from t where id = 1")).isEmpty();
    assertThat(result.exits(3).rejected("load")).isEqualTo(1);
  }

  @ParameterizedTest
  @EnumSource(names = {"MARIADB", "H2"})
  void anEnumTakesOnlyItsOwnSpelling(Engine engine) {
    Site site =
        Site.of(engine, folder)
            .execute("create table t (e enum('Red', 'it''s', 'é', '😀', 'a,b'))");
    Result result =
        site.load(
            "{e: string}", "Red\nit's\né\n😀\n\"a,b\"\nred\n\"Red \"\ne\n😁\n?\n", "table: t");
    assertThat(site.rows("select e from t")).containsExactly("Red", "it's", "é", "😀", "a,b");
    assertThat(Site.rejected(result.exits(3), "load", "errorMessage"))
        .hasSize(5)
        .first()
        .asString()
        .contains("'red'", "it takes one of 'Red'");
  }

  @Test
  void mariaDbCutsNoSpacesOffAText() {
    Site site = Site.of(Engine.MARIADB, folder).execute("create table t (v tinytext)");
    Result result =
        site.load(
            "{v: string}",
            "\"" + "é".repeat(127) + " \"\n\"" + "é".repeat(127) + "  \"\n",
            "table: t");
    assertThat(site.rows("select length(v) from t")).containsExactly("255");
    assertThat(result.exits(3).rejected("load")).isEqualTo(1);
  }

  @Test
  void aSetTakesOnlyWhatItGivesBack() {
    Site site =
        Site.of(Engine.MARIADB, folder).execute("create table t (s set('a', 'b\\\\n', 'c'))");
    Result result =
        site.load("{s: string}", "\"a,b\\n,c\"\n\"c,a\"\n\"a,a\"\nA\n\"a,\"\n", "table: t");
    assertThat(site.rows("select s from t")).containsExactly("a,b\\n,c");
    assertThat(result.exits(3).rejected("load")).isEqualTo(4);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
    POSTGRESQL | timetz(0)            | 10:00:01+02           | 10:00:00.5+02
    POSTGRESQL | numeric(5,1)[]       | {1.5}                 | {1.25}
    POSTGRESQL | interval(1)          | 00:00:01.5            | 00:00:01.25
    POSTGRESQL | interval day to hour | 1 mon 2 days 03:00:00 | 2 days 03:30:00
    H2         | time with time zone  | 10:00:01+02           | 10:00:00.5+02
    H2         | interval second(2,1) | INTERVAL '1.5' SECOND | 1.25
    H2         | interval day         | INTERVAL '1' DAY      | INTERVAL '1 2' DAY TO HOUR
    """)
  void aTypeThatTravelsAsTextRoundsNothing(Engine engine, String type, String fits, String finer) {
    Site site = Site.of(engine, folder).execute("create table t (v " + type + ")");
    assertThat(
            site.load("{v: string}", fits + "\n" + finer + "\n", "table: t")
                .exits(3)
                .rejected("load"))
        .isEqualTo(1);
    assertThat(site.rows("select cast(v as varchar) from t")).containsExactly(fits);
  }

  @Test
  void theElementsOfAnArrayOfH2CanBeToldApart() {
    Site site = Site.of(Engine.H2, folder).withPeople();
    String query =
        "select array['a', 'b, c', 'null', null] a, array[array[1, 2]] b, row(1, 'x)') c, cast(null as int array) d // it's";
    Map<String, Object> row =
        site.run(
                "read: {type: JdbcInput, DB, query: \""
                    + query
                    + "\"}\nshow: {type: LogRow, from: read, format: json}")
            .succeeds()
            .printedRows()
            .get(0);
    assertThat(row.values())
        .containsExactly("[a, \"b, c\", \"null\", null]", "[[1, 2]]", "ROW (1, \"x)\")", null);
  }

  @Test
  void theSettingsOfAnH2DatabaseLoseNoValue() {
    Site site =
        Site.of(
            new TestDatabase(
                "jdbc:h2:" + folder.resolve("db") + ";MODE=Oracle;IGNORECASE=TRUE;lock_timeout=9",
                "sa",
                ""),
            folder);
    Result result =
        site.load(
            "{k: string key, v: string}",
            "a,x\nA,y\nb,\"\"\n",
            "table: t, actionOnTable: create, actionOnData: upsert");
    assertThat(site.rows("select * from t")).containsExactlyInAnyOrder("a|x", "A|y");
    assertThat(result.exits(3).rejected("load")).isEqualTo(1);
  }

  @Test
  void aShortFloatOfH2RoundsNoDouble() {
    Site site = Site.of(Engine.H2, folder).execute("create table t (f float(10), d float(30))");

    Result result =
        site.load("{f: double, d: double}", "0.5,0.123456789\n0.123456789,0.5\n", "table: t");

    assertThat(result.exits(3).rejected("load")).isEqualTo(1);
  }

  /**
   * By UTC's clock such a row is long past, and the position would move beyond rows yet to come.
   */
  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "H2"})
  void untilNowLeavesThePresentOfAWesternZoneAlone(Engine engine) {
    LocalDateTime now = LocalDateTime.now(ZoneId.of("America/New_York"));
    Site site =
        Site.of(engine, folder)
            .execute(
                "create table t (id int, changed timestamp)",
                "insert into t values (1, '%s'), (2, '%s')"
                    .formatted(now.minusMinutes(9), now.plusMinutes(9)));
    String job =
        site.job(
            """
            read: {type: JdbcInput, DB, table: t, schema: {id: int}, incremental: {column: changed, mode: untilNow}}
            show: {type: LogRow, from: read, format: csv, header: false}
            """);

    assertThat(site.workspace().run(job + "timeZone: America/New_York\n").succeeds().out())
        .isEqualTo("1\n");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void anUpdateThatATriggerFindsNeedlessIsNoMissingRow(boolean bulk) {
    Site site =
        Site.of(Engine.POSTGRESQL, folder)
            .execute(
                "create table t as select id, 'same' as name, 1 age from generate_series(1, 200) id",
                "create trigger t before update on t for each row execute function suppress_redundant_updates_trigger()");

    site.load(
            PEOPLE,
            Site.lines(300, id -> id + ",same," + id % 2),
            "table: t, actionOnData: upsert, bulk: " + bulk)
        .succeeds();

    assertThat(site.row("select count(*), sum(age) from t")).isEqualTo("300|150");
  }

  @Test
  void whatACopyOfATableWouldLeaveOutIsRead() {
    Site site =
        Site.of(Engine.POSTGRESQL, folder)
            .execute(
                "create table parent (id int)",
                "create table child (twice int generated always as (2 * id) stored) inherits (parent)",
                "insert into child values (1)");

    assertThat(site.readLines("table: parent")).containsExactly("1");
    assertThat(site.readLines("table: child")).containsExactly("1,2");
  }

  @Test
  void aSourceThatPausesOutlastsAStatementTimeout() {
    Site site =
        Site.of(Engine.POSTGRESQL, folder).execute("create table t (id int check (id <> 30000))");
    String strict =
        site.database().connection("properties: {options: \"-c statement_timeout=1800\"}");

    Result result =
        site.run(
            """
            read: {type: JdbcInput, DB, query: "select id from generate_series(1, 40000) id where id <> 15000 or pg_sleep(2) is not null"}
            load: {type: JdbcTableOutput, from: read, connection: %s, table: t}
            """
                .formatted(strict));

    assertThat(result.exits(3).rejected("load")).isEqualTo(1);
    assertThat(site.row("select count(distinct id), count(*) from t")).isEqualTo("39999|39999");
  }
}
