package io.millrace.components.hdfs;

import io.millrace.testkit.Workspace;
import io.millrace.testkit.hadoop.Hdfs;
import java.io.IOException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A test with a workspace whose cluster is a real HDFS, and an empty folder there. */
public abstract class OnHdfs {
  protected static final Hdfs HDFS = Hdfs.shared();

  protected Workspace workspace;
  protected String folder;

  @BeforeEach
  final void openWorkspace(@TempDir java.nio.file.Path directory) throws IOException {
    folder = HDFS.newFolder();
    workspace =
        new Workspace(directory)
            .env("HADOOP_CONF_DIR", HDFS.configDirectory().toString())
            .env("HADOOP_USER_NAME", "etl")
            .env("HOME", directory.toString())
            .env("F", folder);
  }
}
