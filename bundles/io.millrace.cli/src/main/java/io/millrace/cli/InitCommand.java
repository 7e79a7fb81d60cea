package io.millrace.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.millrace.runtime.Host;
import io.millrace.runtime.UsageException;
import io.millrace.runtime.state.StateDirectory;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "init",
    description = "Create a project with a first job, its test, a POM and a CI workflow.")
final class InitCommand implements Callable<Integer> {
  private static final List<String> FILES =
      List.of(
          "millrace.yaml",
          "jobs/big-orders.job.yaml",
          "jobs/big-orders.test.yaml",
          "schemas/orders.yaml",
          "data/orders.csv",
          "pom.xml",
          ".github/workflows/jobs.yml",
          ".gitignore");

  private final Host host;

  @Parameters(paramLabel = "DIR", description = "The project's folder, which may exist.")
  String directory = "";

  InitCommand(Host host) {
    this.host = host;
  }

  @Override
  public Integer call() throws IOException {
    Path root = host.path(directory);
    if (Files.exists(root.resolve(StateDirectory.PROJECT_FILE))) {
      throw new UsageException(directory + " is a project already");
    }
    for (String name : FILES) {
      Path file = root.resolve(name);
      if (Files.exists(file)) {
        host.err().println("kept " + host.show(file));
        continue;
      }
      Files.createDirectories(requireNonNull(file.getParent()));
      // Maven leaves files named .gitignore out of a jar.
      try (InputStream template =
          InitCommand.class.getResourceAsStream("project/" + name.replaceFirst("^\\.", ""))) {
        String text = new String(requireNonNull(template, name).readAllBytes(), UTF_8);
        Files.writeString(
            file,
            text.replace("@name@", artifactId(root)).replace("@version@", Commands.version()));
      }
      host.err().println("wrote " + host.show(file));
    }
    host.err().println("next: millrace run " + host.show(root.resolve(FILES.get(1))));
    return 0;
  }

  private static String artifactId(Path root) {
    return String.valueOf(root.normalize().getFileName()).replaceAll("[^\\w.-]+", "-");
  }
}
