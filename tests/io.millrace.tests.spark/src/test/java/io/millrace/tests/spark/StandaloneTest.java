package io.millrace.tests.spark;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.testkit.Engines;
import io.millrace.testkit.Result;
import io.millrace.testkit.Workspace;
import io.millrace.testkit.hadoop.Hdfs;
import io.millrace.testkit.servers.PostgresServer;
import io.millrace.testkit.servers.TestDatabase;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * A standalone master and two workers with an executor each, which have Spark's jars and none of
 * ours.
 */
class StandaloneTest {
  private static final String SECRET = "pa55-w0rd-of-the-job";

  private static final String GATE =
      """
        import java.nio.file.*;
        public class Gate {
          /** The first process to see this row says who it is, and waits to be killed or overtaken. */
          @io.millrace.api.Pure
          public static long pass(long id, String marker) throws Exception {
            if (id == 45_001 && Files.notExists(Path.of(marker))) {
              Files.move(Files.writeString(Path.of(marker + ".new"), "" + ProcessHandle.current().pid()), Path.of(marker));
              Thread.sleep(600_000);
            }
            return id;
          }
        }
        """;

  private static final String KILLED =
      """
        job: killed
        context: {marker: '${project}/.marker', key: {type: secret, default: '${env:KEY}'}}
        components:
          spark:
            type: SparkConnection
            connection:
              master: %s
              tasks: 4
              sharedFiles: true
              broadcastMegabytes: 0
              properties:
                spark.executor.cores: 1
                spark.executor.memory: 600m
                spark.executor.extraJavaOptions: -XX:TieredStopAtLevel=1 -XX:+UseSerialGC
                spark.scheduler.minRegisteredResourcesRatio: 1
                spark.cores.max: 2
                spark.locality.wait: 0
                spark.speculation: true
                spark.speculation.quantile: 0.5
                spark.speculation.multiplier: 2
                spark.speculation.minTaskRuntime: 2s
                spark.speculation.efficiency.enabled: false
                spark.eventLog.enabled: true
                spark.eventLog.compress: false
                spark.eventLog.dir: %s
                spark.redaction.regex: nothing
                spark.hadoop.fs.s3a.secret.key: ${key}
          orders: {type: FileInputDelimited, path: orders.csv, schema: %s}
          ranks: {type: JdbcInput, connection: %s, table: c, splits: 2, schema: {customer: string, rank: int}}
          once: {type: UniqRow, from: orders, keys: [note]}
          gate:
            type: Map
            from: once
            lookups: {ranks: {keys: {customer: row.customer}}}
            outputs:
              main:
                columns:
                  id: {type: long, value: 'Gate.pass(row.id, context.marker)'}
                  rank: ranks.rank
                  salted: {type: int, value: (context.key + row.note).hashCode()}
          sorted: {type: SortRow, from: gate, by: [rank]}
          out: {type: FileOutputDelimited, from: sorted, path: out/sorted.csv}
          again: {type: HdfsInput, after: out, path: '%5$s', header: true, schema: %3$s}
          slow:
            type: Map
            from: again
            outputs: {main: {columns: {id: {type: long, value: 'Gate.pass(row.id, context.marker + "-slow")'}, note: row.note}}}
          load: {type: JdbcTableOutput, from: slow, connection: %4$s, table: loaded, actionOnTable: create}
        """;

  @TempDir private static Path home;
  private static Servers servers;
  private static final List<Process> WORKERS = new ArrayList<>();
  private static String master;

  @BeforeAll
  static void start() throws Exception {
    Files.createFile(home.resolve("RELEASE"));
    Path jars = Files.createDirectory(home.resolve("jars"));
    for (Path entry : Servers.classPath()) {
      String name = entry.getFileName().toString();
      if (name.endsWith(".jar")
          && !name.matches("(io\\.millrace|postgresql|hadoop-client-minicluster).*")
          && !Files.exists(jars.resolve(name))) {
        Files.createSymbolicLink(jars.resolve(name), entry);
      }
    }
    servers = new Servers(home, true);
    int port = Sparks.freePort();
    master = "spark://127.0.0.1:" + port;
    Process first =
        servers.start(
            "master",
            home,
            jars + "/*",
            "-Dspark.master.rest.enabled=false",
            "org.apache.spark.deploy.master.Master",
            "--host",
            "127.0.0.1",
            "--port",
            "" + port,
            "--webui-port",
            "0");
    servers.await("master", first, () -> Servers.listens(port));
    // Spark starts no second attempt on the host of the first.
    for (String host : List.of("127.0.0.1", "localhost")) {
      String worker =
          "org.apache.spark.deploy.worker.Worker --host %s --webui-port 0 --cores 1 --memory 600m %s";
      WORKERS.add(
          servers.start(host, home, jars + "/*", worker.formatted(host, master).split(" ")));
    }
  }

  @AfterAll
  static void stop() {
    servers.close();
  }

  @Test
  void aKilledExecutorAndASpeculativeTaskChangeNoRowAndNoCountAndNoSecretIsLogged(
      @TempDir Path folder) throws Exception {
    Workspace workspace =
        new Workspace(folder).env("SPARK_HOME", home.toString()).env("KEY", SECRET);
    TestDatabase shop =
        PostgresServer.newDatabase()
            .execute(
                "CREATE TABLE c AS SELECT concat('c', g) AS customer, g AS rank FROM generate_series(0, 4000) g");
    Path events = Files.createDirectory(home.resolve("events"));
    String onHdfs = Hdfs.shared().newFolder() + "/orders.csv";
    Hdfs.shared().write(onHdfs, Sparks.orders(50_000));
    workspace.write("millrace.yaml", "format: 1\n");
    workspace.write("orders.csv", Sparks.orders(50_000));
    workspace.write("routines/Gate.java", GATE);
    workspace.write(
        "killed.job.yaml",
        KILLED.formatted(master, events, Sparks.ORDERS, shop.connection(), onHdfs));
    Path marker = workspace.write(".marker", "the local run passes");
    Path slow = workspace.write(".marker-slow", "the local run passes");
    AtomicBoolean killed = new AtomicBoolean();

    Result result =
        Engines.agree(
            workspace,
            options -> {
              if (List.of(options).contains("--engine=spark")) {
                slow.toFile().delete();
                marker.toFile().delete();
                CompletableFuture.runAsync(() -> killed.set(killExecutorNamedIn(marker)));
              }
              Result run = workspace.runFile("killed", options);
              workspace.write("table.txt", shop.tables() + "" + shop.rows("SELECT * FROM loaded"));
              shop.execute("DROP TABLE loaded");
              return run;
            });

    result
        .exits(3)
        .says(
            "gate: 3 tasks on Spark at " + master + ", with ranks shuffled",
            "again: 3 tasks",
            "load: 3 tasks");
    assertThat(result.err()).doesNotContain("the driver wrote the rows itself");
    assertThat(slow).content().containsOnlyDigits();
    assertThat(killed).isTrue();
    // Another Spark in this process ends that application, and with it the event log.
    workspace
        .run(
            "components:\n  one: {type: FileInputDelimited, path: .marker, header: false, schema: {pid: long}}\n  log: {type: LogRow, from: one}\n",
            "--engine=spark")
        .succeeds();
    String logged = textUnder(events);
    assertThat(logged.contains("SparkListenerExecutorRemoved")).isTrue();
    assertThat(logged.contains("\"Speculative\":true")).isTrue();
    assertThat(
            (logged
                    + textUnder(home.resolve("work"))
                    + servers.log("localhost")
                    + servers.log("master"))
                .contains(SECRET))
        .isFalse();
  }

  private static boolean killExecutorNamedIn(Path marker) {
    try {
      servers.await("localhost", WORKERS.get(1), () -> Files.exists(marker));
      long pid = Long.parseLong(Files.readString(marker));
      return WORKERS.stream()
          .flatMap(Process::descendants)
          .filter(executor -> executor.pid() == pid)
          .anyMatch(ProcessHandle::destroyForcibly);
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  private static String textUnder(Path folder) throws IOException {
    StringBuilder text = new StringBuilder();
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        text.append(Files.readString(file, StandardCharsets.ISO_8859_1));
      }
    }
    return text.toString();
  }

  @Test
  void sparkSubmitTakesTheExportedJar(@TempDir Path folder) throws Exception {
    Workspace workspace = new Workspace(folder);
    workspace.write("orders.csv", Sparks.orders(20_000));
    workspace.write(
        "days.job.yaml",
        """
        job: days
        components:
          spark: {type: SparkConnection, connection: {sharedFiles: true}}
          orders: {type: FileInputDelimited, path: orders.csv, schema: %s}
          big: {type: FilterRow, from: orders, condition: row.id > 10}
          days: {type: AggregateRow, from: big, groupBy: [placed], aggregates: {total: sum(amount)}}
          out: {type: FileOutputDelimited, from: days, path: days.csv}
        """
            .formatted(Sparks.ORDERS));
    workspace.runFile("days").exits(3);
    String expected = workspace.read("days.csv");
    Files.delete(workspace.path("days.csv"));
    workspace.millrace("build", "days", "--engine", "spark").succeeds();

    Process submit =
        servers.start(
            "submit",
            folder,
            home.resolve("jars") + "/*",
            "org.apache.spark.deploy.SparkSubmit",
            "--master",
            master,
            "--total-executor-cores",
            "1",
            "--executor-memory",
            "600m",
            "--conf",
            "spark.executor.extraJavaOptions=-XX:TieredStopAtLevel=1",
            "dist/days.jar",
            "--threads",
            "1");
    servers.await("submit", WORKERS.get(1), () -> !submit.isAlive());

    assertThat(servers.log("submit")).contains("tasks on Spark at " + master);
    assertThat(submit.exitValue()).isEqualTo(3);
    assertThat(workspace.read("days.csv")).isEqualTo(expected);
    assertThat(Files.size(workspace.path("dist/days.jar"))).isLessThan(5_000_000);
  }
}
