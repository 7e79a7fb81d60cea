package io.millrace.components.jdbc;

import static io.millrace.components.jdbc.Site.PEOPLE;
import static io.millrace.components.jdbc.Site.lines;
import static io.millrace.components.jdbc.Site.rejected;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.testkit.Result;
import io.millrace.testkit.servers.MariaDbServer;
import io.millrace.testkit.servers.TestDatabase;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class DataActionsTest {
  @TempDir Path folder;

  /** The ways into a table, which must all give the same rows, rejects and counters. */
  private static List<String> ways(Engine engine) {
    return engine.isServer()
        ? List.of("bulk: true", "bulk: false", "stagingTable: stage, writers: 2")
        : engine == Engine.H2
            ? List.of("bulk: true", "stagingTable: stage")
            : List.of("bulk: true");
  }

  private static void reset(Site site) {
    site.execute(
        "delete from people",
        IntStream.rangeClosed(1, 500)
            .mapToObj(half -> "(" + 2 * half + ", 'old', 1)")
            .collect(Collectors.joining(", ", "insert into people values ", "")));
  }

  private static List<Long> counters(Result result) {
    return Stream.of("INSERTED", "UPDATED", "DELETED", "REJECTED")
        .map(name -> result.counter("load", "NB_LINE_" + name))
        .toList();
  }

  @ParameterizedTest
  @EnumSource
  void eachActionCountsWhatItDid(Engine engine) {
    Site site = Site.of(engine, folder).withPeople();
    String csv = lines(1000, id -> id + ",new,2");
    for (String way : ways(engine)) {
      String settings = "table: people, unmatched: skip, actionOnData: \"${onData}\", " + way;
      for (String expected :
          List.of(
              "update [0, 500, 0, 0] 500|1000",
              "upsert [500, 500, 0, 0] 1000|2000",
              "insertIfNotExists [500, 0, 0, 0] 1000|1500",
              "delete [0, 0, 500, 0] 0|null")) {
        reset(site);
        String action = expected.split(" ")[0];
        Result result = site.load(PEOPLE, csv, settings, "--set", "onData=" + action).succeeds();
        assertThat(
                action
                    + " "
                    + counters(result)
                    + " "
                    + site.row("select count(*), sum(age) from people"))
            .as(way)
            .isEqualTo(expected);
      }
    }
    assertThat(site.database().tables()).containsExactly("people");
  }

  @ParameterizedTest
  @EnumSource
  void everyWayRejectsTheSameRowsForTheSameReasons(Engine engine) {
    Site site = Site.of(engine, folder).withPeople();
    // Repeated keys, keys that exist, failed checks, and names that are too long.
    String csv =
        lines(
            9000,
            row ->
                (row % 701 == 0 ? row + 999 : row % 1013 == 0 ? row / 1013 * 2 : row + 1000)
                    + (row % 997 == 0 ? ",twenty-one characters," : ",new,")
                    + (row % 100 == 0 ? -1 : row));
    for (String action : List.of("insert", "upsert", "insertIfNotExists", "update")) {
      Set<List<Object>> outcomes = new HashSet<>();
      String input =
          action.equals("update") ? lines(900, row -> row % 800 + ",new," + (row % 100 - 1)) : csv;
      for (String way : ways(engine)) {
        reset(site);
        String settings = "table: people, actionOnData: \"${onData}\", " + way;
        Result result = site.load(PEOPLE, input, settings, "--set", "onData=" + action).exits(3);
        outcomes.add(
            List.of(site.people(), new HashSet<>(result.rejects("load")), counters(result)));
        assertThat(result.rows("load") + result.rejected("load")).isEqualTo(input.lines().count());
        if (action.equals("insert")) {
          // Row 701 is no repeat, since row 700 fails its check.
          assertThat(result.rejected("load")).isEqualTo(11 + 8 + 90 + 9);
          assertThat(site.people()).hasSize(500 + 9000 - 118);
        }
      }
      assertThat(outcomes.size()).as("different outcomes of " + action).isEqualTo(1);
    }
  }

  @ParameterizedTest
  @EnumSource
  void aRefusedRowCarriesTheDatabasesReason(Engine engine) {
    Site site = Site.of(engine, folder).withPeople("1, 'Ada', 36");
    Result result =
        site.load(PEOPLE, "2,Ben,40\n1,Twin,1\n3,Cy,-1\n4,Di,22\n", "table: people").exits(3);
    assertThat(site.people()).containsExactly("1|Ada|36", "2|Ben|40", "4|Di|22");
    assertThat(rejected(result, "load", "name")).containsExactly("Twin", "Cy");
    assertThat(rejected(result, "load", "errorMessage"))
        .satisfiesExactly(
            duplicate -> assertThat((String) duplicate).containsPattern("(?i)duplicate|unique"),
            check ->
                assertThat((String) check).containsIgnoringCase("constraint").doesNotContain("\n"));
  }

  @ParameterizedTest
  @EnumSource
  void theLastOfRepeatedKeysWinsAndTheFirstIsNotReplaced(Engine engine) {
    Site site = Site.of(engine, folder).withPeople();
    String csv = lines(3000, row -> row % 3 + ",n," + row);
    Result result = site.load(PEOPLE, csv, "table: people, actionOnData: upsert").succeeds();
    assertThat(site.people()).containsExactly("0|n|3000", "1|n|2998", "2|n|2999");
    assertThat(counters(result)).containsExactly(3L, 2997L, 0L, 0L);
    site.execute("delete from people")
        .load(PEOPLE, csv, "table: people, actionOnData: insertIfNotExists")
        .succeeds();
    assertThat(site.people()).containsExactly("0|n|3", "1|n|1", "2|n|2");
  }

  @ParameterizedTest
  @EnumSource
  void nullInACompositeKeyMatchesNull(Engine engine) {
    Site site = Site.of(engine, folder);
    String schema = "{a: int, b: string, n: int}";
    String settings =
        "table: t, actionOnTable: createIfNotExists, keys: [a, b], actionOnData: \"${onData}\"";
    String filler = lines(300, row -> row + 10 + ",x,0");
    site.load(schema, filler + "1,,1\n,x,1\n,,1\n1,\"\",1\n", settings, "--set", "onData=upsert")
        .succeeds();
    site.load(schema, filler + "1,,2\n,,3\n", settings, "--set", "onData=upsert").succeeds();
    site.load(schema, filler + ",x,9\n", settings, "--set", "onData=delete").succeeds();
    assertThat(site.rows("select * from t order by n"))
        .containsExactly("1||1", "1|null|2", "null|null|3");
  }

  @ParameterizedTest
  @EnumSource
  void reservedWordsAndQuotesAreNames(Engine engine) {
    Site site = Site.of(engine, folder);
    String schema = "{Order_Id: int key, group: string key, select: int}";
    String table = "table: \"o\\\"r`d]e'r\"";
    String settings =
        table + ", actionOnTable: createIfNotExists, actionOnData: upsert, columns: {select: a?b}";
    site.load(schema, "1,g,5\n", settings).succeeds();
    site.load(schema, "1,g,6\n" + lines(300, row -> "1,h" + row + ",0"), settings).succeeds();
    assertThat(site.readLines(table + ", splits: 3, splitBy: [group]"))
        .hasSize(301)
        .contains("1,g,6");
  }

  @ParameterizedTest
  @EnumSource
  void namesMatchInAnyCaseAndThePrimaryKeyIsTheDefaultKey(Engine engine) {
    Site site = Site.of(engine, folder).withPeople("1, 'Ada', 36");
    site.load(
            "{Age: int, ID: long, NAME: string}",
            "37,1,Other\n5,2,Ben\n",
            "table: PeoPLE, actionOnData: upsert, keepOnUpdate: [NAME]")
        .succeeds();
    assertThat(site.people()).containsExactly("1|Ada|37", "2|Ben|5");
  }

  @ParameterizedTest
  @EnumSource
  void anUpdateThatFindsNoRowIsRejected(Engine engine) {
    Site site = Site.of(engine, folder).withPeople("1, 'Ada', 36");
    Result result =
        site.load(PEOPLE, "1,Ada,37\n2,Ben,40\n", "table: people, actionOnData: update").exits(3);
    assertThat(rejected(result, "load", "errorCode")).containsExactly("KEY_NOT_FOUND");
    assertThat(site.people()).containsExactly("1|Ada|37");
  }

  @ParameterizedTest
  @EnumSource
  void valuesFitTheTablesOwnTypesOrAreRejected(Engine engine) {
    Site site =
        Site.of(engine, folder)
            .execute("create table t (id int, code varchar(3), price decimal(5,2), born date)");
    String csv =
        """
        1,äöü,1.5,2026-01-31
        2,"abc ",1.5,2026-01-31
        3,abc,1.505,2026-01-31
        4,abc,1000,2026-01-31
        5,abc,1,2026-02-30
        6.5,abc,1,2026-01-31
        """;
    Result result =
        site.load("{id: double, code: string, price: decimal, born: string}", csv, "table: t")
            .exits(3);
    assertThat(site.readLines("table: t")).containsExactly("1,äöü,1.50,2026-01-31");
    assertThat(rejected(result, "load", "errorMessage"))
        .map(message -> message.toString().split(":")[0])
        .containsExactly("column code", "column price", "column price", "column born", "column id");
  }

  @Test
  void keysThatTheCollationTakesForEqualAreOneKey() {
    Site site =
        Site.of(Engine.MARIADB, folder)
            .execute("create table t (k varchar(9) collate utf8mb4_general_ci, n int, index (k))");
    String csv = lines(300, row -> "k" + row + ",0") + "maß,1\nÉ,1\nmas,2\ne ,2\n";
    site.load("{k: string key, n: int}", csv, "table: t, actionOnData: upsert").succeeds();
    assertThat(site.rows("select * from t where n > 0 order by k")).containsExactly("É|2", "maß|2");
  }

  @Test
  void whatMariaDbWouldStoreChangedWithAWarningIsRejected() {
    Site site = Site.of(Engine.MARIADB, folder);
    site.execute(
        "create table t (id int, size enum('s', 'm'), word varchar(9) character set latin1, note tinytext)");
    String csv = "1,s,a,b\n2,xl,a,b\n3,s,Ж,b\n4,s,a," + "x".repeat(300) + "\n";
    Result result =
        site.load("{id: int, size: string, word: string, note: string}", csv, "table: t").exits(3);
    assertThat(rejected(result, "load", "id")).containsExactly(2, 3, 4);
    assertThat(site.rows("select * from t")).containsExactly("1|s|a|b");
  }

  @Test
  void aServerThatKeepsNoWarningsLosesNoRow() {
    TestDatabase database = MariaDbServer.newDatabase();
    Site site =
        Site.of(database, folder)
            .with("properties: {sessionVariables: max_error_count=0}")
            .withPeople("1, 'Ada', 36");
    Result result = site.load(PEOPLE, "1,Twin,1\n2,Ben,40\n", "table: people").exits(3);
    assertThat(rejected(result, "load", "name")).containsExactly("Twin");
  }

  @Test
  void anUpsertIntoALargeTableKeepsTheInputsOrderAndThePlannersSettings() {
    Site site = Site.of(Engine.POSTGRESQL, folder);
    site.execute(
        "create table t (id int primary key, n int check (n >= 0), serial serial, pad char(1500) default '')",
        "insert into t (id, n) select generate_series(1, 6000), 0");
    site.workspace().write("in.csv", lines(1000, row -> 6501 - row + "," + (row == 700 ? -1 : 1)));
    Result result =
        site.run(
                "begin: {type: JdbcConnection, DB}\n"
                    + Site.loading("{id: int, n: int}", "table: t, actionOnData: upsert")
                    + """
                    joins: {type: JdbcInput, DB, query: select current_setting('enable_hashjoin') as hash}
                    show: {type: LogRow, from: joins, format: csv}
                    end: {type: JdbcCommit, DB}
                    """)
            .exits(3);
    assertThat(counters(result)).containsExactly(500L, 499L, 0L, 1L);
    assertThat(site.rows("select id from t order by serial desc limit 2"))
        .containsExactly("6001", "6002");
    assertThat(result.out()).isEqualTo("hash\non\n");
  }

  @Test
  void aTriggersRefusalIsNarrowedDownToItsRow() {
    Site site = Site.of(Engine.POSTGRESQL, folder).withPeople();
    site.execute(
        "create function picky() returns trigger language plpgsql as"
            + " $$ begin if new.id % 2500 = 0 then raise 'not %', new.id; end if; return new; end $$",
        "create trigger picky before insert on people for each row execute function picky()");
    Result result = site.load(PEOPLE, lines(6000, id -> id + ",n,1"), "table: people").exits(3);
    assertThat(rejected(result, "load", "errorMessage")).containsExactly("not 2500", "not 5000");
    assertThat(site.row("select count(*) from people")).isEqualTo("5998");
  }

  @Test
  void aTriggerThatRollsEverythingBackFailsTheLoad() {
    Site site = Site.of(Engine.SQLITE, folder).withPeople();
    site.execute(
        "create trigger t before insert on people when new.id = 2 begin select raise(rollback, 'never'); end");
    site.load(PEOPLE, "1,a,1\n2,b,2\n3,c,3\n", "table: people").exits(1).says("never");
    assertThat(site.people()).isEmpty();
  }

  @Test
  void whatCopyWouldPassOverIsHonoured() {
    Site site = Site.of(Engine.POSTGRESQL, folder).withPeople();
    site.execute(
        "create view adults as select * from people where age >= 18 with check option",
        "create table numbered (id int generated always as identity, name text, age int)");
    site.load(PEOPLE, "1,Ada,36\n2,Kid,9\n", "table: adults").exits(3);
    assertThat(site.people()).containsExactly("1|Ada|36");
    site.load(PEOPLE, "7,Ada,36\n", "table: numbered, bulk: false").succeeds();
    assertThat(site.row("select id from numbered")).isEqualTo("7");
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "MARIADB", "H2"})
  void theGenericDialectNeedsNothingButTheDriver(Engine engine) {
    Site site = Site.of(engine, folder).with("dialect: generic");
    String settings =
        "table: people, actionOnTable: createIfNotExists, actionOnData: \"${onData}\"";
    site.load(PEOPLE, "1,Ada,36\n1,Twin,1\n2,Ben,\n", settings, "--set", "onData=insert").exits(3);
    site.load(PEOPLE, "2,Ben,40\n3,Cy,1\n3,Cy,2\n", settings, "--set", "onData=upsert").succeeds();
    assertThat(site.readLines("table: people, splits: 2, splitBy: [age]", "--threads", "2"))
        .containsExactlyInAnyOrder("1,Ada,36", "2,Ben,40", "3,Cy,2");
  }

  @Test
  void mistakesAreNamed() {
    Site site =
        Site.of(Engine.H2, folder).withPeople().execute("create table loose (id int, n int)");
    site.load(PEOPLE, "1,a,1\n", "table: peeple")
        .exits(1)
        .says("table peeple does not exist", "did you mean 'people'");
    site.load(PEOPLE, "1,a,1\n", "table: other").exits(1).says("createIfNotExists");
    site.load("{id: int, nane: string}", "1,a\n", "table: people")
        .exits(1)
        .says("no column 'nane'", "did you mean");
    site.load("{id: int, n: int}", "1,1\n", "table: loose, actionOnData: upsert")
        .exits(1)
        .says("upsert needs a key");
    site.load(PEOPLE, "1,a,1\n", "table: people, keys: [di]").exits(2).says("'id'");
    site.load(PEOPLE, "1,a,1\n", "table: people, actionOnTable: truncate, actionOnData: update")
        .exits(2)
        .says("would find no rows");
  }
}
