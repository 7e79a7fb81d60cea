package io.millrace.tests.docs;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.testkit.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ControlPagesTest {
  private static final Pattern EXAMPLE =
      Pattern.compile("(?s)```yaml\n(.*?)```\n(?:\nIt prints:\n\n```\n(.*?)```)?");

  @ParameterizedTest
  @ValueSource(strings = {"expressions.md", "java.md", "control.md", "logs.md"})
  void theExamplesPrintWhatThePageSays(String page, @TempDir Path folder) throws IOException {
    Workspace workspace = new Workspace(folder);
    workspace.write("sales/north.csv", "amount\n1.00\n2.00\n");
    workspace.write("sales/south.csv", "amount\n3.00\n");
    workspace.write(
        "load-region.job.yaml",
        "context: {region: all}\ncomponents:\n  say: {type: Warn, message: '${region}'}\n");
    List<MatchResult> examples =
        EXAMPLE
            .matcher(Files.readString(Installed.ROOT.resolve("docs").resolve(page)))
            .results()
            .toList();
    assertThat(examples).isNotEmpty();
    for (MatchResult example : examples) {
      assertThat(workspace.run(example.group(1)).succeeds().out())
          .isEqualTo(Objects.toString(example.group(2), ""));
    }
  }
}
