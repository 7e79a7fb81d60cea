package io.millrace.tests.faults;

import io.millrace.testkit.faults.Folder;
import io.millrace.testkit.faults.Place;
import io.millrace.testkit.servers.MariaDbServer;
import io.millrace.testkit.servers.PostgresServer;
import io.millrace.testkit.servers.ServerProcess;
import io.millrace.testkit.servers.TestDatabase;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Places with a table {@code t}. Their address is a connection. */
final class Databases {
  private static final String TABLE =
      "CREATE TABLE t (_id VARCHAR(12) PRIMARY KEY, generation INT, text VARCHAR(60))";

  /** SQLite's library is unpacked before its database is opened. */
  private static final long SQLITE_LIBRARY = 1_300_000;

  private Databases() {}

  static Place postgres(Path project) {
    return new Served(PostgresServer.newDatabase().execute(TABLE), PostgresServer.process());
  }

  static Place mariaDb(Path project) {
    return new Served(MariaDbServer.newDatabase().execute(TABLE), MariaDbServer.process());
  }

  /** H2 only appends to its file, so a limit below its size would stop the first write. */
  static Place h2(Path project) throws IOException {
    return new Embedded(project, new TestDatabase("jdbc:h2:" + project + "/out/t", "", "")) {
      @Override
      public long fileLimit(Random random) {
        return Math.max(8192, largestFile() + random.nextLong(-largestFile(), 250_000));
      }
    };
  }

  static Place sqlite(Path project) throws IOException {
    return new Embedded(project, new TestDatabase("jdbc:sqlite:" + project + "/out/t", "", "")) {
      @Override
      public long fileLimit(Random random) {
        return random.nextLong(SQLITE_LIBRARY, largestFile());
      }
    };
  }

  private static List<String> otherTables(TestDatabase database) {
    return database.tables().stream().filter(table -> !table.matches("t|history")).toList();
  }

  private record Served(TestDatabase database, ServerProcess server) implements Place {
    @Override
    public String address() {
      return database.connection().replace(":" + port() + "/", ":${port}/");
    }

    @Override
    public List<String> leftovers() {
      return otherTables(database);
    }

    @Override
    public int port() {
      return database.port();
    }

    @Override
    public void fillDisk() throws IOException {
      server.refuseWrites();
    }

    @Override
    public void freeDisk() throws IOException {
      server.crashAndRestart();
    }

    @Override
    public void restart(Random random) throws IOException {
      server.crashAndRestart();
    }
  }

  private static class Embedded extends Folder {
    private final TestDatabase database;

    Embedded(Path project, TestDatabase database) throws IOException {
      super(project, database.connection());
      this.database = database.execute(TABLE);
    }

    @Override
    public List<String> leftovers() throws IOException {
      return Stream.concat(super.leftovers().stream(), otherTables(database).stream()).toList();
    }
  }
}
