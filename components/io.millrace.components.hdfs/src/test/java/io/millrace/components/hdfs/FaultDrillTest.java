package io.millrace.components.hdfs;

import io.millrace.testkit.faults.Fault;
import io.millrace.testkit.faults.FaultDrill;
import io.millrace.testkit.faults.Folder;
import io.millrace.testkit.faults.Target;
import io.millrace.testkit.hadoop.Hdfs;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.hdfs.protocol.HdfsConstants;

class FaultDrillTest extends FaultDrill {
  private static final Set<Fault> ALL = EnumSet.allOf(Fault.class);
  private static final String REPLACE = "outputDirectory: t, duplicateFileOpType: replace";
  private static final String PUT =
      "type: HdfsPut, cluster: <PLACE>, source: in/t.csv, appendMode: true, " + REPLACE;
  private static final String READ = "type: HdfsInput, cluster: <PLACE>, path: t, schema: <SCHEMA>";

  @Override
  protected List<Target> targets() {
    return List.of(
        output("hdfs output"),
        Target.copying("hdfs put", Home::new, ALL, "", PUT, "rows: {header: true, " + READ + "}"),
        Target.copying(
            "hdfs get",
            Home::new,
            Set.of(Fault.KILL, Fault.CUT),
            "put: {" + PUT + "}",
            "type: HdfsGet, cluster: <PLACE>, source: t/t.csv, outputDirectory: out, duplicateFileOpType: replace",
            "rows: {type: FileInputDelimited, path: out/t.csv, schema: <SCHEMA>}"),
        Target.of(
            "hdfs parquet",
            Home::new,
            ALL,
            "type: FileOutputParquet, path: 'hdfs://localhost:${port}/user/parquet/t.parquet'",
            "type: FileInputParquet, path: 'hdfs://localhost:${port}/user/parquet/t.parquet'"),
        parts("hdfs sqoop replace", "replace, parts: 3")
            .promising(Target.Promise.SETTLED_BY_THE_NEXT_RUN),
        parts("hdfs sqoop append", "append"),
        overTheWeb(output("webhdfs output"), Target.Promise.NEW_AFTER_A_RERUN),
        overTheWeb(
            parts("webhdfs sqoop replace", "replace, parts: 3"),
            Target.Promise.SETTLED_BY_THE_NEXT_RUN));
  }

  @Override
  protected String alwaysDrilled() {
    return "^hdfs (sqoop replace CUT|output FULL)";
  }

  private static Target output(String name) {
    return Target.of(
        name,
        Home::new,
        ALL,
        "type: HdfsOutput, cluster: <PLACE>, fileName: t.csv, appendMode: true, " + REPLACE,
        READ);
  }

  private static Target overTheWeb(Target target, Target.Promise promise) {
    return new Target(
        target.name(),
        project -> new Home(project, "webhdfs"),
        Set.of(Fault.KILL, Fault.CUT),
        promise,
        target.rows(),
        "",
        target.write(),
        target.read(),
        false);
  }

  private static Target parts(String name, String ifExists) {
    return Target.of(
        name,
        Home::new,
        ALL,
        "type: SqoopOutput, cluster: <PLACE>, directory: t, ifExists: " + ifExists,
        "type: SqoopInput, cluster: <PLACE>, path: t, schema: <SCHEMA>");
  }

  /** A new user's home folder. The relay stands before the NameNode. */
  private static final class Home extends Folder {
    private static final AtomicInteger USERS = new AtomicInteger();

    private final Hdfs hdfs = Hdfs.shared();
    private final String user = "drill" + USERS.incrementAndGet();
    private final List<org.apache.hadoop.fs.Path> folders =
        List.of(
            new org.apache.hadoop.fs.Path("/user/" + user),
            new org.apache.hadoop.fs.Path("/user/parquet"));

    private final String scheme;

    Home(Path project) throws IOException {
      this(project, "hdfs");
    }

    Home(Path project, String scheme) throws IOException {
      super(project, "");
      this.scheme = scheme;
      for (var folder : folders) {
        hdfs.files().mkdirs(folder);
        hdfs.files().setOwner(folder, user, null);
      }
    }

    @Override
    public String address() {
      return "{configDirectory: %s, fileSystem: '%s://localhost:${port}', user: %s}"
          .formatted(hdfs.configDirectory(), scheme, user);
    }

    @Override
    public List<String> leftovers() throws IOException {
      List<String> found = new ArrayList<>(super.leftovers());
      for (var folder : folders) {
        for (FileStatus entry : hdfs.files().listStatus(folder)) {
          found.add(entry.getPath().getName());
          if (entry.isDirectory()) {
            found.addAll(hdfs.names(entry.getPath().toString()));
          }
        }
      }
      found.removeIf(name -> name.matches("t(\\..*)?|part-m-\\d+|_SUCCESS"));
      return found;
    }

    @Override
    public int port() {
      return URI.create(scheme.equals("hdfs") ? hdfs.uri() : hdfs.webUri()).getPort();
    }

    @Override
    public void fillDisk() throws IOException {
      setQuotas(1);
    }

    @Override
    public void freeDisk() throws IOException {
      setQuotas(HdfsConstants.QUOTA_RESET);
    }

    private void setQuotas(long limit) throws IOException {
      for (var folder : folders) {
        hdfs.files().setQuota(folder, limit, limit);
      }
    }

    @Override
    public void restart(Random random) throws Exception {
      MiniDFSCluster servers = hdfs.servers();
      if (random.nextInt(3) == 0) {
        servers.restartDataNode(0, true);
        servers.waitActive();
      } else {
        servers.restartNameNode(true);
      }
      servers.waitFirstBRCompleted(0, 60_000);
    }
  }
}
