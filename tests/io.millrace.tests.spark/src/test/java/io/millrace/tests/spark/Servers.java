package io.millrace.tests.spark;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.testkit.Workspace;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** JVMs that a test starts on loopback, and ends with all that they have started. */
final class Servers implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofMinutes(3);

  private final Path home;
  private final boolean isSparkHome;
  private final List<Process> processes = new ArrayList<>();

  /** The folder takes their logs, and may be their SPARK_HOME. */
  Servers(Path home, boolean isSparkHome) {
    this.home = home;
    this.isSparkHome = isSparkHome;
  }

  /** The class path of the command line with some large libraries, as an installation has it. */
  static String millraceWith(String... libraries) {
    StringJoiner path = new StringJoiner(File.pathSeparator);
    for (Path entry : classPath()) {
      String name = entry.getFileName().toString();
      if (Files.isDirectory(entry)
          || name.matches("(io\\.millrace|jspecify|snakeyaml|javapoet|ecj|picocli).*")) {
        path.add(entry.toString());
      }
    }
    for (String library : libraries) {
      Path jars = Sparks.ROOT.resolve("releng/libraries/" + library + "/target/jars");
      assertThat(jars).as("what ./mvnw package fetches").isDirectory();
      path.add(jars + "/*");
    }
    return path.toString();
  }

  static List<Path> classPath() {
    return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
        .map(Path::of)
        .toList();
  }

  Process start(String name, Path directory, String classPath, String... arguments)
      throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(
                Workspace.java(),
                "-Xmx700m",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "@" + Sparks.ROOT.resolve("releng/libraries/spark/jvm.options"),
                "-cp",
                classPath));
    command.addAll(List.of(arguments));
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(directory.toFile())
            .redirectErrorStream(true)
            .redirectOutput(home.resolve(name + ".log").toFile());
    builder.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
    if (isSparkHome) {
      builder
          .environment()
          .putAll(Map.of("SPARK_HOME", home.toString(), "SPARK_SCALA_VERSION", "2.13"));
    }
    Process process = builder.start();
    processes.add(process);
    return process;
  }

  String log(String name) {
    return org.assertj.core.util.Files.contentOf(
        home.resolve(name + ".log").toFile(), StandardCharsets.UTF_8);
  }

  void await(String name, Process process, BooleanSupplier condition) throws InterruptedException {
    Instant limit = Instant.now().plus(PATIENCE);
    while (!condition.getAsBoolean()) {
      assertThat(process.isAlive() && Instant.now().isBefore(limit)).as(() -> log(name)).isTrue();
      Thread.sleep(100);
    }
  }

  static boolean listens(int port) {
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  @Override
  public void close() {
    for (Process process : processes) {
      List<ProcessHandle> children = process.descendants().toList();
      process.destroyForcibly().onExit().join();
      children.forEach(ProcessHandle::destroyForcibly);
    }
  }
}
