package io.millrace.tests.review;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.testkit.Result;
import io.millrace.testkit.Workspace;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DiffTest {
  @TempDir Path folder;

  private Result diff(String before, String after) {
    Workspace workspace = new Workspace(folder);
    workspace.write("a.job.yaml", before);
    workspace.write("b.job.yaml", after);
    return workspace.millrace("diff", "a", "b");
  }

  @Test
  void saysWhatChangedAndNotWhatFollowsFromARename() {
    String before = LineageTest.JOB + "layout: {orders: [0, 0], calc: [100, 0]}\n";
    String after =
        before
            .replace("  calc:", "  priced:")
            .replace("from: calc", "from: priced")
            .replace("calc: [100, 0]", "priced: [100, 50]")
            .replace("price: int, state: string", "price: long, status: string, day: date")
            .replace("s3cr3t", "0th3r")
            .replace("from: orders.reject", "from: priced.reject")
            .replace("name: who.name", "name: {value: who.name}");
    assertThat(diff(before, after).succeeds().out())
        .isEqualTo(
            """
            calc renamed to priced
            the job:
              context.key.default: the secret changed
            orders (FileInputDelimited):
              schema: column price changed from `int` to `long`
              schema: column state renamed to status
              schema: column day added: `date`
            people (JdbcInput):
              connection.url: the secret changed
            load (JdbcTableOutput):
              connection.password: the secret changed
            bad (LogRow):
              link from orders.reject removed
              link from priced.reject added
            1 component moved on the canvas
            """);
  }

  @Test
  void orderCountsAndSpellingDoesNot() {
    String a = "  a: {type: Warn, message: x}\n";
    String b = "  b: {type: Warn, message: y}\n";
    assertThat(diff("components:\n" + a + b, "components:\n" + b + a).out()).contains("order b, a");
    assertThat(
            diff("components:\n" + a, "# Hm.\ncomponents: {a: {message: 'x', type: Warn}}").out())
        .isEqualTo("no change in meaning\n");
    diff("components:\n" + a, "format: 2\n").exits(2).says("b.job.yaml:1:", "format 2");
    diff("components: [", "components:\n" + a).exits(2).says("a.job.yaml:1:");
  }

  @Test
  void takesTheArgumentsOfGit() {
    Workspace workspace = new Workspace(folder);
    workspace.write("new", LineageTest.JOB);
    assertThat(
            workspace
                .millrace("diff", "--git", "x.job.yaml", "absent", ".", ".", "new", "0", "100644")
                .succeeds()
                .out())
        .contains("job x.job.yaml\n", "  load (JdbcTableOutput) added\n    link from named added")
        .doesNotContain("s3cr3t");
  }
}
