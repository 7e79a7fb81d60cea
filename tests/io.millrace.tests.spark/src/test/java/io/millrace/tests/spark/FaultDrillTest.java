package io.millrace.tests.spark;

import io.millrace.support.spark.SparkLease;
import io.millrace.testkit.faults.Fault;
import io.millrace.testkit.faults.FaultDrill;
import io.millrace.testkit.faults.Place;
import io.millrace.testkit.faults.ServedDatabase;
import io.millrace.testkit.faults.Target;
import io.millrace.testkit.hadoop.Hdfs;
import java.io.IOException;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.protocol.HdfsConstants;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

@EnabledIfSystemProperty(
    named = "drill.rounds",
    matches = ".+",
    disabledReason = "a round on Spark takes too long for every build")
class FaultDrillTest extends FaultDrill {
  private static final AtomicInteger PLACES = new AtomicInteger();
  private static final Set<Fault> ALL = EnumSet.allOf(Fault.class);

  @Override
  protected List<Target> targets() {
    return List.of(
        table("spark drop", "", "dropIfExistsAndCreate"),
        table("spark append", "", "createIfNotExists"),
        table("spark truncate", "USING PARQUET", "truncate"),
        table("spark partitions", "USING PARQUET PARTITIONED BY (generation)", "truncate"),
        staged("tasks postgres", ServedDatabase::postgres, "actionOnTable: truncate"),
        staged("tasks mariadb", ServedDatabase::mariaDb, "actionOnData: upsert"),
        Target.inTasks(
            "tasks hdfs",
            project -> new WithSpark(new OnHdfs()),
            ALL,
            "type: HdfsOutput, outputDirectory: '<PLACE>', fileName: t.csv, appendMode: true, duplicateFileOpType: replace",
            "type: HdfsInput, path: '<PLACE>', schema: <SCHEMA>"));
  }

  /** SparkInput settles a commit before it reads; {@link CommitsTest} looks before that. */
  private static Target table(String name, String storage, String action) {
    return Target.of(
        name,
        project -> new WithSpark(new NewTable(storage)),
        Set.of(Fault.KILL, Fault.CUT, Fault.RESTART),
        "type: SparkOutput, <PLACE>, actionOnTable: " + action,
        "type: SparkInput, <PLACE>, schema: <SCHEMA>");
  }

  private static Target staged(String name, Target.Opener server, String action) {
    return Target.inTasks(
        name,
        project -> new WithSpark(server.open(project)),
        ALL,
        "type: JdbcTableOutput, connection: <PLACE>, table: t, writers: 2, " + action,
        "type: JdbcInput, connection: <PLACE>, table: t");
  }

  /** A place whose runs start a Spark. */
  private record WithSpark(Place place) implements Place {
    @Override
    public String address() {
      return place.address();
    }

    @Override
    public List<String> leftovers() throws Exception {
      return place.leftovers();
    }

    /**
     * Spark clears up as it starts, which in this process it did long ago, so the last killed run's
     * folder and its mark remain.
     */
    @Override
    public List<String> leftoversAmong(List<String> temporary) {
      boolean oneRuns =
          temporary.size() == 2
              && temporary.stream().allMatch(name -> name.startsWith(".millrace-"));
      return oneRuns ? List.of() : temporary;
    }

    @Override
    public int port() {
      return place.port();
    }

    @Override
    public long bytesCloseToTheCommit(long bytesOfARun) {
      return place.bytesCloseToTheCommit(bytesOfARun);
    }

    @Override
    public List<String> javaOptions() {
      return List.of("@" + Sparks.ROOT.resolve("releng/libraries/spark/jvm.options"));
    }

    @Override
    public void fillDisk() throws Exception {
      place.fillDisk();
    }

    @Override
    public void freeDisk() throws Exception {
      place.freeDisk();
    }

    @Override
    public void restart(Random random) throws Exception {
      place.restart(random);
    }
  }

  /** The relay stands before the metastore. */
  private static final class NewTable implements Place {
    private final Metastore metastore;
    private final String table = "drill" + PLACES.incrementAndGet();

    /** With no storage, the job creates it. */
    NewTable(String storage) throws Exception {
      metastore = Metastore.shared();
      if (!storage.isEmpty()) {
        try (SparkLease lease = Sparks.lease("thrift://127.0.0.1:" + port())) {
          lease
              .newSession(metastore.warehouse())
              .sql(
                  "CREATE TABLE "
                      + table
                      + " (_id STRING, text STRING, generation INT) "
                      + storage);
        }
      }
    }

    @Override
    public String address() {
      return "connection: {metastore: 'thrift://127.0.0.1:${port}'}, table: " + table;
    }

    @Override
    public List<String> leftovers() throws Exception {
      java.nio.file.Path warehouse = metastore.warehouse();
      return Stream.of(
              metastore.tables(),
              List.of(warehouse.toFile().list()),
              List.of(warehouse.resolve(table).toFile().list()))
          .flatMap(List::stream)
          .filter(name -> name.matches(table + "_.*|_temporary|.*-staging.*"))
          .toList();
    }

    @Override
    public int port() {
      return metastore.port();
    }

    @Override
    public long bytesCloseToTheCommit(long bytesOfARun) {
      return bytesOfARun * 2 / 3;
    }

    @Override
    public void restart(Random random) throws Exception {
      metastore.restart(Duration.ofSeconds(10));
    }
  }

  /** The relay stands before the NameNode. */
  private static final class OnHdfs implements Place {
    private final Hdfs hdfs = Hdfs.shared();
    private final String folder = "/drill" + PLACES.incrementAndGet();

    @Override
    public String address() {
      return "hdfs://localhost:${port}" + folder;
    }

    @Override
    public List<String> leftovers() throws IOException {
      return hdfs.names(folder).stream().filter(name -> !name.equals("t.csv")).toList();
    }

    @Override
    public int port() {
      return hdfs.servers().getNameNodePort();
    }

    @Override
    public void fillDisk() throws IOException {
      hdfs.files().setQuota(new Path(folder), 1, 1);
    }

    @Override
    public void freeDisk() throws IOException {
      hdfs.files().setQuota(new Path(folder), HdfsConstants.QUOTA_RESET, HdfsConstants.QUOTA_RESET);
    }

    @Override
    public void restart(Random random) throws Exception {
      hdfs.servers().restartNameNode(true);
      hdfs.servers().waitFirstBRCompleted(0, 60_000);
    }
  }
}
