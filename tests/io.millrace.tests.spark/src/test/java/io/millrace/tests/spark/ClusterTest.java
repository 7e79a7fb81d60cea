package io.millrace.tests.spark;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.testkit.Engines;
import io.millrace.testkit.Workspace;
import io.millrace.testkit.hadoop.Hdfs;
import io.millrace.testkit.hadoop.Kdc;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** YARN, HDFS and a remote metastore, as a user's cluster has them. Jobs get a JVM of their own. */
@EnabledIfSystemProperty(
    named = "cluster",
    matches = "simple|kerberos",
    disabledReason = "takes minutes; run it alone, with -Dcluster=simple or -Dcluster=kerberos")
class ClusterTest {
  private static final boolean SECURE = "kerberos".equals(System.getProperty("cluster"));

  private static final String CONNECTION =
      """
      master: ${master}
      queue: root.etl
      priority: high
      tasks: 3
      configDirectory: ${project}/conf
      cluster: %s
      properties:
        spark.executor.instances: 1
        spark.executor.memory: 700m
        spark.executor.extraJavaOptions: -XX:TieredStopAtLevel=1 %2$s
        spark.yarn.am.extraJavaOptions: -XX:TieredStopAtLevel=1 %2$s
        spark.driver.host: 127.0.0.1
        spark.yarn.appMasterEnv.SPARK_LOCAL_IP: 127.0.0.1
      """;

  private static final String LOAD =
      """
      job: load
      context: {master: yarn, user: etl}
      components:
        orders: {type: HdfsInput, cluster: %s, path: '%s', header: true, schema: %s}
        store: {type: SparkOutput, from: orders, connection: lake, table: orders, actionOnTable: create}
        read: {type: SparkInput, after: store, connection: lake, table: orders}
        total: {type: AggregateRow, from: read, aggregates: {n: count(), ids: sum(id)}}
        out: {type: FileOutputDelimited, from: total, path: total.csv}
      """;

  private static final String READ =
      """
      context: {master: 'local[1]', user: etl}
      components:
        read: {type: SparkInput, connection: lake, query: 'SELECT max(id) AS id FROM orders'}
        out: {type: FileOutputDelimited, from: read, path: last.csv}
      """;

  @TempDir private Path folder;

  static String serversKeytab() {
    return Kdc.shared().keytab(Hdfs.SERVICE, "HTTP/localhost").toString();
  }

  @Test
  void aJobRunsInItsQueueAndTheClusterDecidesWhoReadsItsTable() throws Exception {
    Hdfs hdfs = SECURE ? Hdfs.secure() : Hdfs.shared();
    Metastore metastore =
        new Metastore(
            hdfs.clientConfiguration(), hdfs.newFolder(), SECURE ? serversKeytab() : null);
    try (Yarn yarn = new Yarn(hdfs, SECURE, folder.resolve("yarn"));
        Servers jobs = new Servers(folder, false)) {
      Workspace workspace = new Workspace(folder);
      workspace.write("millrace.yaml", "");
      write(workspace, "core-site.xml", hdfs.clientConfiguration());
      write(workspace, "yarn-site.xml", yarn.site());
      write(workspace, "hive-site.xml", metastore.site());
      String orders = hdfs.newFolder() + "/orders.csv";
      hdfs.write(orders, Sparks.orders(50_000));
      String cluster = "{configDirectory: '${project}/conf', " + login(workspace) + "}";
      String realm = SECURE ? "-Djava.security.krb5.conf=" + Kdc.shared().configFile() : "";
      workspace.write("connections/lake.yaml", CONNECTION.formatted(cluster, realm));
      workspace.write("load.job.yaml", LOAD.formatted(cluster, orders, Sparks.ORDERS));
      workspace.write("read.job.yaml", READ);

      assertThat(run(jobs, 3, "load"))
          .contains("orders: 3 tasks on Spark at yarn", "store: 3 tasks");

      assertThat(workspace.read("total.csv")).isEqualTo("n,ids\n49994,1249825375\n");
      ApplicationReport application = yarn.applications().get(0);
      assertThat(application.getName()).isEqualTo("load");
      assertThat(application.getUser()).isEqualTo("etl");
      assertThat(application.getQueue()).endsWith("etl");
      assertThat(application.getPriority().getPriority()).isEqualTo(4);
      assertThat(application.getFinalApplicationStatus())
          .isEqualTo(FinalApplicationStatus.SUCCEEDED);

      var table =
          new org.apache.hadoop.fs.Path(
              metastore.site().get("hive.metastore.warehouse.dir"), "orders");
      hdfs.files().setOwner(table, "analyst", null);
      hdfs.files().setPermission(table, new FsPermission("700"));
      assertThat(run(jobs, 1, "read")).contains("Permission denied: user=etl");
      run(jobs, 0, "read", "--set=user=analyst");
      assertThat(workspace.read("last.csv")).isEqualTo("id\n49999\n");
    }
  }

  /** The keytab's path is relative, so no executor finds it. */
  private static String login(Workspace workspace) throws IOException {
    if (!SECURE) {
      return "user: '${user}'";
    }
    for (String user : List.of("etl", "analyst")) {
      workspace.write(user + ".keytab", Files.readAllBytes(Kdc.shared().keytab(user)));
    }
    return "kerberos: {keytab: '${user}.keytab', configFile: '" + Kdc.shared().configFile() + "'}";
  }

  private static void write(Workspace workspace, String name, Configuration site)
      throws IOException {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    site.writeXml(text);
    workspace.write("conf/" + name, text.toByteArray());
  }

  private String run(Servers jobs, int exit, String... arguments) throws Exception {
    String[] command = {"io.millrace.cli.Main", "run", "--engine=spark"};
    Process job =
        jobs.start(
            "job",
            folder,
            Servers.millraceWith("hadoop", "spark"),
            Engines.with(command, arguments));
    assertThat(job.waitFor(6, TimeUnit.MINUTES)).as(jobs.log("job")).isTrue();
    assertThat(job.exitValue()).as(jobs.log("job")).isEqualTo(exit);
    return jobs.log("job");
  }
}
