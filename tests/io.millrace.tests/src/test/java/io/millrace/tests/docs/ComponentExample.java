package io.millrace.tests.docs;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.testkit.Result;
import io.millrace.testkit.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/**
 * The example on a component's reference page: a job in docs/components/examples, and what it
 * prints.
 */
record ComponentExample(String type) {
  private static final Path FOLDER = Installed.ROOT.resolve("docs/components/examples");

  /** The tests of its own module run such a job, since they have the server. */
  private static final String NEEDS_A_SERVER = "# Needs ";

  String section(Path scratch) throws IOException {
    String name = type + ".job.yaml";
    assertThat(FOLDER.resolve(name)).as("the example of %s", type).exists();
    String job = Files.readString(FOLDER.resolve(name));
    assertThat(job).as(name).containsPattern("type: " + type + "\\b");
    Workspace workspace = copyTo(Files.createDirectory(scratch.resolve(type)));
    String printed = "";
    if (job.startsWith(NEEDS_A_SERVER)) {
      workspace.millrace("check", name).succeeds();
    } else {
      Result result = workspace.runFile(name, "--now", "2026-03-01T12:00:00Z");
      printed = result.exits(job.contains("# Fails") ? 1 : 0).out();
    }
    return "\n## Example\n\n[%s](examples/%s) runs in its folder.\n\n```yaml\n%s```\n"
            .formatted(name, name, job)
        + (printed.isEmpty() ? "" : "\nIt prints:\n\n```\n" + printed + "```\n");
  }

  /** Other types' jobs stay behind, to keep this quick. */
  private Workspace copyTo(Path directory) throws IOException {
    Workspace workspace = new Workspace(directory);
    try (Stream<Path> files = Files.walk(FOLDER)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        String name = FOLDER.relativize(file).toString();
        if (!name.matches("[A-Z]\\w+\\.job\\.yaml") || name.equals(type + ".job.yaml")) {
          workspace.write(name, Files.readAllBytes(file));
        }
      }
    }
    return workspace;
  }
}
