package io.millrace.components.hdfs;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.testkit.Result;
import io.millrace.testkit.Workspace;
import java.nio.file.Path;
import java.util.Base64;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What Millrace 0.1.0 stored, byte for byte. Every later release must open it. */
class ReleasedFormatsTest {
  @TempDir Path folder;

  @Test
  void anEncryptedFileIsRead() {
    Workspace workspace =
        new Workspace(folder).env("DEK", "ab".repeat(32)).env("IV", "cd".repeat(16));
    Path file =
        workspace.write(
            "a.csv.gz",
            Base64.getDecoder()
                .decode(
                    "TUlMTEVOQwEoAWamENGmqDczbSzjBawOTMM5MmzKqqcGsHjDDPUO8uMkncKD8fbp"
                        + "zsmStvszzi2yBnJjGaxTagFmIl9Y7NgUCpfwD2xM+u+fwkuZ7KRhwos2rQ=="));

    Result result =
        workspace.run(
            """
            components:
              read: {type: HdfsInput, path: "%s", schema: {id: int, name: string},
                encryption: AES-256-GCM, dek: "${env:DEK}", iv: "${env:IV}"}
              show: {type: LogRow, from: read, format: csv, header: false}
            """
                .formatted(file.toUri()));

    assertThat(result.succeeds().out()).isEqualTo("1,Ada\n");
  }

  @Test
  void aSavedSqoopJobKeepsItsLastValue() {
    Workspace workspace = new Workspace(folder).env("SQOOP_JOBS", folder.toString());
    workspace.write(
        "daily.json",
        """
        {
          "format" : 1,
          "arguments" : [ "import", "--connect=jdbc:postgresql://db/shop", "--table=orders", "--incremental=append", "--check-column=id", "--last-value=7", "--num-mappers=2" ]
        }
        """);

    assertThat(workspace.millrace("sqoop", "job", "--show", "daily").succeeds().out())
        .contains("incremental.last.value = 7", "orders");
  }
}
