package io.millrace.testkit.servers;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A real MariaDB of this JVM's own, started when the first test asks for it. */
public final class MariaDbServer {
  private static final String PACKAGE = "mariadb-server";
  private static final List<Path> OFF_THE_PATH = List.of(Path.of("/usr/sbin"));
  private static @Nullable ServerProcess running;
  private static int databases;

  private MariaDbServer() {}

  /** Returns an empty database, whose user may do anything. */
  public static synchronized TestDatabase newDatabase() {
    TestDatabase administration = process().database();
    String name = "test" + ++databases;
    administration.execute("CREATE DATABASE " + name);
    return new TestDatabase(administration.url() + name, administration.user(), "");
  }

  /** The server, for a test that harms it. */
  public static synchronized ServerProcess process() {
    if (running == null) {
      try {
        running = start();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return running;
  }

  private static ServerProcess start() throws IOException {
    String install = ServerProcess.program("mariadb-install-db", OFF_THE_PATH, PACKAGE);
    String daemon = ServerProcess.program("mariadbd", OFF_THE_PATH, PACKAGE);
    ServerProcess server = new ServerProcess("mariadb", "mysql");
    String data = "--datadir=" + server.folder().resolve("data");
    // A commit outlives a crash of the server, though not one of the machine.
    String unsynced = "--innodb-flush-log-at-trx-commit=2";
    server.run(
        install,
        "--no-defaults",
        data,
        unsynced,
        "--debug-no-sync",
        "--skip-test-db",
        "--auth-root-authentication-method=normal");
    TestDatabase database =
        new TestDatabase("jdbc:mariadb://127.0.0.1:" + server.port() + "/", "root", "");
    server.start(
        database,
        "KILL",
        daemon,
        "--no-defaults",
        data,
        unsynced,
        "--debug-no-sync",
        "--skip-name-resolve",
        // Room for a benchmark's table. Memory that no test touches costs nothing.
        "--innodb-buffer-pool-size=512M",
        "--character-set-server=utf8mb4",
        "--bind-address=127.0.0.1",
        "--port=" + server.port(),
        "--socket=" + server.folder().resolve("socket"));
    return server;
  }
}
