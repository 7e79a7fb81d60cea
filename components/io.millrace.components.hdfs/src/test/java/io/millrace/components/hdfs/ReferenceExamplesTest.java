package io.millrace.components.hdfs;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.testkit.Result;
import io.millrace.testkit.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReferenceExamplesTest {
  private static final Path EXAMPLES = Path.of("../../docs/components/examples");

  @ParameterizedTest
  @ValueSource(
      strings = {
        "HdfsDelete",
        "HdfsExists",
        "HdfsGet",
        "HdfsInput",
        "HdfsList",
        "HdfsOutput",
        "HdfsPut",
        "SqoopInput",
        "SqoopOutput"
      })
  void runs(String type, @TempDir Path folder) throws IOException {
    Workspace workspace = new Workspace(folder);
    workspace.write("data/sales.csv", Files.readString(EXAMPLES.resolve("data/sales.csv")));

    Result result =
        workspace.run(Files.readString(EXAMPLES.resolve(type + ".job.yaml"))).succeeds();

    if (type.endsWith("Input")) {
      assertThat(result.out()).contains("1,north,120.50");
    }
  }
}
