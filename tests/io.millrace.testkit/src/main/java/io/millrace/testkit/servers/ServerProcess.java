package io.millrace.testkit.servers;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** A server that lives in a temporary folder, listens on loopback, and ends with this JVM. */
public final class ServerProcess {
  private static final Duration START_LIMIT = Duration.ofMinutes(2);

  private final Path folder;
  private final @Nullable String owner;
  private final int port;
  private @Nullable Process shell;
  private @Nullable TestDatabase database;

  /**
   * Makes the folder.
   *
   * @param account runs the server if this is root, which servers refuse to be
   */
  ServerProcess(String name, String account) throws IOException {
    folder = Files.createTempDirectory("millrace-" + name + "-");
    owner = System.getProperty("user.name").equals("root") ? account : null;
    if (owner != null) {
      Files.setOwner(
          folder,
          folder.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName(owner));
    }
    try (ServerSocket probe = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = probe.getLocalPort();
    }
  }

  /** Finds a program on the PATH or in the given folders, or fails with what to install. */
  static String program(String name, List<Path> folders, String debianPackage) {
    List<Path> places = new ArrayList<>(folders);
    for (String entry :
        requireNonNullElse(System.getenv("PATH"), "").split(File.pathSeparator, -1)) {
      places.add(Path.of(entry));
    }
    return places.stream()
        .map(place -> place.resolve(name))
        .filter(Files::isExecutable)
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalStateException(
                    "these tests need " + name + ": apt-get install " + debianPackage))
        .toString();
  }

  Path folder() {
    return folder;
  }

  int port() {
    return port;
  }

  /** Runs a program to its end. */
  void run(String... command) throws IOException {
    if (launch(List.of(command)).onExit().join().exitValue() != 0) {
      throw failed(command[0] + " failed");
    }
  }

  /**
   * Starts the server, and waits until the database takes connections.
   *
   * @param signal ends it at once
   */
  void start(TestDatabase database, String signal, String... command) throws IOException {
    // The shell outlives this JVM only until its input ends, so even a kill leaves nothing behind.
    // Each line of that input has it start the server again.
    String supervise =
        "while :; do \"$@\" </dev/null & server=$!; read -r _ || break; wait $server; done; kill -"
            + signal
            + " $server; wait $server; rm -rf \"$0\"";
    List<String> supervised = new ArrayList<>(List.of("sh", "-c", supervise, folder.toString()));
    supervised.addAll(List.of(command));
    Process started = launch(supervised);
    Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(started)));
    shell = started;
    this.database = database;
    awaitAnswer(started);
  }

  /** The server's first database, on which others are created. */
  TestDatabase database() {
    return requireNonNull(database);
  }

  /** Kills all of the server's processes, starts it again, and waits for its recovery. */
  public void crashAndRestart() throws IOException {
    Process supervisor = requireNonNull(shell);
    supervisor.descendants().toList().forEach(ProcessHandle::destroyForcibly);
    // PostgreSQL does not start while a process that is dying still has its shared memory.
    LockSupport.parkNanos(Duration.ofMillis(200).toNanos());
    supervisor.getOutputStream().write('\n');
    supervisor.getOutputStream().flush();
    awaitAnswer(supervisor);
  }

  /** Makes each of its writes to a file fail, as on a full disk, until it is restarted. */
  public void refuseWrites() throws IOException {
    List<String> command =
        new ArrayList<>(List.of("sh", "-c", "for p; do prlimit --fsize=0 --pid $p; done", "sh"));
    requireNonNull(shell).descendants().forEach(process -> command.add("" + process.pid()));
    launch(command).onExit().join();
  }

  private void awaitAnswer(Process supervisor) throws IOException {
    Instant limit = Instant.now().plus(START_LIMIT);
    for (int attempt = 0; !answers(database()); attempt++) {
      if (Instant.now().isAfter(limit)
          || (attempt > 20 && supervisor.children().findAny().isEmpty())) {
        throw failed("the server did not start");
      }
      LockSupport.parkNanos(Duration.ofMillis(100).toNanos());
    }
  }

  private static boolean answers(TestDatabase database) {
    try (Connection connection = database.connect()) {
      return connection.isValid(0);
    } catch (SQLException e) {
      if (String.valueOf(e.getMessage()).startsWith("No suitable driver")) {
        throw new IllegalStateException("the test's class path lacks the driver", e);
      }
      return false;
    }
  }

  private static void stop(Process shell) {
    try {
      shell.getOutputStream().close();
      shell.onExit().join();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Process launch(List<String> command) throws IOException {
    List<String> full = new ArrayList<>();
    if (owner != null) {
      full.addAll(List.of("setpriv", "--reuid=" + owner, "--regid=" + owner, "--init-groups"));
    }
    full.addAll(command);
    return new ProcessBuilder(full)
        .directory(folder.toFile())
        .redirectErrorStream(true)
        .redirectOutput(ProcessBuilder.Redirect.appendTo(folder.resolve("log").toFile()))
        .start();
  }

  private IllegalStateException failed(String what) throws IOException {
    return new IllegalStateException(
        what + ":\n" + Files.readString(folder.resolve("log"), ISO_8859_1));
  }
}
