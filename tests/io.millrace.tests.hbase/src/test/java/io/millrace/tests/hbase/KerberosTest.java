package io.millrace.tests.hbase;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.testkit.Result;
import io.millrace.testkit.Workspace;
import io.millrace.testkit.hadoop.Kdc;
import io.millrace.testkit.hbase.HBase;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("kerberos")
class KerberosTest {
  private static final HBase HBASE = HBase.secure();
  private static final Kdc KDC = Kdc.shared();
  private static final String PASSWORD = "correct horse";
  private static final String JOB =
      """
      context: {onTable: none, bulk: false, name: Ada}
      components:
        rows: {type: FixedFlowInput, schema: {id: int key, name: string}, rows: [[1, "${name}"]]}
        out: {type: HBaseOutput, from: rows, cluster: secure, table: staff, actionOnTable: "${onTable}", bulkLoad: "${bulk}"}
        back: {type: HBaseInput, after: out, cluster: secure, table: staff, schema: {id: int key, name: string}}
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
  void loadsInBulk() {
    Result result = runAs("owner", "--set", "bulk=true", "--set", "name=Cy").succeeds();
    assertThat(result.out()).endsWith("1,Cy\n");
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
