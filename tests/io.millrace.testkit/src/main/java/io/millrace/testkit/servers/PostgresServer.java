package io.millrace.testkit.servers;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A real PostgreSQL of this JVM's own, started when the first test asks for it. */
public final class PostgresServer {
  private static final String USER = "etl";
  private static @Nullable ServerProcess running;
  private static int databases;

  private PostgresServer() {}

  /** Returns an empty schema, which is the default of its URL. Its user is a superuser. */
  public static synchronized TestDatabase newDatabase() {
    TestDatabase administration = process().database();
    // A schema costs a hundredth of what a database does.
    String name = "test" + ++databases;
    administration.execute("CREATE SCHEMA " + name);
    return new TestDatabase(administration.url() + "?currentSchema=" + name, USER, "");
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
    Path binaries =
        Path.of(ServerProcess.program("initdb", installations(), "postgresql")).getParent();
    ServerProcess server = new ServerProcess("postgres", "postgres");
    Path data = server.folder().resolve("data");
    server.run(
        binaries + "/initdb",
        "-D",
        "" + data,
        "-U",
        USER,
        "-E",
        "UTF8",
        "--locale=C.UTF-8",
        "--no-sync");
    // Any other user needs a password, so that refused logins can be tested.
    Files.writeString(
        data.resolve("pg_hba.conf"),
        "host all " + USER + " 127.0.0.1/32 trust\nhost all all 127.0.0.1/32 scram-sha-256\n");
    TestDatabase database =
        new TestDatabase("jdbc:postgresql://127.0.0.1:" + server.port() + "/postgres", USER, "");
    server.start(
        database,
        "QUIT",
        binaries + "/postgres",
        "-D",
        "" + data,
        "-F",
        "-h",
        "127.0.0.1",
        "-p",
        "" + server.port(),
        "-k",
        "");
    return server;
  }

  /** Debian keeps each version's programs off the PATH. */
  private static List<Path> installations() throws IOException {
    Path versions = Path.of("/usr/lib/postgresql");
    if (!Files.isDirectory(versions)) {
      return List.of();
    }
    try (Stream<Path> folders = Files.list(versions)) {
      return folders
          .sorted(Comparator.reverseOrder())
          .map(folder -> folder.resolve("bin"))
          .toList();
    }
  }
}
