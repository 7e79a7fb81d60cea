package io.millrace.components.hdfs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.testkit.Result;
import io.millrace.testkit.hadoop.Hdfs;
import java.io.IOException;
import java.lang.reflect.Field;
import java.util.List;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.AclEntry;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.metrics2.lib.MutableCounterLong;
import org.junit.jupiter.api.Test;

/** Where Hadoop's file system differs from what a local one leads a program to expect. */
class HdfsSpecificationTest extends OnHdfs {
  private void put() {
    tryToPut().succeeds();
  }

  private Result tryToPut() {
    workspace.write("a.txt", "new");
    return workspace.run(
        """
            components:
              put:
                type: HdfsPut
                source: a.txt
                outputDirectory: ${env:F}
                appendMode: true
                duplicateFileOpType: replace
            """);
  }

  @Test
  void theProxyUserOwnsWhatIsWritten() throws IOException {
    workspace.env("HADOOP_PROXY_USER", "eve");
    tryToPut().exits(1).says("does not let this user act as HADOOP_PROXY_USER");

    workspace.env("HADOOP_USER_NAME", Hdfs.PROXY);
    put();

    assertThat(HDFS.files().getFileStatus(new Path(folder + "/a.txt")).getOwner()).isEqualTo("eve");
  }

  /** The published metrics lag by seconds. */
  private static long syncs() throws ReflectiveOperationException {
    Object metrics = HDFS.servers().getDataNodes().get(0).getMetrics();
    Field counter = metrics.getClass().getDeclaredField("fsyncCount");
    counter.setAccessible(true);
    return ((MutableCounterLong) counter.get(metrics)).value();
  }

  @Test
  void aCommittedFileIsOnTheDataNodesDisk() throws Exception {
    long before = syncs();

    put();

    assertThat(syncs()).isGreaterThan(before);
    assertThat(HDFS.files().getFileStatus(new Path(folder + "/a.txt")).getPermission())
        .hasToString("rw-r--r--");
  }

  @Test
  void aFileIsReplacedWhereARenameCannotOverwrite() throws IOException {
    HDFS.write(folder + "/a.txt", "old");
    workspace.write("a.txt", "new");

    workspace
        .env("MOUNTED", HDFS.files().makeQualified(new Path(folder)).toString())
        .run(
            """
            components:
              put:
                type: HdfsPut
                cluster: {properties: {fs.viewfs.mounttable.all.link./data: '${env:MOUNTED}'}}
                source: a.txt
                outputDirectory: viewfs://all/data
                appendMode: true
                duplicateFileOpType: replace
            """)
        .succeeds();

    assertThat(HDFS.read(folder + "/a.txt")).isEqualTo("new");
    assertThat(HDFS.files().listStatus(new Path(folder))).hasSize(1);
  }

  @Test
  void aReplacedFileGainsNoReaderFromTheDefaultAcl() throws IOException {
    Path file = new Path(folder + "/a.txt");
    HDFS.write(file.toString(), "old");
    HDFS.files().setPermission(file, new FsPermission("660"));
    HDFS.files()
        .modifyAclEntries(new Path(folder), AclEntry.parseAclSpec("default:user:guest:rwx", true));

    put();
    assertThat(HDFS.files().getAclStatus(file).getEntries()).isEmpty();
    assertThat(HDFS.files().getFileStatus(file).getPermission().getOtherAction().SYMBOL)
        .isEqualTo("---");

    HDFS.files().modifyAclEntries(file, AclEntry.parseAclSpec("user:audit:r--", true));
    List<AclEntry> own = HDFS.files().getAclStatus(file).getEntries();
    put();
    assertThat(HDFS.files().getAclStatus(file).getEntries()).isEqualTo(own);
    assertThat(HDFS.read(file.toString())).isEqualTo("new");
  }

  @Test
  void anOpenFileIsReadPastItsListedLength() throws IOException {
    HDFS.write(folder + "/part-0", "");
    HDFS.write(folder + "/part-1", "1\n");
    Path growing = new Path(folder + "/part-2");
    String job =
        """
        components:
          read: {type: SqoopInput, path: '${env:F}', schema: {id: int}}
          show: {type: LogRow, from: read, format: csv}
        """;
    try (FSDataOutputStream out = HDFS.files().create(growing)) {
      out.write("2\n".getBytes(UTF_8));
      out.hflush();
      out.write("3\n".getBytes(UTF_8));
      out.hflush();
      assertThat(HDFS.files().getFileStatus(growing).getLen()).isEqualTo(2);

      assertThat(workspace.run(job).succeeds().out()).isEqualTo("id\n1\n2\n3\n");
      out.write("4".getBytes(UTF_8));
      out.hflush();
      workspace.run(job).exits(1).says("part-2", "another program is still writing it");
    }
    assertThat(workspace.run(job).succeeds().out()).endsWith("3\n4\n");
  }

  @Test
  void bracesMayHoldSlashes() throws IOException {
    for (String name : List.of("2025/11/a", "2025/12/b", "2026/01/c", "2026/01/d/e", "2026/12/f")) {
      HDFS.write(folder + "/" + name + ".csv", "1");
    }
    String job =
        """
        components:
          list: {type: HdfsList, path: '${env:F}/{2025/12,2026/01}/**.csv'}
          show: {type: LogRow, from: list, format: json}
        """;

    assertThat(workspace.run(job).succeeds().printedRows())
        .extracting(row -> String.valueOf(row.get("name")))
        .containsExactly("b.csv", "c.csv", "e.csv");
  }
}
