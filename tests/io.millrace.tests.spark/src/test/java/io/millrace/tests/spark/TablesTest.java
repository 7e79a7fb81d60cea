package io.millrace.tests.spark;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.api.Claim;
import io.millrace.support.spark.SparkLease;
import io.millrace.testkit.Result;
import io.millrace.testkit.Workspace;
import io.millrace.testkit.servers.MariaDbServer;
import io.millrace.testkit.servers.PostgresServer;
import io.millrace.testkit.servers.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TablesTest {
  private Workspace workspace;

  @BeforeEach
  void open(@TempDir Path folder) {
    workspace = new Workspace(folder);
  }

  private Result read(String settings) {
    return workspace.run(
        """
        context: {least: {type: int, default: 2}}
        components:
          source: {type: SparkInput, %s, %s}
          log: {type: LogRow, format: json, from: source}
        """
            .formatted(Sparks.CONNECTION, settings));
  }

  private Result write(String schema, String rows, String settings) {
    return workspace.run(
        """
        components:
          rows: {type: FixedFlowInput, schema: %s, rows: %s}
          sink: {type: SparkOutput, from: rows, %s, %s}
        """
            .formatted(schema, rows, Sparks.CONNECTION, settings));
  }

  @Test
  void rowsAreAddedToAndReplacedInAPartitionedTable() {
    write(
            "{day: string, id: int, name: string(3)}",
            "[[mon, 1, a]]",
            "table: days, actionOnTable: create, partitionBy: [day]")
        .succeeds();
    Result added =
        write("{NAME: string, day: string}", "[[b, tue], [long, tue], [c, '']]", "table: days")
            .exits(3);

    assertThat(added.rejects("sink"))
        .extracting(reject -> reject.get("NAME"))
        .containsExactly("long", "c");
    assertThat(read("query: 'SELECT * FROM days ORDER BY day;'").succeeds().out())
        .isEqualTo(
            "{\"id\":1,\"name\":\"a\",\"day\":\"mon\"}\n{\"id\":null,\"name\":\"b\",\"day\":\"tue\"}\n");
    write("{day: string, id: long}", "[[wed, 3], [thu, 1]]", "table: days, actionOnTable: truncate")
        .succeeds();
    assertThat(
            read("table: days, where: 'id >= :least or id is null', schema: {id: int}")
                .succeeds()
                .out())
        .isEqualTo("{\"id\":3}\n");
    write("{id: int}", "[[1]]", "table: days, actionOnTable: create")
        .exits(1)
        .says("table days exists already");
    write("{size: int}", "[[1]]", "table: days").exits(1).says("table days has no column 'size'");
    read("table: dayz").exits(1).says("has no table dayz", "days");
    read("query: DROP TABLE days").exits(1);

    workspace.write(
        "connections/lake.yaml", "warehouse: '" + Sparks.STATE.resolve("spark") + "'\n");
    assertThat(workspace.millrace("connection", "test", "lake").succeeds().out())
        .contains("Spark 4.");
    assertThat(workspace.millrace("connection", "tables", "lake").succeeds().out())
        .contains("days")
        .doesNotContain("days_mr_");
    assertThat(
            workspace
                .millrace("schema", "--connection", "lake", "--table", "days")
                .succeeds()
                .out())
        .contains("name: string(3)");
  }

  @Test
  void theNextRunClearsUpAfterOneThatWasKilled() throws IOException {
    // What a kill between the two renames leaves, and a run on another machine.
    Claim killed = new Claim();
    long today = LocalDate.now(ZoneOffset.UTC).toEpochDay();
    String dead = "kept_mr_" + killed.token().replace('-', '_') + "_" + today;
    String foreign = "kept_mr_0_1_a_" + today;
    for (String table : List.of(dead + "_old", dead, foreign)) {
      write("{name: string}", "[[" + table + "]]", "actionOnTable: create, table: " + table)
          .succeeds();
    }
    killed.close();

    write("{name: string}", "[[new]]", "table: kept").succeeds();

    assertThat(read("query: SELECT name FROM kept ORDER BY name").printedRows())
        .extracting(row -> row.get("name"))
        .containsExactly(dead + "_old", "new");
    read("table: " + dead).exits(1);
    read("table: " + foreign).succeeds();
  }

  @Test
  void aStructIsADocumentAndOtherTypesAreRefusedByName() {
    assertThat(
            read("query: \"SELECT named_struct('a', array(1Y), 'b', map('k', DATE'2026-03-01')) AS doc\"")
                .succeeds()
                .out())
        .isEqualTo("{\"doc\":{\"a\":[1],\"b\":{\"k\":\"2026-03-01\"}}}\n");
    read("query: 'SELECT 1 AS id, INTERVAL 1 DAY AS pause'")
        .exits(1)
        .says("column pause", "interval day");
    read("query: 'SELECT 1 AS id, INTERVAL 1 DAY AS pause', schema: {id: int}").succeeds();
  }

  @Test
  void noValueIsAlteredByACalendarAFormatOrAFoldersName() throws IOException {
    assertThat(
            read("query: \"SELECT named_struct('at', TIMESTAMP'0001-01-01', 'day', DATE'-0044-03-15') AS doc\"")
                .succeeds()
                .out())
        .contains("\"0001-01-01T00:00:00Z\"", "\"-0044-03-15\"");
    assertThat(read("query: \"" + Sparks.SKIPPED_DAYS + "\"").succeeds().out())
        .isEqualTo(
            """
            {"item":{"it's":[{"k":["1582-10-05",null]},null],"a.b":{"at":"1582-10-14T23:59:59.999999Z"},"none":null}}
            """);

    Result orc =
        write(
                "{id: int, day: date, at: instant, part: string}",
                """
                [[1, '1582-10-04', '1000-01-01T00:00:00Z', a], [2, '1582-10-10', null, a],
                      [3, null, '1582-10-10T00:00:00Z', a], [4, null, null, __HIVE_DEFAULT_PARTITION__]]"""
                    .replace('\n', ' '),
                "table: old, actionOnTable: create, format: orc, partitionBy: [part]")
            .exits(3);
    assertThat(orc.rejects("sink")).hasSize(3);
    assertThat(read("table: old").succeeds().out())
        .isEqualTo(
            "{\"id\":1,\"day\":\"1582-10-04\",\"at\":\"1000-01-01T00:00:00Z\",\"part\":\"a\"}\n");

    try (SparkLease lease = Sparks.lease(null)) {
      org.apache.spark.sql.SparkSession spark = lease.newSession(Sparks.STATE.resolve("spark"));
      lease.call(() -> spark.sql("CREATE TABLE in_xml (name STRING) USING XML"));
      lease.call(
          () ->
              spark.sql(
                  "CREATE TABLE in_json (at TIMESTAMP, part BINARY) USING JSON PARTITIONED BY (part)"));
    }
    write("{name: string}", "[[' a ']]", "table: in_xml").exits(1).says("is stored as text");
    Result json =
        write(
                "{at: instant, part: bytes}",
                "[['2026-03-01T00:00:00.123Z', null], ['2026-03-01T00:00:00.123456Z', null], [null, '/w==']]",
                "table: in_json")
            .exits(3);
    assertThat(json.rejects("sink").toString()).contains("milliseconds", "UTF-8");
    assertThat(read("table: in_json").succeeds().out())
        .isEqualTo("{\"at\":\"2026-03-01T00:00:00.123Z\",\"part\":null}\n");
  }

  @Test
  void aQueryThatFailsSaysWhyInALine() {
    assertThat(
            read("query: 'SELECT 1 / id AS x FROM range(3)'").exits(1).says("DIVIDE_BY_ZERO").err())
        .hasSizeLessThan(1000);
    assertThat(read("query: 'SELECT nme FROM range(3)'").exits(1).says("`nme`").err())
        .hasSizeLessThan(1000);
  }

  @Test
  void aWrongMasterIsNamed() throws IOException {
    String master = "spark://127.0.0.1:" + Sparks.freePort();
    read("query: SELECT 1, master: '" + master + "'")
        .exits(1)
        .says("cannot reach Spark at " + master);
    String yarn =
        """
        components:
          source:
            type: SparkInput
            query: SELECT 1
            connection: {master: yarn, properties: {spark.hadoop.yarn.resourcemanager.address: '%s'}}
          log: {type: LogRow, from: source}
        """;
    String address = "127.0.0.1:" + Sparks.freePort();
    workspace
        .run(yarn.formatted(address))
        .exits(1)
        .says("yarn, whose ResourceManager is " + address);
    read("query: SELECT 1, master: 'host:7077'").exits(2).says("'host:7077' is not a Spark master");
  }

  @Test
  void sqoopImportsIntoHive() throws IOException {
    TestDatabase shop =
        PostgresServer.newDatabase()
            .execute(
                "CREATE TABLE people (id int PRIMARY KEY, name text, seen timestamp)",
                "INSERT INTO people VALUES (1, E'a\\nb', '2026-03-29 02:30:00')");
    // The catalog is made under one path and used under another, so a rename moves no file.
    write("{id: int}", "[[1]]", "table: earlier, actionOnTable: create").succeeds();
    Files.move(workspace.path(".millrace"), workspace.path("earlier-state"));
    Files.createSymbolicLink(workspace.path(".millrace"), Sparks.STATE);
    workspace.env("SQOOP_PASSWORD", shop.password());
    for (String more : List.of("--verbose", "--hive-overwrite", "--verbose")) {
      workspace
          .millrace(
              "sqoop",
              "import",
              "--connect",
              shop.url(),
              "--username",
              shop.user(),
              "--table",
              "people",
              "--hive-import",
              more)
          .succeeds();
    }
    assertThat(read("table: people, schema: {name: string, seen: timestamp}").succeeds().out())
        .isEqualTo("{\"name\":\"a\\nb\",\"seen\":\"2026-03-29T02:30:00\"}\n".repeat(2));

    for (String day : List.of("mon --hive-overwrite", "it's", "it's", "mon --hive-overwrite")) {
      String command =
          "sqoop import --connect %s --username %s --table people --hive-import --hive-table daily --hive-partition-key day --hive-partition-value %s";
      workspace.millrace(command.formatted(shop.url(), shop.user(), day).split(" ")).succeeds();
    }
    assertThat(read("query: SELECT day FROM daily ORDER BY day").succeeds().printedRows())
        .extracting(row -> row.get("day"))
        .containsExactly("it's", "it's", "mon");
  }

  @Test
  void loadersJobRunsIntoPostgresAndMariaDb(@TempDir Path folder) throws IOException {
    Workspace project = new Workspace(folder).copy(Sparks.ROOT.resolve("examples/spark-export"));
    TestDatabase maria = MariaDbServer.newDatabase();
    for (TestDatabase target : List.of(PostgresServer.newDatabase(), maria)) {
      project
          .runFile(
              "sales/export-orders",
              "--now=2026-03-01",
              "--state=" + Sparks.STATE,
              "--engine=spark",
              "--set=url=" + target.url(),
              "--set=user=" + target.user(),
              "--set=password=" + target.password(),
              "--set=schemaName="
                  + target.row(target == maria ? "SELECT database()" : "SELECT current_schema()"))
          .succeeds()
          .says("which load a staging table");
      assertThat(target.row("SELECT count(*), sum(order_id) FROM orders_20260301"))
          .isEqualTo("750|375000");
      assertThat(target.tables()).containsExactly("orders_20260301");
    }
    assertThat(project.millrace("history", "--state", Sparks.STATE.toString()).out())
        .containsSubsequence("export-orders", "succeeded");
  }
}
