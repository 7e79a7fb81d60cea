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
  private static @Nullable TestDatabase administration;
  private static int databases;

  private MariaDbServer() {}

  /** Returns an empty database, whose user may do anything. */
  public static synchronized TestDatabase newDatabase() {
    if (administration == null) {
      try {
        administration = start();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    String name = "test" + ++databases;
    administration.execute("CREATE DATABASE " + name);
    return new TestDatabase(administration.url() + name, administration.user(), "");
  }

  private static TestDatabase start() throws IOException {
    String install = ServerProcess.program("mariadb-install-db", OFF_THE_PATH, PACKAGE);
    String daemon = ServerProcess.program("mariadbd", OFF_THE_PATH, PACKAGE);
    ServerProcess server = new ServerProcess("mariadb", "mysql");
    String data = "--datadir=" + server.folder().resolve("data");
    String unsynced = "--innodb-flush-log-at-trx-commit=0";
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
    return database;
  }
}
