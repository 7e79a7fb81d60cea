package io.millrace.tests.shipping;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.testkit.Workspace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** An installation that its user may only read, and a user without a home folder. */
class ReadOnlyTest {
  private static final List<String> JOBS =
      List.of(
          "candidates/candidates",
          "revenue-report/revenue",
          "load-table/load-employees",
          "copy-schema/create-shop",
          "copy-schema/copy-schema");

  @Test
  void runsTestsAndExportsTheExamples() throws Exception {
    Workspace work = Unpacked.in("nobody's work").env("MILLRACE_CACHE", Unpacked.HOME + "/cache");
    List<String> millrace = new ArrayList<>();
    if (work.call("id", "-u").out().strip().equals("0")) {
      work.call("chown", "nobody", ".").succeeds();
      millrace.addAll(List.of("runuser", "-u", "nobody", "--"));
    }
    millrace.add(Unpacked.HOME + "/bin/millrace");
    Path examples = Unpacked.HOME.resolve("examples");
    work.call("chmod", "-R", "a-w", Unpacked.HOME.toString()).succeeds();
    try {
      for (String job : JOBS) {
        assertThat(Unpacked.call(work, millrace, "run", examples + "/" + job).succeeds().err())
            .contains("succeeded");
      }
      Unpacked.call(work, millrace, "test", examples + "/revenue-report").succeeds();
      Unpacked.call(work, millrace, "build", examples + "/revenue-report").succeeds();
    } finally {
      work.call("chmod", "-R", "u+w", Unpacked.HOME.toString()).succeeds();
    }
    assertThat(work.read("out/unknown-customers.csv")).contains("1005,9");
    assertThat(work.path("dist/revenue.jar")).exists();
  }
}
