package io.millrace.components.hdfs.sqoop;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.testkit.Result;
import io.millrace.testkit.servers.MariaDbServer;
import io.millrace.testkit.servers.PostgresServer;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.fs.permission.FsPermission;
import org.assertj.core.api.InstanceOfAssertFactories;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SqoopImportTest extends SqoopFixture {
  private static final List<String> PEOPLE = List.of("1,Ram,31", "2,Joel,41", "3,Noor,null");
  private static final String TO_T = "import --table people --target-dir $F/t";

  @BeforeEach
  void fill() {
    database =
        PostgresServer.newDatabase()
            .execute(
                "CREATE TABLE people (id int PRIMARY KEY, \"Name\" varchar(20), age int)",
                "INSERT INTO people VALUES (1, 'Ram', 31), (2, 'Joel', 41), (3, 'Noor', NULL)");
  }

  @Test
  void hasSqoopsFileNamesAndCountersAndLosesNoNullSplitValue() throws IOException {
    sqoop(TO_T + " --split-by age -m 3")
        .succeeds()
        .says("Map output records=3", "Transferred 31 bytes in", "Retrieved 3 records.");

    assertThat(HDFS.names(folder + "/t"))
        .containsExactly("_SUCCESS", "part-m-00000", "part-m-00001", "part-m-00002");
    assertThat(lines("t")).isEqualTo(PEOPLE);
    assertThat(workspace.path("").toFile().list()).containsExactly(".cache");
  }

  @Test
  void aRepeatedCommandIsCompiledOnceAndLeavesNoSecretInTheCache() throws IOException {
    String command =
        "import --table people --password s3cret --incremental append --check-column id";

    sqoop(command + " --last-value 1 --target-dir $F/a").succeeds();
    sqoop(command + " --last-value 2 --target-dir $F/b").succeeds().says("--last-value 3");

    assertThat(lines("b")).containsExactly("3,Noor,null");
    assertThat(workspace.path(".cache/jobs").toFile().listFiles())
        .singleElement(InstanceOfAssertFactories.FILE)
        .content(ISO_8859_1)
        .contains("people")
        .doesNotContain("s3cret");
  }

  @Test
  void anExistingDirectoryIsRefusedAppendedToOrReplacedWhole() throws IOException {
    sqoop(TO_T + " -m 2").succeeds();
    sqoop(TO_T).exits(1).says("exists already", "--delete-target-dir");
    sqoop(TO_T + " --append --where id=1").succeeds();
    assertThat(HDFS.read(folder + "/t/part-m-00002")).isEqualTo("1,Ram,31\n");

    database.execute("INSERT INTO people VALUES (4, 'Okafor, Ada', 5)");
    sqoop(TO_T + " --delete-target-dir").exits(1).says("Okafor, Ada", "--optionally-enclosed-by");
    assertThat(lines("t")).hasSize(4);

    org.apache.hadoop.fs.Path target = new org.apache.hadoop.fs.Path(folder + "/t");
    HDFS.files().setPermission(target, new FsPermission("750"));
    sqoop(
            TO_T
                + " --delete-target-dir -m1 --columns name,id --where id>2 --optionally-enclosed-by \"")
        .succeeds();
    assertThat(lines("t")).containsExactly("\"Okafor, Ada\",4", "Noor,3");
    assertThat(HDFS.names(folder + "/t")).containsExactly("_SUCCESS", "part-m-00000");
    assertThat(HDFS.names(folder)).containsExactly("t");
    assertThat(HDFS.files().getFileStatus(target).getPermission()).hasToString("rwxr-x---");
    sqoop("import --table people --delete-target-dir --target-dir /user")
        .exits(1)
        .says("never replaced");
  }

  @Test
  void spellsValuesAsSqoopDoesAndExportsThemAgainInEachFormat() throws IOException {
    database.execute(
        "CREATE TABLE kinds (\"order id\" bigint, class smallint, price numeric(9,2), day date, clock time,"
            + " stamp timestamp, zoned timestamptz, flag boolean, raw bytea, ratio float8, note text)",
        "INSERT INTO kinds VALUES (1, 2, 3.50, '2026-03-01', '09:05:00', '2026-03-01 09:05:00',"
            + " '2026-03-01 09:05:00.25+00', true, '\\x00ff', 1e21, ''), (2, NULL, NULL, NULL, NULL, NULL, NULL,"
            + " NULL, NULL, NULL, NULL)",
        "CREATE TABLE copy (LIKE kinds)");
    String zone = " -Duser.timezone=Asia/Shanghai";

    for (String format : List.of("textfile", "avrodatafile", "parquetfile")) {
      sqoop("import" + zone + " --table kinds -m 1 --target-dir $F/" + format + " --as-" + format)
          .succeeds();
      database.execute("TRUNCATE copy");
      sqoop("export" + zone + " --table copy --export-dir $F/" + format).succeeds();
      assertThat(database.rows("TABLE copy")).as(format).isEqualTo(database.rows("TABLE kinds"));
    }

    assertThat(lines("textfile"))
        .containsExactly(
            "1,2,3.50,2026-03-01,09:05:00,2026-03-01 09:05:00.0,2026-03-01 17:05:00.25,true,00 ff,1.0E21,",
            "2" + ",null".repeat(10));
    Result stored =
        workspace.run(
            """
            components:
              read: {type: FileInputAvro, path: '${env:F}/avrodatafile/part-m-00000.avro'}
              show: {type: LogRow, from: read, format: json}
            """);
    assertThat(stored.succeeds().out())
        .startsWith("{\"orderid\":1,\"_class\":2,\"price\":\"3.50\",\"day\":1772294400000,");
  }

  @Test
  void microsecondsNeedAStringInAvro() {
    String query = "SELECT timestamp '2026-03-01 09:05:00.000001' AS at WHERE $CONDITIONS";
    String flags = "import --target-dir $F/t --as-avrodatafile -z";

    sqoop(flags, "--query", query).exits(1).says("--map-column-java");
    sqoop(flags + " --map-column-java at=String", "--query", query).succeeds();
  }

  @Test
  void aQueryIsSplitAndHeldToItsBoundaries() throws IOException {
    sqoop(
            "import --target-dir $F/t --split-by p.age --fields-terminated-by \\t --null-non-string \\\\N",
            "-e",
            "SELECT p.id, p.age, '${x}' AS text FROM people p WHERE p.id::int > 0 AND $CONDITIONS",
            "--boundary-query",
            "SELECT 35 AS low, max(age) FROM people")
        .succeeds();

    assertThat(lines("t")).containsExactly("2\t41\t${x}", "3\t\\N\t${x}");
  }

  @Test
  void aSavedJobImportsEachRowOnceAndKeepsNoPassword() throws IOException {
    sqoop(
            "job --create nightly -- "
                + TO_T
                + " --incremental append --check-column id --last-value 1 --password s3cret")
        .succeeds()
        .says("not saved");
    assertThat(workspace.read(".millrace/sqoop/nightly.json")).doesNotContain("s3cret");
    workspace.env("SQOOP_PASSWORD", "s3cret");

    workspace.millrace("sqoop", "job", "--exec", "nightly").succeeds().says("--last-value 3");
    workspace
        .millrace("sqoop", "job", "--exec", "nightly")
        .succeeds()
        .says("No new rows", "--last-value 3");
    database.execute("INSERT INTO people VALUES (4, 'a,b', 5)");
    workspace.millrace("sqoop", "job", "--exec", "nightly").exits(1);
    workspace.millrace("sqoop", "job", "--exec", "nightly", "--", "--escaped-by", "\\").succeeds();

    assertThat(lines("t")).containsExactly("2,Joel,41", "3,Noor,null", "4,a\\,b,5");
    assertThat(workspace.millrace("sqoop", "job", "--show", "nightly").out())
        .contains("incremental.last.value = 4");
    assertThat(workspace.millrace("sqoop", "job", "--list").out())
        .isEqualTo("Available jobs:\n  nightly\n");
    workspace.millrace("sqoop", "job", "--delete", "nightly").succeeds();
    workspace.millrace("sqoop", "job", "--exec", "nightly").exits(2).says("no saved job");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void lastModifiedMergesByKeyAndLeavesTheFutureForLater(boolean postgres) throws IOException {
    database =
        (postgres ? database : MariaDbServer.newDatabase())
            .execute(
                "CREATE TABLE stock (id int PRIMARY KEY, n int, at "
                    + (postgres ? "timestamp)" : "datetime)"),
                "INSERT INTO stock VALUES (1, 10, '2020-01-01 10:00:00'), (2, 20, '2020-01-02 10:00:00'),"
                    + " (3, 30, '2999-01-01 00:00:00')");
    String flags =
        "import --table stock --target-dir $F/t --incremental lastmodified --check-column at";

    sqoop(flags + " --merge-key id").succeeds().says("--last-value 2020-01-02 10:00:01.0");
    database.execute("UPDATE stock SET n = 11, at = '2020-01-02 10:00:01' WHERE id = 1");
    sqoop(flags, "--last-value", "2020-01-02 10:00:01.0").exits(1).says("exists already");
    sqoop(flags + " --merge-key id", "--last-value", "2020-01-02 10:00:01.0")
        .succeeds()
        .says("Retrieved 1 records.");

    assertThat(HDFS.names(folder + "/t")).containsExactly("_SUCCESS", "part-r-00000");
    assertThat(lines("t"))
        .containsExactly("1,11,2020-01-02 10:00:01.0", "2,20,2020-01-02 10:00:00.0");
  }

  @Test
  void listsEvaluatesAndImportsAllTables() throws IOException {
    sqoop("eval", "-e", "CREATE TABLE empty (id int); CREATE TABLE left_out (id int)").succeeds();
    sqoop("eval", "-e", "DELETE FROM people WHERE id = 9").succeeds().says("0 row(s) updated.");
    assertThat(sqoop("eval", "-e", "SELECT count(*) + 700 FROM people").succeeds().out())
        .contains("703");
    assertThat(sqoop("list-tables").succeeds().out()).isEqualTo("empty\nleft_out\npeople\n");
    assertThat(sqoop("list-databases").succeeds().out()).contains("postgres\n");

    sqoop("import-all-tables --warehouse-dir $F --exclude-tables left_out")
        .succeeds()
        .says("Retrieved 3 records.");

    assertThat(HDFS.names(folder)).containsExactly("empty", "people");
    assertThat(lines("people")).isEqualTo(PEOPLE);
  }

  @Test
  void emitSavesAJobThatRunsAndHoldsNoSecret() throws IOException {
    HDFS.write(folder + "/password", "s3cret\n");

    sqoop(TO_T + " --password-file $F/password --emit jobs/people.job.yaml -z")
        .succeeds()
        .says("set SQOOP_PASSWORD");

    assertThat(HDFS.exists(folder + "/t")).isFalse();
    assertThat(workspace.read("jobs/people.job.yaml"))
        .contains("job: people\n")
        .doesNotContain("s3cret");
    workspace.env("SQOOP_PASSWORD", "s3cret").runFile("jobs/people").succeeds();
    assertThat(HDFS.names(folder + "/t")).contains("part-m-00000.gz", "part-m-00003.gz");
    database.execute("DELETE FROM people");
    sqoop("export --table people --export-dir $F/t").succeeds().says("Exported 3 records.");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--table people --as-sequencefile | 2 | --as-sequencefile is not supported",
        "--table people --colums id | 2 | did you mean --columns",
        "--table people --columns id,nam | 2 | has no column 'nam'",
        "--table people --update-key id | 2 | not a flag of sqoop import",
        "--table people -Dsqoop.odd=1 | 2 | sqoop.odd is not supported",
        "--table people --incremental append --check-column name | 2 | must be a number",
        "--table people --fields-terminated-by , --columns id --enclosed-by , | 2 | enclosedBy cannot be part",
        "--query select --target-dir t | 2 | $CONDITIONS",
        "--table peple | 1 | people"
      })
  void refuses(String flags, int exit, String message) {
    sqoop("import " + flags).exits(exit).says(message);
  }
}
