package io.millrace.components.hdfs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** After each fault nothing stands under a final name, and the same job then succeeds. */
class HdfsFaultsTest extends OnHdfs {
  private static final String ROWS = "1,some text to fill the first packets\r\n".repeat(60_000);

  private static final String JOB =
      """
      context: {input: in.csv, block: 134217728}
      components:
        rows: {type: FileInputDelimited, path: '${input}', header: false, schema: {id: int, name: string}}
        write:
          type: HdfsOutput
          from: rows
          cluster: {properties: {dfs.blocksize: '${block}'}}
          outputDirectory: ${env:F}
          fileName: a.csv
      """;

  @BeforeEach
  void saveJob() {
    workspace.write("in.csv", ROWS);
    workspace.write("load.job.yaml", JOB);
  }

  /** Returns once the DataNode is taking data, and the job waits for more. */
  private Process startHalfway() throws Exception {
    Process run = workspace.start(List.of(), "run", "load", "--set", "input=/dev/stdin");
    run.getOutputStream().write(ROWS.getBytes(UTF_8));
    run.getOutputStream().flush();
    while (stagedBytes() == 0) {
      assertThat(run.waitFor(50, TimeUnit.MILLISECONDS))
          .as(workspace.read("process.log"))
          .isFalse();
    }
    return run;
  }

  private long stagedBytes() throws IOException {
    for (String name : HDFS.names(folder)) {
      String file = folder + "/" + name + "/a.csv";
      if (HDFS.exists(file)) {
        return HDFS.files().getContentSummary(new Path(file)).getSpaceConsumed();
      }
    }
    return 0;
  }

  private void rerunSucceeds() throws IOException {
    assertThat(HDFS.exists(folder + "/a.csv")).isFalse();
    workspace.runFile("load").succeeds();
    assertThat(HDFS.names(folder)).containsExactly("a.csv");
    assertThat(HDFS.read(folder + "/a.csv").equals(ROWS)).isTrue();
  }

  @Test
  void aKill() throws Exception {
    startHalfway().destroyForcibly().waitFor();

    rerunSucceeds();
  }

  @Test
  void aStoppedDataNode() throws Exception {
    Process run = startHalfway();
    var stopped = HDFS.servers().stopDataNode(0);
    try {
      run.getOutputStream().close();
      assertThat(run.waitFor()).isEqualTo(1);
    } finally {
      run.destroyForcibly();
      HDFS.servers().restartDataNode(stopped, true);
      HDFS.servers().waitActive();
      HDFS.servers().triggerHeartbeats();
    }

    assertThat(workspace.read("process.log"))
        .contains("cannot write", "DataNode")
        .doesNotContain("\tat ");
    assertThat(HDFS.names(folder)).isEmpty();
    rerunSucceeds();
  }

  @Test
  void aQuotaThatRunsOutMidway() throws IOException {
    HDFS.files().setQuota(new Path(folder), Long.MAX_VALUE, 3 << 19);
    workspace.runFile("load", "--set", "block=1048576").exits(1).says("space quota is used up");
    HDFS.files().setQuota(new Path(folder), Long.MAX_VALUE, -1);

    rerunSucceeds();
  }

  @Test
  void aDiskWithNoRoomForABlock() throws IOException {
    workspace.runFile("load", "--set", "block=" + (1L << 47)).exits(1).says("no DataNode can take");

    rerunSucceeds();
  }

  @Test
  void aDirectoryThatIsAnothers() throws IOException {
    HDFS.files().setPermission(new Path(folder), new FsPermission("755"));

    workspace.runFile("load").exits(1).says("Permission denied", "etl");
  }

  /** What a kill between the two renames of a replacement leaves. */
  @Test
  void aReplacementThatWasCutShortIsFinishedOrProtected() throws IOException {
    String append =
        """
        components:
          rows: {type: FixedFlowInput, schema: {id: int}, rows: [[3]]}
          write: {type: SqoopOutput, from: rows, directory: '${env:F}/t', ifExists: append}
        """;
    String elsewhere = folder + "/.millrace-0-1-a.swap";
    HDFS.write(elsewhere + "/t/part-m-00000", "2\n");
    HDFS.write(elsewhere + "/.millrace-old/part-m-00000", "1\n");
    workspace.env("HADOOP_USER_NAME", System.getProperty("user.name"));

    workspace.run(append).exits(1).says("another run is replacing it");
    HDFS.files().setTimes(new Path(elsewhere), 1, 1);
    workspace.run(append).succeeds().says("finished the interrupted commit");

    assertThat(HDFS.names(folder)).containsExactly("t");
    assertThat(HDFS.read(folder + "/t/part-m-00000") + HDFS.read(folder + "/t/part-m-00001"))
        .isEqualTo("2\n3\n");
  }
}
