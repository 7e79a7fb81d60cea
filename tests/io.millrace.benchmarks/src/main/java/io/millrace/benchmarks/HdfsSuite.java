package io.millrace.benchmarks;

import io.millrace.testkit.Workspace;
import io.millrace.testkit.hadoop.Hdfs;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.fs.FsShell;

/** Five million orders to and from an HDFS that runs in this JVM. */
final class HdfsSuite implements Suite {
  private static final String TARGET = "/user/orders";

  private final Hdfs hdfs = Hdfs.shared();
  private final org.apache.hadoop.fs.Path target = new org.apache.hadoop.fs.Path(TARGET);

  @Override
  public void run(Bench bench) throws Exception {
    Path file = Orders.csv(bench, 5_000_000);
    String uri = hdfs.uri() + TARGET;
    Contender copy =
        storing(
            file,
            bench.program(
                "hadoop fs -put",
                Workspace.java(),
                "-cp",
                hdfs.configDirectory() + File.pathSeparator + Bench.classPath(),
                FsShell.class.getName(),
                "-put",
                file.toString(),
                uri));
    // Whoever went first would otherwise pay for compiling the server's code.
    copy.seconds();
    if (bench.wants("put")) {
      race(
          bench,
          "put",
          storing(file, job(bench, "put: {type: HdfsPut, source: '" + file + "', %s}")),
          copy);
    }
    if (bench.wants("rows")) {
      String components =
          "read: {type: FileInputDelimited, path: '"
              + file
              + "', schema: "
              + Orders.SCHEMA
              + "}\n"
              + "  write: {type: HdfsOutput, from: read, header: true, lineSeparator: \\n, %s}";
      race(bench, "rows", storing(file, job(bench, components)), copy);
    }
    if (bench.wants("sqoop")) {
      sqoop(bench, uri);
    }
  }

  /** The untimed run compiles the job. */
  private static void race(Bench bench, String workload, Contender ours, Contender peer)
      throws Exception {
    ours.seconds();
    bench.compare(workload, ours, peer);
  }

  private Contender job(Bench bench, String components) throws Exception {
    String destination =
        "outputDirectory: %s, cluster: {configDirectory: '%s'}"
            .formatted(TARGET, hdfs.configDirectory());
    return bench.millrace("components:\n  " + components.replace("%s", destination) + "\n", "");
  }

  private Contender storing(Path file, Contender contender) {
    return contender
        .before(() -> hdfs.files().delete(target, true))
        .check(
            () ->
                require(
                    "bytes", hdfs.files().getContentSummary(target).getLength(), Files.size(file)));
  }

  /**
   * The peers are the vendor's client on a local file, which is the least that the database takes.
   */
  private void sqoop(Bench bench, String uri) throws Exception {
    Path file = Orders.csv(bench, 1_600_000);
    OrdersDatabase orders = OrdersDatabase.postgres();
    Contender load = orders.client(bench, orders.loadStatement("orders", file));
    orders.recreate("");
    load.seconds();
    String flags =
        " -Ddfs.replication=1 --connect %s --username %s --table orders --escaped-by \\ "
            .formatted(orders.database().url(), orders.database().user());
    bench.compare(
        "sqoop import",
        bench
            .command(("sqoop import" + flags + "--target-dir " + uri).split(" "))
            .before(() -> hdfs.files().delete(target, true)),
        orders.client(bench, "\\copy orders TO '" + bench.path("unloaded.csv") + "' (FORMAT csv)"));
    bench.compare(
        "sqoop export",
        bench
            .command(("sqoop export" + flags + "--export-dir " + uri).split(" "))
            .before(() -> orders.recreate(""))
            .check(() -> orders.requireRowsOf(Orders.table(file))),
        load.before(() -> orders.recreate("")));
  }

  private static void require(String what, long found, long expected) {
    if (found != expected) {
      throw new IllegalStateException("HDFS holds " + found + " " + what + ", not " + expected);
    }
  }
}
