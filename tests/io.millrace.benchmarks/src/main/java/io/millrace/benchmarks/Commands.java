package io.millrace.benchmarks;

import io.millrace.testkit.Workspace;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Runs whole processes in the benchmarks' folder, among them jobs by command and as jars. */
final class Commands {
  private final Path directory;
  private final String millrace;
  private final Set<List<String>> done = new HashSet<>();

  Commands(Path directory, Path millrace) {
    this.directory = directory;
    this.millrace = millrace.toAbsolutePath().toString();
  }

  /** A call of Millrace's command line. */
  List<String> millrace(String... arguments) {
    return Stream.concat(Stream.of(millrace), Stream.of(arguments)).toList();
  }

  /** The {@link Launcher} for {@code millrace run}. */
  Work byCommand(String job, String heap, boolean edited) throws Exception {
    String file = save(job);
    if (!edited) {
      callOnce(millrace("check", file));
    }
    return () -> call(millrace("run", file), heap);
  }

  /** The {@link Launcher} for {@code java -jar}. */
  Work asJar(String job, String heap, boolean edited) throws Exception {
    return exported(job, heap, edited, jar -> List.of(Workspace.java(), "-jar", jar.toString()));
  }

  /** The {@link Launcher} for the script that is exported beside a jar. */
  Launcher byScript() {
    return new Launcher() {
      @Override
      public Work prepare(String job, String heap, boolean edited) throws Exception {
        return exported(
            job,
            heap,
            edited,
            jar -> List.of(jar.resolveSibling("millrace-job").toString(), jar.toString()));
      }

      @Override
      public boolean learns() {
        return true;
      }
    };
  }

  private Work exported(String job, String heap, boolean edited, Function<Path, List<String>> start)
      throws Exception {
    String file = save(job);
    Path jars = Files.createDirectories(Path.of(file + ".jars"));
    List<String> build = millrace("build", file, "-o", jars.toString());
    if (!edited) {
      callOnce(build);
    }
    return () -> {
      callOnce(build);
      try (DirectoryStream<Path> built = Files.newDirectoryStream(jars, "*.jar")) {
        call(start.apply(built.iterator().next()), heap);
      }
    };
  }

  /** Status 3 passes, since a workload may reject rows on purpose; its check counts them. */
  void call(List<String> command, String heap) throws IOException, InterruptedException {
    Path log = directory.resolve("last.log");
    ProcessBuilder process =
        new ProcessBuilder(command)
            .directory(directory.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    if (!heap.isEmpty()) {
      process.environment().put("JAVA_TOOL_OPTIONS", "-Xmx" + heap);
    }
    int status = process.start().waitFor();
    if (status != 0 && status != 3) {
      throw new IOException(
          command.get(0) + " ended with status " + status + ":\n" + Files.readString(log));
    }
  }

  private void callOnce(List<String> command) throws IOException, InterruptedException {
    if (done.add(command)) {
      call(command, "");
    }
  }

  private String save(String job) throws IOException {
    Path file = directory.resolve(Integer.toHexString(job.hashCode()) + ".job.yaml");
    if (!Files.exists(file) || !Files.readString(file).equals(job)) {
      Files.writeString(file, job);
    }
    return file.toString();
  }
}
