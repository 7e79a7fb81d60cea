package io.millrace.benchmarks;

import io.millrace.testkit.Workspace;
import io.millrace.testkit.hadoop.Hdfs;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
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
    Contender copy = storing(file, shell(bench, "-put", file.toString(), uri));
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
    if (bench.wants("get") || bench.wants("input")) {
      copy.seconds();
      fetch(bench, file, uri);
    }
    if (bench.wants("list") || bench.wants("delete")) {
      manage(bench, uri);
    }
    if (bench.wants("sqoop")) {
      sqoop(bench, uri);
    }
  }

  private Contender shell(Bench bench, String... arguments) {
    String classPath = hdfs.configDirectory() + File.pathSeparator + Bench.classPath();
    return bench.program(
        "hadoop fs " + arguments[0],
        Stream.concat(
                Stream.of(Workspace.java(), "-cp", classPath, FsShell.class.getName()),
                Stream.of(arguments))
            .toArray(String[]::new));
  }

  private void fetch(Bench bench, Path file, String uri) throws Exception {
    Work clear = bench.shell("rm -rf fetched && mkdir fetched");
    Work check = bench.shell("cmp fetched/orders '" + file + "'");
    Contender peer = shell(bench, "-get", uri, "fetched").before(clear).check(check);
    if (bench.wants("get")) {
      String get = "get: {type: HdfsGet, source: " + uri + ", outputDirectory: fetched}";
      race(bench, "get", job(bench, get).before(clear).check(check), peer);
    }
    if (bench.wants("input")) {
      String read =
          "read: {type: HdfsInput, path: %s, header: true, schema: %s}\n"
                  .formatted(uri, Orders.SCHEMA)
              + "  write: {type: FileOutputDelimited, from: read, path: fetched/orders}";
      race(bench, "input", job(bench, read).before(clear).check(check), peer);
    }
  }

  private void manage(Bench bench, String uri) throws Exception {
    long count = bench.rows(2000);
    Work fill =
        () -> {
          hdfs.files().delete(target, true);
          for (long file = 0; file < count; file++) {
            hdfs.files().createNewFile(target.suffix("/" + file + ".txt"));
          }
        };
    if (bench.wants("list")) {
      fill.run();
      String list =
          """
          files: {type: HdfsList, path: %1$s}
            show: {type: LogRow, from: files, format: csv}
            found: {type: HdfsExists, after: show, path: '%1$s/*.txt'}
            whole: {type: Assert, after: found, condition: globals.show.NB_LINE == %2$d && globals.found.NB_FILE == %2$d}"""
              .formatted(uri, count);
      race(bench, "list", job(bench, list), shell(bench, "-ls", uri));
    }
    if (bench.wants("delete")) {
      Work check = () -> require("files", hdfs.files().listStatus(target).length, 0);
      race(
          bench,
          "delete",
          job(bench, "tidy: {type: HdfsDelete, path: '" + uri + "/*.txt'}")
              .before(fill)
              .check(check),
          shell(bench, "-rm", uri + "/*.txt").before(fill).check(check));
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
