package io.millrace.tests.hbase;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.testkit.Result;
import io.millrace.testkit.Workspace;
import io.millrace.testkit.hadoop.Hdfs;
import io.millrace.testkit.hbase.HBase;
import io.millrace.testkit.servers.MariaDbServer;
import io.millrace.testkit.servers.PostgresServer;
import io.millrace.testkit.servers.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the examples of Sqoop and CDM on a cluster that only the environment describes. */
abstract class Migrations {
  static final String USER = "migrator";
  private static final Path EXAMPLES = Path.of("../../examples").toAbsolutePath().normalize();

  Workspace workspace;

  abstract HBase hbase();

  abstract Hdfs hdfs();

  /** Makes {@link #USER} the one who runs the commands. */
  abstract void logIn() throws Exception;

  @BeforeEach
  void describeCluster(@TempDir Path folder) throws Exception {
    workspace =
        new Workspace(folder)
            .env("HBASE_CONF_DIR", hbase().configDirectory().toString())
            .env("HADOOP_CONF_DIR", hdfs().configDirectory().toString());
    logIn();
  }

  private static String example(String name) {
    return EXAMPLES.resolve(name).toString();
  }

  Result sqoop(String optionsFile, String flags) {
    List<String> words = new ArrayList<>(List.of("sqoop", "--options-file", example(optionsFile)));
    words.addAll(List.of(flags.split(" ")));
    return workspace.millrace(words.toArray(new String[0]));
  }

  @Test
  void sqoopExportsAFileOnHdfsToMySql() throws IOException {
    TestDatabase database =
        MariaDbServer.newDatabase()
            .execute(
                "CREATE TABLE employee (id INT, name VARCHAR(20), age INT)",
                "CREATE USER IF NOT EXISTS exporter@'127.0.0.1' IDENTIFIED BY 'cloudera'",
                "GRANT SELECT, INSERT ON employee TO exporter@'127.0.0.1'");
    String rows = Files.readString(EXAMPLES.resolve("sqoop-export/emp.csv"));
    hdfs().write("/export_demo/emp.csv", rows);
    String login =
        "--connect "
            + database.url().replace("mariadb", "mysql")
            + " --username exporter --password ";

    Result result = sqoop("sqoop-export/export.options", login + "cloudera");

    result.succeeds().says("Map input records=6", "Map output records=6", "Exported 6 records.");
    assertThat(result.err()).doesNotContain("cloudera");
    assertThat(database.rows("SELECT concat_ws(',', id, name, age) FROM employee ORDER BY id"))
        .isEqualTo(rows.lines().toList());
  }

  @Test
  void sqoopImportsATableWithATwoColumnKeyToHBase() throws IOException {
    TestDatabase database = readings();
    hbase().createTable("test", "cf");
    String connect =
        "--connect " + database.url() + "&user=" + database.user() + "&password=s3cret";
    workspace.env("SQOOP_CONF_DIR", example("sqoop-hbase/conf"));

    sqoop("sqoop-hbase/import.options", connect + " -m 1").succeeds().says("Retrieved 3 records.");
    assertThat(hbase().rows("test"))
        .containsExactly(
            "1_1 cf:celsius=3.5 cf:remark=fog cf:station=1 cf:taken=1",
            "1_2 cf:celsius=-0.5 cf:station=1 cf:taken=2",
            "2_1 cf:celsius=12.0 cf:remark=clear cf:station=2 cf:taken=1");

    database.execute(
        "UPDATE readings SET remark = NULL",
        "INSERT INTO readings SELECT n / 10, n, 0, 'x' FROM generate_series(100, 5099) n");
    sqoop("sqoop-hbase/import.options", connect + " --split-by station -m 12").succeeds();
    assertThat(hbase().rows("test"))
        .hasSize(5003)
        .contains("1_1 cf:celsius=3.5 cf:station=1 cf:taken=1");
  }

  static TestDatabase readings() throws IOException {
    return PostgresServer.newDatabase()
        .execute(Files.readString(EXAMPLES.resolve("sqoop-hbase/readings.sql")));
  }

  @Test
  void cdmsDestinationBecomesAJobThatCopiesFiles() throws IOException {
    hdfs().write("/hdfsto/report.txt", "an older one");
    hdfs().files().setOwner(new org.apache.hadoop.fs.Path("/hdfsto"), USER, null);

    workspace
        .millrace("import", "cdm", example("cdm/to-hdfs.json"), "-o", "p")
        .succeeds()
        .says("--set source=");
    workspace.runFile("p/jobs/to-hdfs", "--set", "source=" + example("cdm/files")).succeeds();

    assertThat(hdfs().names("/hdfsto")).containsExactly("report.txt");
    assertThat(hdfs().read("/hdfsto/report.txt")).isEqualTo("A file to copy as it is.\n");
    assertThat(
            hdfs()
                .files()
                .getFileStatus(new org.apache.hadoop.fs.Path("/hdfsto/report.txt"))
                .getOwner())
        .isEqualTo(USER);
  }

  @Test
  void sqoopImportsToTheUsersHomeAndReplacesItThere() throws IOException {
    TestDatabase database = readings();
    String[] command =
        ("sqoop import --table readings -m 1 --delete-target-dir --username etl --connect "
                + database.url())
            .split(" ");

    workspace.millrace(command).succeeds();
    database.execute("DELETE FROM readings WHERE station = 1");
    workspace.millrace(command).succeeds();

    assertThat(hdfs().read("/user/" + USER + "/readings/part-m-00000"))
        .isEqualTo("2,1,12.0,clear\n");
  }
}
