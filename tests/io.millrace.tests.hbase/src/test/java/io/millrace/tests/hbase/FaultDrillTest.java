package io.millrace.tests.hbase;

import io.millrace.testkit.faults.Fault;
import io.millrace.testkit.faults.FaultDrill;
import io.millrace.testkit.faults.Place;
import io.millrace.testkit.faults.Target;
import io.millrace.testkit.hadoop.Hdfs;
import io.millrace.testkit.hbase.HBase;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;

class FaultDrillTest extends FaultDrill {
  private static final String CREATE = "actionOnTable: createIfNotExists";
  private static final String DROP = "actionOnTable: dropIfExistsAndCreate";
  private static final String OJAI = "url: 'ojai:hbase:', <PLACE>, ";

  @Override
  protected List<Target> targets() {
    return List.of(
        cells("hbase puts", CREATE),
        cells("hbase drop", DROP),
        cells("hbase bulk", CREATE + ", bulkLoad: true, splitKeys: [k3, k6]"),
        target(
            "hbase ojai",
            "type: OjaiOutput, " + OJAI + CREATE + ", actionOnData: insertOrReplace",
            "type: OjaiInput, " + OJAI + "schema: <SCHEMA>"),
        target(
            "hbase ojai replace",
            "type: OjaiOutput, " + OJAI + CREATE + ", actionOnData: replace",
            "type: OjaiInput, " + OJAI + "schema: <SCHEMA>"));
  }

  @Override
  protected String alwaysDrilled() {
    return "bulk KILL";
  }

  private static Target cells(String name, String settings) {
    return target(
        name,
        "type: HBaseOutput, <PLACE>, " + settings,
        "type: HBaseInput, <PLACE>, schema: <SCHEMA>");
  }

  private static Target target(String name, String sink, String source) {
    return Target.of(
            name, project -> new NewTable(), Set.of(Fault.KILL, Fault.RESTART), sink, source)
        .promising(Target.Promise.NEW_AFTER_A_RERUN);
  }

  /** A client learns the region servers' addresses from the cluster, so no relay can reach them. */
  private static final class NewTable implements Place {
    private static final AtomicInteger TABLES = new AtomicInteger();

    private final HBase hbase = HBase.shared();
    private final String table = "drill" + TABLES.incrementAndGet();

    @Override
    public String address() {
      return "cluster: {configDirectory: " + hbase.configDirectory() + "}, table: " + table;
    }

    @Override
    public List<String> leftovers() throws IOException {
      Hdfs hdfs = Hdfs.shared();
      String staging = hdfs.files().getHomeDirectory() + "/.millrace-hbase";
      return hdfs.exists(staging) ? hdfs.names(staging) : List.of();
    }

    /** HBase's client makes one empty folder for each user, which all runs share. */
    @Override
    public List<String> leftoversAmong(List<String> temporary) {
      String shared = "hbase-" + System.getProperty("user.name");
      return temporary.stream().filter(name -> !name.equals(shared)).toList();
    }

    @Override
    public List<String> javaOptions() {
      return List.of("@" + Path.of("../io.millrace.testkit.hbase/jvm.options").toAbsolutePath());
    }

    @Override
    public void restart(Random random) throws IOException, InterruptedException {
      hbase.crashAndRestart();
    }
  }
}
