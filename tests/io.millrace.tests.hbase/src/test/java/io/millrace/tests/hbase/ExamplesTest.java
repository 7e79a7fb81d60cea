package io.millrace.tests.hbase;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.testkit.Engines;
import io.millrace.testkit.Result;
import io.millrace.testkit.Workspace;
import io.millrace.testkit.hbase.HBase;
import io.millrace.testkit.servers.TestDatabase;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The examples that need an HBase give the same on both engines. No task runs any of them. */
class ExamplesTest {
  private static final HBase HBASE = HBase.shared();

  @TempDir private Path folder;

  private Workspace copy(String examples) throws IOException {
    return new Workspace(folder)
        .env("HBASE_CONF_DIR", HBASE.configDirectory().toString())
        .copy(Path.of("../..", examples));
  }

  /** Returns the last job's run on the spark engine. */
  private static Result agree(Workspace workspace, String table, String family, String... jobs)
      throws IOException {
    return Engines.agree(
        workspace,
        options -> {
          HBASE.createTable(table, family);
          Result result = null;
          for (String job : jobs) {
            result = workspace.runFile(job, options).succeeds();
          }
          workspace.write("table.txt", HBASE.rows(table).toString());
          try (Admin admin = HBASE.connection().getAdmin()) {
            admin.disableTable(TableName.valueOf(table));
            admin.deleteTable(TableName.valueOf(table));
          }
          return result;
        });
  }

  @Test
  void theReferencePages() throws IOException {
    assertThat(
            agree(copy("docs/components/examples"), "visits", "stats", "HBaseOutput", "HBaseInput")
                .out())
        .isEqualTo("site,day,views,referrer\nshop,2026-03-01,120,search\nshop,2026-03-02,95,\n");
  }

  @Test
  void sqoopsImport() throws IOException {
    Workspace workspace = copy("examples/sqoop-hbase").env("SQOOP_CONF_DIR", "conf");
    workspace.write(
        "import.options", workspace.read("import.options").replace("\ntest\n", "\ncopied\n"));
    String url = "jdbc:h2:" + folder.resolve("source");
    new TestDatabase(url, "", "").execute(workspace.read("readings.sql"));
    workspace
        .millrace(
            "sqoop",
            "--options-file",
            "import.options",
            "--connect",
            url,
            "--emit",
            "import.job.yaml")
        .succeeds();

    agree(workspace, "copied", "cf", "import").says("on the driver");
  }
}
