package io.millrace.tests.hbase;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.ojai.driver.MillraceDriver;
import io.millrace.testkit.Result;
import io.millrace.testkit.Workspace;
import io.millrace.testkit.hadoop.Hdfs;
import io.millrace.testkit.hadoop.Kdc;
import io.millrace.testkit.hbase.HBase;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ojai.Document;
import org.ojai.store.Connection;
import org.ojai.store.Driver;

@Tag("kerberos")
class KerberosTest {
  private static final HBase HBASE = HBase.secure();
  private static final Kdc KDC = Kdc.shared();
  private static final Path BATCH_KEYTAB = KDC.keytab("batch");
  private static final String PASSWORD = "correct horse";
  private static final String JOB =
      """
      context: {onTable: none, bulk: false, name: Ada, family: cf}
      components:
        rows: {type: FixedFlowInput, schema: {id: int key, name: string}, rows: [[1, "${name}"]]}
        out: {type: HBaseOutput, from: rows, cluster: secure, table: staff, actionOnTable: "${onTable}", bulkLoad: "${bulk}"}
        back: {type: HBaseInput, after: out, cluster: secure, table: staff, family: "${family}", schema: {id: int key, name: string}}
        show: {type: LogRow, from: back, format: csv}
      """;

  @TempDir static Path folder;
  private static Workspace workspace;

  @BeforeAll
  static void addUsers() throws Exception {
    KDC.addUser("owner", PASSWORD);
    KDC.addUser("writer", PASSWORD);
    KDC.addUser("stranger", PASSWORD);
    HBASE.grant("owner", "RWC");
    HBASE.grant("writer", "RW");
    KDC.addUser("feeder", PASSWORD);
    HBASE.grant("feeder", "W");
    KDC.addUser(Hdfs.PROXY, PASSWORD);
    HBASE.createTable("staff", "cf");
    workspace = new Workspace(folder).env("PASSWORD", PASSWORD);
    workspace.write("millrace.yaml", "");
    workspace.write(
        "clusters/secure.yaml",
        """
        configDirectory: %s
        kerberos: {principal: "${env:PRINCIPAL}", password: "${env:PASSWORD}", configFile: %s}
        """
            .formatted(HBASE.configDirectory(), KDC.configFile()));
  }

  private static Result runAs(String user, String... options) {
    return workspace.env("PRINCIPAL", Kdc.principal(user)).run(JOB, options);
  }

  @Test
  void theRightToReadAndWriteIsEnoughForPutsAndScans() {
    assertThat(runAs("writer", "--set", "name=Ben").succeeds().out()).endsWith("1,Ben\n");
  }

  @Test
  void aMisspeltFamilyIsNamedEvenToAUserWhoMayNotListThem() {
    runAs("writer", "--set", "family=fc").exits(1).says("column family");
  }

  @Test
  void theRightToWriteIsEnoughForPuts() throws Exception {
    runAs("feeder", "--set", "name=Di").exits(1).says("nothing checks", "cannot read");
    assertThat(HBASE.rows("staff")).containsExactly("1 cf:name=Di");
  }

  @Test
  void theProxyUsersRightsCount() {
    try {
      workspace.env("HADOOP_PROXY_USER", "owner");
      assertThat(runAs(Hdfs.PROXY, "--set", "name=Eve").succeeds().out()).endsWith("1,Eve\n");
    } finally {
      workspace.env("HADOOP_PROXY_USER", "");
    }
  }

  @Test
  void loadsInBulk() {
    Result result = runAs("owner", "--set", "bulk=true", "--set", "name=Cy").succeeds();
    assertThat(result.out()).endsWith("1,Cy\n");
  }

  @Test
  void anExportedOjaiJobLogsInByKeytab() throws Exception {
    HBASE.grant("batch", "RWC");
    workspace.write(
        "documents.job.yaml",
        """
        components:
          rows: {type: FixedFlowInput, schema: {_id: string key, name: string}, rows: [[a, Ada]]}
          out: {type: OjaiOutput, from: rows, url: "ojai:hbase:", table: documents, actionOnTable: create}
          back: {type: OjaiInput, after: out, url: "ojai:hbase:", table: documents}
          show: {type: LogRow, from: back, format: json}
        """);
    workspace.millrace("build", "documents.job.yaml", "-o", "jars").succeeds();
    List<String> command =
        new ArrayList<>(
            List.of(Workspace.java(), "-XX:TieredStopAtLevel=1", "-jar", "jars/documents.jar"));
    // Only an installation has the folders from which build takes the large libraries.
    for (String jar : System.getProperty("java.class.path").split(File.pathSeparator)) {
      if (jar.matches(
          ".*/(hadoop-client-(api|runtime)|hbase-shaded|opentelemetry|commons-logging)[^/]*")) {
        command.addAll(List.of("--lib", jar));
      }
    }
    Result result =
        new Workspace(folder)
            .env("HBASE_CONF_DIR", HBASE.configDirectory().toString())
            .env("KRB5_CONFIG", KDC.configFile().toString())
            .env("KRB5_CLIENT_KTNAME", BATCH_KEYTAB.toString())
            .call(command.toArray(String[]::new));
    assertThat(result.succeeds().out()).contains("\"name\":\"Ada\"");
  }

  @Test
  void theOjaiDriverLogsInByItsOptions() {
    Driver driver = new MillraceDriver();
    Document options =
        driver
            .newDocument()
            .set("ojai.hbase.configDirectory", HBASE.configDirectory().toString())
            .set("ojai.hbase.principal", Kdc.principal("owner"))
            .set("ojai.hbase.password", PASSWORD);
    try (Connection connection = driver.connect("ojai:hbase:", options)) {
      assertThat(connection.storeExists("absent")).isFalse();
    }
  }

  @Test
  void saysWhichRightIsMissing() {
    Result result = runAs("stranger").exits(1).says("insufficient permissions", "stranger");
    assertThat(result.err()).doesNotContain(PASSWORD);
  }

  @Test
  void saysThatTheClusterWantsKerberos() {
    workspace
        .run(
            """
            components:
              rows: {type: HBaseInput, zookeeper: "%s", table: staff, schema: {id: int key}}
              show: {type: LogRow, from: rows}
            """
                .formatted(HBASE.zookeeper()))
        .exits(1)
        .says("the cluster asks for Kerberos");
  }
}
