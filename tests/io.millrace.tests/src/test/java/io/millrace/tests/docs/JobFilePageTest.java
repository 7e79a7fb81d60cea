package io.millrace.tests.docs;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.testkit.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JobFilePageTest {
  @TempDir Path folder;

  private static List<String> examples() throws IOException {
    return Pattern.compile("(?s)```yaml\n(.*?)```")
        .matcher(Files.readString(Installed.ROOT.resolve("docs/job-file.md")))
        .results()
        .map(block -> block.group(1))
        .toList();
  }

  @Test
  void theExamplesDoWhatThePageSays() throws IOException {
    Workspace workspace = new Workspace(folder);
    workspace.write("orders.csv", "order_id,Order Date,quantity,unit_price\n1,31/01/2026,3,1.50\n");
    workspace.write("sales/north.csv", "amount\n1.00\n2.00\n");
    workspace.write("sales/south.csv", "amount\n3.00\n");
    List<String> examples = examples();

    assertThat(examples).hasSize(3);
    workspace.run(examples.get(0)).succeeds().says("loaded 1 rows");
    assertThat(workspace.run(examples.get(1)).succeeds().err())
        .containsSubsequence("north had 2 rows", "south had 1 rows", "all regions are done");
    workspace
        .run(examples.get(2), "--context", "prod", "--set", "day=2026-03-01")
        .succeeds()
        .says("/srv/data/in on 2026-03-01");
  }
}
