package io.millrace.components.jdbc;

import static io.millrace.components.jdbc.Site.PEOPLE;
import static io.millrace.components.jdbc.Site.lines;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.testkit.Result;
import io.millrace.testkit.Workspace;
import io.millrace.testkit.servers.TestDatabase;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TableActionsTest {
  private static final String FAMILY =
      """
      parents: {type: FixedFlowInput, schema: {id: int key}, rows: [[7], [8]]}
      split: {type: FilterRow, from: parents, condition: row.id > 0}
      parent: {type: JdbcTableOutput, from: split, DB, table: parent, actionOnTable: "${onTable}"}
      children:
        type: Map
        from: split
        outputs: {main: {columns: {id: row.id, parent_id: row.id}}}
      child: {type: JdbcTableOutput, from: children, DB, table: child, actionOnTable: "${onTable}"}
      """;

  @TempDir Path folder;

  private Site withFamily(Engine engine) {
    return Site.of(engine, folder)
        .execute(
            "create table parent (id int primary key)",
            "create table child (id int primary key, parent_id int,"
                + " foreign key (parent_id) references parent (id) on delete cascade)",
            "insert into parent values (1)",
            "insert into child values (1, 1)");
  }

  @ParameterizedTest
  @EnumSource
  void truncatingKeepsIndexesAndViews(Engine engine) {
    Site site = Site.of(engine, folder).withPeople("1, 'Ada', 36");
    site.execute(
        "create unique index by_name on people (name)",
        "create view names as select name from people");
    site.load(PEOPLE, "2,Ben,1\n", "table: people, actionOnTable: truncate").succeeds();
    assertThat(site.rows("select * from names")).containsExactly("Ben");
    assertThatThrownBy(() -> site.execute("insert into people values (3, 'Ben', 1)"))
        .hasMessageMatching("(?is).*(unique|duplicate).*");
  }

  @ParameterizedTest
  @EnumSource
  void aFailureUndoesEveryActionAndLeavesNoTableBehind(Engine engine) {
    Site site = Site.of(engine, folder).withPeople("1, 'Ada', 36");
    String csv = lines(10_000, id -> id + ",n,1") + "1,again,1\n";
    String settings = ", dieOnError: true, actionOnTable: \"${onTable}\"";
    for (String action : List.of("truncate", "dropAndCreate")) {
      site.load(PEOPLE, csv, "table: people" + settings, "--set", "onTable=" + action).exits(1);
    }
    site.load(PEOPLE, csv, "table: fresh, writers: 2" + settings, "--set", "onTable=create")
        .exits(1);
    assertThat(site.people()).containsExactly("1|Ada|36");
    assertThat(site.database().tables()).containsExactly("people");
  }

  @ParameterizedTest
  @EnumSource
  void aJobMayReadTheTableThatItReloads(Engine engine) {
    Site site = Site.of(engine, folder);
    site.load(
            PEOPLE,
            lines(20_000, id -> id + ",n," + id % 3),
            "table: people, actionOnTable: create")
        .succeeds();
    String reload =
        """
        old: {type: JdbcInput, DB, table: people, where: age > :number}
        load: {type: JdbcTableOutput, from: old, DB, table: people, actionOnTable: "${onTable}"}
        """;
    site.run(reload, "--set", "onTable=truncate").succeeds();
    assertThat(site.row("select count(*) from people")).isEqualTo("13334");
    site.run(reload, "--set", "onTable=dropAndCreate", "--set", "number=1").succeeds();
    assertThat(site.row("select count(*) from people")).isEqualTo("6667");
    assertThat(site.database().tables()).containsExactly("people");
  }

  @ParameterizedTest
  @EnumSource
  void parentAndChildAreReloadedInOneSubjob(Engine engine) {
    Site site = withFamily(engine);
    site.run(FAMILY, "--set", "onTable=truncate").succeeds();
    assertThat(site.rows("select * from child order by id")).containsExactly("7|7", "8|8");
    site.run(FAMILY, "--set", "onTable=dropAndCreate").succeeds();
    assertThat(site.rows("select * from parent order by id")).containsExactly("7", "8");
    assertThat(site.database().tables()).containsExactlyInAnyOrder("parent", "child");
  }

  @ParameterizedTest
  @EnumSource
  void clearingAParentNeverCascadesIntoAnotherTable(Engine engine) {
    Site site = withFamily(engine);
    for (String action : List.of("truncate", "dropAndCreate")) {
      site.load("{id: int key}", "2\n", "table: parent, actionOnTable: " + action)
          .exits(1)
          .says("table parent cannot be", "child");
    }
    Result orphan =
        site.load("{id: int key, parent_id: int}", "2,1\n3,9\n", "table: child").exits(3);
    assertThat(Site.rejected(orphan, "load", "id")).containsExactly(3);
    assertThat(site.rows("select * from child order by id")).containsExactly("1|1", "2|1");
  }

  @ParameterizedTest
  @EnumSource
  void aTableThatRefersToItselfIsTruncated(Engine engine) {
    Site site = Site.of(engine, folder);
    site.execute(
        "create table staff (id int primary key, boss int, foreign key (boss) references staff (id))",
        "insert into staff values (1, null)",
        "insert into staff values (2, 1)");
    site.load("{id: int key, boss: int}", "5,\n6,5\n", "table: staff, actionOnTable: truncate")
        .succeeds();
    assertThat(site.rows("select * from staff order by id")).containsExactly("5|null", "6|5");
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "H2"})
  void aTableUnderAViewIsNotDropped(Engine engine) {
    Site site =
        Site.of(engine, folder)
            .withPeople("1, 'Ada', 36")
            .execute("create view names as select name from people");
    site.load(PEOPLE, "2,Ben,1\n", "table: people, actionOnTable: dropAndCreate")
        .exits(1)
        .says("view", "names");
    assertThat(site.rows("select * from names")).containsExactly("Ada");
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "MARIADB", "H2"})
  void schemaNamesAndMacros(Engine engine) {
    Site site = Site.of(engine, folder).execute("create schema sales");
    site.load(
            PEOPLE,
            "1,Ada,36\n",
            "schemaName: Sales, table: 'p_@{dateformat(\"yyyyMMdd\")}@', actionOnTable: create",
            "--now",
            "2026-03-01T12:00:00")
        .succeeds();
    assertThat(site.rows("select * from sales.p_20260301")).containsExactly("1|Ada|36");
    assertThat(site.readLines("table: sales.p_20260301")).containsExactly("1,Ada,36");
    site.read("schemaName: sails, table: x").exits(1).says("no schema 'sails'");
  }

  @Test
  void aTableThatCannotRollBackIsRefused() {
    Site site = Site.of(Engine.MARIADB, folder).execute("create table t (id int) engine = MyISAM");
    site.load("{id: int}", "1\n", "table: t").exits(1).says("MyISAM", "ENGINE = InnoDB");
  }

  @Test
  void aNameThatPostgresWouldCutIsRefused() {
    Site.of(Engine.POSTGRESQL, folder)
        .load("{id: int}", "1\n", "actionOnTable: create, table: " + "t".repeat(64))
        .exits(1)
        .says("63 bytes");
  }

  @Test
  void onePartitionIsReadAndReloaded() {
    Site site = Site.of(Engine.MARIADB, folder);
    site.execute(
        "create table t (id int primary key) partition by range (id)"
            + " (partition low values less than (10), partition high values less than (20))",
        "insert into t values (1), (11)");
    site.load(
            "{id: int}",
            "12\n2\n13\n",
            "table: t, partition: HIGH, actionOnTable: truncate, maxRejects: 1")
        .exits(3);
    assertThat(site.readLines("table: t, splits: 2", "--threads", "2"))
        .containsExactly("1", "12", "13");
    assertThat(site.readLines("table: t, partition: low")).containsExactly("1");
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "MARIADB"})
  void theUsersOwnStagingTableIsUsedAndLeftEmpty(Engine engine) {
    Site site = Site.of(engine, folder).withPeople("1, 'Ada', 36");
    site.execute(
        "create table stage (id int primary key, name varchar(20), age int)",
        "insert into stage values (9, 'Theirs', 1)",
        "create table narrow (id int, name varchar(5), age int)");
    String settings = "table: people, actionOnData: upsert, stagingTable: ";
    site.load(PEOPLE, "1,Ada,37\n", settings + "narrow").exits(1).says("varchar(5)", "varchar(20)");
    site.load(PEOPLE, "1,Ada,37\n", settings + "stage")
        .exits(1)
        .says("holds rows", "clearStagingTable");
    assertThat(site.rows("select name from stage")).containsExactly("Theirs");
    site.load(PEOPLE, "1,Ada,37\n2,Ben,1\n", settings + "stage, clearStagingTable: true")
        .succeeds();
    site.load(PEOPLE, "2,Ben,2\n2,Ben,3\n", settings + "stage").succeeds();
    assertThat(site.people()).containsExactly("1|Ada|37", "2|Ben|3");
    assertThat(site.rows("select * from stage")).isEmpty();
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "MARIADB"})
  void twoRunsAtOnceKeepTheirStagedRowsApart(Engine engine) {
    TestDatabase database = engine.newDatabase(folder);
    database.execute(
        "create table stage (id int)", "create table t0 (id int)", "create table t1 (id int)");
    List<CompletableFuture<Result>> runs = new ArrayList<>();
    for (int run = 0; run < 2; run++) {
      Site site = Site.of(database, folder.resolve("run" + run));
      String csv = (run + "\n").repeat(50_000);
      String settings = "stagingTable: stage, writers: 2, table: t" + run;
      runs.add(
          CompletableFuture.supplyAsync(
              () -> site.load("{id: int}", csv, settings), task -> new Thread(task).start()));
    }
    runs.forEach(run -> run.join().succeeds());
    assertThat(database.rows("select id, count(*) from t0 group by id")).containsExactly("0|50000");
    assertThat(database.rows("select id, count(*) from t1 group by id")).containsExactly("1|50000");
    assertThat(database.tables()).containsExactlyInAnyOrder("stage", "t0", "t1");
  }

  @Test
  void aWholeSchemaIsCopiedWithNoSchemaTyped() {
    Site source = withFamily(Engine.POSTGRESQL);
    source.execute(
        "create table \"Odd Things\" (id bigint primary key, price numeric(30,4), seen timestamptz, tags text[], flag bool, raw bytea)",
        "insert into \"Odd Things\" values (1, 12345678901234567890.12, '2026-03-29 00:30+00', '{a,b}', true, '\\x00ff')",
        "create table skipped (id int)");
    for (Engine engine : Engine.values()) {
      Site target = Site.of(engine, folder);
      source
          .run(
              """
              tables: {type: JdbcTableList, DB, exclude: ["skip*"]}
              read: {type: JdbcInput, forEach: tables, DB, table: "${tables.table}"}
              write: {type: JdbcTableOutput, from: read, connection: %s, table: "${tables.table}", actionOnTable: create}
              """
                  .formatted(target.connection()))
          .succeeds();
      assertThat(target.database().tables())
          .containsExactlyInAnyOrder("parent", "child", "odd things");
      assertThat(
              target.readLines(
                  "table: odd things, schema: {price: 'decimal(30,4)', seen: instant, tags: string, flag: boolean, raw: bytes}"))
          .containsExactly("12345678901234567890.1200,2026-03-29T00:30:00Z,\"{a,b}\",true,AP8=");
    }
    assertThat(
            source
                .run(
                    "tables: {type: JdbcTableList, DB, include: [child, parent]}\nshow: {type: LogRow, from: tables, format: csv}")
                .out())
        .isEqualTo("table\nparent\nchild\n");
  }

  @Test
  void withNoConnectionTheDatabaseIsInTheStateDirectory() {
    Workspace workspace = new Workspace(folder);
    Result result =
        workspace.run(
            """
            job: embedded
            components:
              rows: {type: FixedFlowInput, schema: {id: int key}, rows: [[1], [2]]}
              load: {type: JdbcTableOutput, from: rows, table: numbers, actionOnTable: create}
              sum: {type: JdbcInput, query: select sum(id) as total from numbers}
              show: {type: LogRow, from: sum, format: csv}
            """);
    assertThat(result.succeeds().out()).isEqualTo("total\n3\n");
    assertThat(workspace.path(".millrace/database.mv.db")).exists();
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "MARIADB", "H2"})
  void loadsThatEmptyOneTableAtOnceLeaveTheRowsOfOne(Engine engine) {
    // A foreign key keeps PostgreSQL from TRUNCATE, and an empty table has no row to lock.
    Site site = withFamily(engine).execute("delete from parent");

    site.run(
            """
            turns: {type: FixedFlowInput, schema: {n: int}, rows: [[1], [2]]}
            rows: {type: RowGenerator, forEach: turns, parallel: 2, rows: 20000, schema: {id: long}, values: {id: row.number * 2 + globals.turns.n}}
            load: {type: JdbcTableOutput, from: rows, DB, table: parent, actionOnTable: truncate}
            """)
        .succeeds();

    assertThat(site.rows("select count(*) from parent")).containsExactly("20000");
  }

  @Test
  void everyThreadLearnsWhyATableCannotBePrepared() {
    Site site = withFamily(Engine.H2);
    String job =
        """
        rows: {type: RowGenerator, rows: 100000, schema: {id: int key}}
        load: {type: JdbcTableOutput, from: rows, DB, table: parent, actionOnTable: truncate}
        """;
    for (int run = 0; run < 5; run++) {
      site.run(job, "--threads", "8").exits(1).says("cannot be emptied");
    }
  }
}
