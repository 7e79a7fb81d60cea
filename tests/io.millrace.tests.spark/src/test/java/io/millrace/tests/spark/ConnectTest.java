package io.millrace.tests.spark;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.testkit.Workspace;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The client's library cannot share a process with Spark's, so the job has a JVM of its own. */
class ConnectTest {
  private static final Path SERVER =
      Sparks.ROOT.resolve("tests/io.millrace.testkit.sparkconnect/target/jars");

  @Test
  void aTableIsWrittenAndReadThroughAConnectServer(@TempDir Path folder) throws Exception {
    assertThat(SERVER).as("what ./mvnw package fetches").isDirectory();
    int port = Sparks.freePort();
    Workspace workspace = new Workspace(folder);
    workspace.write(
        "connect.job.yaml",
        """
        components:
          rows:
            type: FixedFlowInput
            schema: {id: int, day: date, at: timestamp, seen: instant, price: 'decimal(10,2)', name: string}
            rows:
              - [1, 1582-10-10, '2026-03-29T02:30:00', '1969-12-31T23:59:59.999Z', 0.10, Núñez]
              - [2, null, null, null, null, '']
          write: {type: SparkOutput, from: rows, master: 'sc://127.0.0.1:%d', table: t, actionOnTable: create}
          again: {type: FileInputDelimited, after: write, path: before.csv, schema: {id: int, day: date, at: timestamp, seen: instant, price: 'decimal(10,2)', name: string}}
          replace: {type: SparkOutput, from: again, master: 'sc://127.0.0.1:%<d', table: t, actionOnTable: truncate}
          read: {type: SparkInput, after: replace, master: 'sc://127.0.0.1:%<d', table: t}
          days: {type: SparkInput, master: 'sc://127.0.0.1:%<d', query: "%s"}
          document: {type: FileOutputJson, from: days, path: days.json}
          before: {type: FileOutputDelimited, from: rows, path: before.csv}
          after: {type: FileOutputDelimited, from: read, path: after.csv}
        """
            .formatted(port, Sparks.SKIPPED_DAYS));
    try (Servers servers = new Servers(folder, true)) {
      Process server =
          servers.start(
              "server",
              folder,
              SERVER + "/*",
              "-Dspark.master=local[1]",
              "-Dspark.ui.enabled=false",
              "-Dspark.connect.grpc.binding.address=127.0.0.1",
              "-Dspark.connect.grpc.binding.port=" + port,
              "org.apache.spark.sql.connect.service.SparkConnectServer");
      servers.await("server", server, () -> Servers.listens(port));
      Process job =
          servers.start(
              "job",
              folder,
              Servers.millraceWith("spark-connect"),
              "-Duser.timezone=Europe/Oslo",
              "io.millrace.cli.Main",
              "run",
              "connect",
              "--engine=spark");
      servers.await("job", server, () -> !job.isAlive());

      assertThat(job.exitValue()).as(servers.log("job")).isZero();
      assertThat(servers.log("job")).contains("read: one task, on the driver");
      assertThat(workspace.read("days.json")).contains("1582-10-05", "1582-10-14T23:59:59.999999Z");
      assertThat(workspace.read("after.csv"))
          .hasLineCount(3)
          .isEqualTo(workspace.read("before.csv"));
    }
  }
}
