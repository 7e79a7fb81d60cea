package io.millrace.components.hdfs;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.support.text.Json;
import io.millrace.testkit.Result;
import io.millrace.testkit.servers.PostgresServer;
import io.millrace.testkit.servers.TestDatabase;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CdmImportTest extends OnHdfs {
  /** One side's settings, from names and values in turn. */
  private static Map<String, Object> side(String prefix, String... pairs) {
    List<Map<String, String>> inputs = new ArrayList<>();
    for (int at = 0; at < pairs.length; at += 2) {
      inputs.add(Map.of("name", prefix + pairs[at], "value", pairs[at + 1]));
    }
    return Map.of("configs", List.of(Map.of("inputs", inputs)));
  }

  private Result importJson(Object json) {
    workspace.write("cdm.json", json instanceof String text ? text : Json.formatIndented(json));
    return workspace.millrace("import", "cdm", "cdm.json", "-o", "p");
  }

  @Test
  void aTableGoesToADatedFileAndToAnotherTable() throws IOException {
    TestDatabase database =
        PostgresServer.newDatabase()
            .execute(
                "CREATE TABLE orders (id int, day date, note text)",
                "CREATE TABLE copy (remark text, n int)",
                "INSERT INTO orders VALUES (1, '2026-02-28', 'a;b'), (2, '2026-03-01', 'c')");
    Object from =
        side(
            "fromJobConfig.",
            "tableName",
            "orders",
            "columnList",
            "note&id",
            "partitionColumn",
            "id",
            "whereClause",
            "day = '${dateformat(yyyy-MM-dd, -1, DAY)}'",
            "usePartition",
            "true");
    Object file =
        side(
            "toJobConfig.",
            "outputDirectory",
            folder + "/${dateformat(yyyyMMdd)}",
            "outputFormat",
            "CSV_FILE",
            "fieldSeparator",
            ";",
            "appendMode",
            "false");
    Object table = side("toJobConfig.", "tableName", "copy", "columnList", "remark&n");

    importJson(
            Map.of(
                "jobs",
                List.of(
                    Map.of(
                        "name",
                        "to file",
                        "from-link-name",
                        "shop",
                        "from-config-values",
                        from,
                        "to-config-values",
                        file),
                    Map.of(
                        "name",
                        "to_table",
                        "from-link-name",
                        "shop",
                        "to-link-name",
                        "shop",
                        "from-config-values",
                        from,
                        "to-config-values",
                        table))))
        .succeeds()
        .says("DB_SHOP_URL", "not carried over: fromJobConfig.usePartition");
    workspace.millrace("check", "p").succeeds();
    workspace
        .env("DB_SHOP_URL", database.url())
        .env("DB_SHOP_USER", database.user())
        .env("DB_SHOP_PASSWORD", "unused");
    workspace.runFile("p/jobs/to_file", "--now", "2026-03-01").succeeds();
    workspace.runFile("p/jobs/to_table", "--now", "2026-03-01").succeeds();

    String directory = folder + "/20260301";
    assertThat(HDFS.read(directory + "/" + HDFS.names(directory).get(0)))
        .isEqualTo("\"a;b\";1\r\n");
    assertThat(database.rows("TABLE copy")).containsExactly("a;b|1");
  }

  @Test
  void keysStayOutOfTheProjectAndTextStaysText() throws IOException {
    String dek = "ab".repeat(32);
    HDFS.write(folder + "/in/a", "plain");
    Result imported =
        importJson(
            Map.of(
                "from-config-values",
                side(
                    "fromJobConfig.",
                    "inputDirectory",
                    java.net.URI.create(folder).getPath() + "/in",
                    "inputFormat",
                    "BINARY_FILE"),
                "to-config-values",
                side(
                    "toJobConfig.",
                    "outputDirectory",
                    folder + "/${region}",
                    "outputFormat",
                    "BINARY_FILE",
                    "filePrefix",
                    "${env.DEK}",
                    "encryption",
                    "AES-256-GCM",
                    "dek",
                    dek,
                    "iv",
                    "cd".repeat(16))));

    imported.succeeds().says("set DEK and IV", "--set region=");
    assertThat(imported.err() + workspace.read("p/jobs/cdm.job.yaml"))
        .doesNotContain("abab", "cdcd");
    workspace
        .env("DEK", dek)
        .env("IV", "cd".repeat(16))
        .runFile("p/jobs/cdm", "--set", "region=eu")
        .succeeds();
    assertThat(HDFS.read(folder + "/eu/${env.DEK}a")).startsWith("MILLENC");
  }

  @Test
  void anUnknownDestinationCannotPassForAWorkingJob() {
    importJson(
            Map.of(
                "to-connector-name",
                "kafka-connector",
                "to-config-values",
                side("toJobConfig.", "topic", "t")))
        .succeeds()
        .says("kafka-connector", "has no translation");

    workspace.runFile("p/jobs/cdm", "--set", "source=cdm.json").exits(1).says("no output yet");
  }

  @Test
  void aDeleteBeforeTheLoadIsNotForgotten() {
    importJson(
            Map.of(
                "to-connector-name",
                "generic-jdbc-connector",
                "to-config-values",
                side("toJobConfig.", "tableName", "t", "beforeImportType", "whereClause")))
        .succeeds();

    assertThat(workspace.read("p/jobs/cdm.job.yaml")).containsPattern("todo: .?CDM first deleted");
  }

  @Test
  void saysWhatIsWrongAndReplacesNoEditedFile() {
    importJson("{\n \"a\": abababab}").exits(2).says("not valid JSON at line 2");
    importJson("{\"name\": 1}").exits(2).says("no CDM job");
    importJson(side("toJobConfig.", "outputFormat", "CSV_FILE", "compression", "LZO"))
        .exits(2)
        .says("compression is 'LZO'");

    importJson(side("toJobConfig.", "outputFormat", "CSV_FILE"))
        .succeeds()
        .says("--set outputDirectory=");
    workspace.write("p/jobs/cdm.job.yaml", "# mine");
    importJson(side("toJobConfig.", "outputFormat", "CSV_FILE")).exits(2).says("--force");
  }
}
