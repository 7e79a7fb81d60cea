package io.millrace.tests.spark;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.testkit.Engines;
import io.millrace.testkit.Result;
import io.millrace.testkit.Workspace;
import io.millrace.testkit.servers.MariaDbServer;
import io.millrace.testkit.servers.PostgresServer;
import io.millrace.testkit.servers.TestDatabase;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The sinks whose work tasks share. */
class SinksTest {
  private static final String HEAD =
      """
      components:
        spark: {type: SparkConnection, connection: {tasks: 4}}
        orders: {type: FileInputDelimited, path: orders.csv, maxRejects: 9, schema: %s}
      """
          .formatted(Sparks.ORDERS);
  private static final String FALLBACK = "the driver wrote the rows itself";

  private Workspace workspace;

  @BeforeEach
  void open(@TempDir Path folder) {
    workspace = new Workspace(folder);
    workspace.write("orders.csv", Sparks.orders(12_000));
  }

  @Test
  void filesAreEncodedInTasksAndTakeTurns() throws IOException {
    String job =
        HEAD
            + """
          a: {type: FileOutputDelimited, from: orders, path: out/a.csv.gz, encoding: US-ASCII}
          b: {type: FileOutputDelimited, from: orders, path: out/b.csv, encoding: UTF-16}
          again: {type: FileOutputDelimited, from: orders, path: out/b.csv, encoding: UTF-16, append: true}
          refused: {type: FileOutputJson, from: a.reject, path: out/refused.json}
          array: {type: FileOutputJson, from: orders, path: out/c.json}
          lines: {type: FileOutputJson, from: orders, path: out/d.jsonl.gz}
          xml: {type: FileOutputXml, from: orders, path: out/e.xml}
          parts: {type: FileOutputDelimited, from: orders, path: out/g.csv, rowsPerFile: 5000}
          zipped: {type: FileOutputDelimited, from: orders, path: h.csv, zip: true}
          unzipped: {type: FileUnarchive, after: zipped, source: h.zip, destination: out, replace: true}
          dated: {type: FileDelete, after: unzipped, path: h.zip}
          hadoop: {type: HdfsOutput, from: orders, outputDirectory: 'file://${project}/out/f', fileName: f.csv, compression: gzip}
        """;

    Engines.agree(workspace, options -> workspace.run(job, options))
        .exits(3)
        .says(
            "a: 3 tasks",
            "again: 3 tasks",
            "array: 3 tasks",
            "lines: 3 tasks",
            "hadoop: 3 tasks",
            "zipped: 3 tasks",
            "a row's part depends on the rows before it");
  }

  private static TestDatabase database(boolean postgres) {
    return (postgres ? PostgresServer.newDatabase() : MariaDbServer.newDatabase())
        .execute(
            "CREATE TABLE t (n SERIAL, id BIGINT PRIMARY KEY, customer VARCHAR(5), placed DATE, amount DECIMAL(10,2), note VARCHAR(24))",
            "INSERT INTO t (id, note) VALUES (3, 'old')");
  }

  /** Each run has a database of its own. */
  private Result load(boolean postgres, String settings, String query) throws IOException {
    return Engines.agree(
        workspace,
        options -> {
          TestDatabase database = database(postgres);
          String job =
              HEAD
                  + """
                load: {type: JdbcTableOutput, from: orders, connection: %s, table: t, stagingTable: waiting, maxRejects: 12000, %s}
                sorted: {type: SortRow, from: load.reject, by: [id]}
                refused: {type: FileOutputDelimited, from: sorted, path: refused.csv}
              """
                      .formatted(database.connection(), settings);
          Result result = workspace.run(job, options);
          workspace.write("test.job.yaml", "");
          workspace.write("table.txt", database.tables() + "" + database.rows(query));

          return result;
        });
  }

  @ParameterizedTest
  @CsvSource({
    "true, actionOnTable: truncate, n",
    "false, actionOnTable: truncate, n",
    "true, 'actionOnData: upsert', id",
    "false, 'actionOnTable: dropAndCreate, bulk: false', id"
  })
  void tasksLoadAStagingTable(boolean postgres, String settings, String order) throws IOException {
    Result result =
        load(
            postgres,
            settings,
            "SELECT id, customer, placed, amount, note FROM t ORDER BY " + order);

    result.exits(3).says("tasks on Spark at local[*], which load a staging table");
    assertThat(result.err()).doesNotContain(FALLBACK);
  }

  @Test
  void rowsThatTheTableRefusesAreRejectedAlone() throws IOException {
    load(true, "actionOnData: insert", "SELECT id, note FROM t ORDER BY id")
        .exits(3)
        .says(FALLBACK);
  }

  @Test
  void theDriverWritesForTasksThatGetNoConnection() {
    TestDatabase database = PostgresServer.newDatabase();
    String user = "few_connections";
    database.execute(
        "CREATE ROLE " + user + " LOGIN PASSWORD 'tw0' CONNECTION LIMIT 2",
        "GRANT ALL ON SCHEMA " + database.row("SELECT current_schema()") + " TO " + user);

    workspace
        .run(
            HEAD
                + "  load: {type: JdbcTableOutput, from: orders, table: t, writers: 2, actionOnTable: create, connection: %s}\n"
                    .formatted(new TestDatabase(database.url(), user, "tw0").connection()),
            "--engine=spark")
        .exits(3)
        .says(FALLBACK, "too many connections");

    assertThat(database.row("SELECT count(*) FROM t")).isEqualTo("11998");
  }

  @Test
  void aFailureLeavesTheTableAndNoOther() {
    TestDatabase database = database(true);

    workspace
        .run(
            HEAD.replace("maxRejects: 9", "maxRejects: 1")
                + "  load: {type: JdbcTableOutput, from: orders, table: t, writers: 2, actionOnTable: truncate, connection: %s}\n"
                    .formatted(database.connection()),
            "--engine=spark")
        .exits(1);

    assertThat(database.row("SELECT note FROM t")).isEqualTo("old");
    assertThat(database.tables()).containsExactly("t");
  }

  @Test
  void sparkWritesTheTasksRowsWhereTheyAre() throws IOException {
    String job =
        HEAD
            + """
          stamped: {type: Map, from: orders, outputs: {main: {allOf: [row], columns: {at: {type: timestamp, value: 'LocalDateTime.of(1582, 10, 10, 2, 30, 0, row.id %% 1000 == 7 ? 1 : 0)'}}}}}
          write: {type: SparkOutput, from: stamped, table: shared, actionOnTable: dropIfExistsAndCreate, maxRejects: 20, %1$s}
          read: {type: SparkInput, after: write, table: shared, %1$s}
          out: {type: FileOutputDelimited, from: read, path: out/a.csv}
        """
                .formatted(Sparks.CONNECTION);

    Result result = Engines.agree(workspace, options -> workspace.run(job, options));

    result.exits(3).says("tasks on Spark at local[*], whose rows Spark writes");
    assertThat(result.rejected("write")).isEqualTo(12);
  }
}
