package io.millrace.tests.faults;

import io.millrace.testkit.faults.Folder;
import io.millrace.testkit.faults.Place;
import io.millrace.testkit.faults.ServedDatabase;
import io.millrace.testkit.servers.TestDatabase;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Embedded databases with a table {@code t}. Their address is a connection. */
final class Databases {
  /** SQLite's library is unpacked before its database is opened. */
  private static final long SQLITE_LIBRARY = 1_300_000;

  private Databases() {}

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

  private static class Embedded extends Folder {
    private final TestDatabase database;

    Embedded(Path project, TestDatabase database) throws IOException {
      super(project, database.connection());
      this.database = database.execute(ServedDatabase.TABLE);
    }

    @Override
    public List<String> leftovers() throws IOException {
      return Stream.concat(
              super.leftovers().stream(), ServedDatabase.otherTables(database).stream())
          .toList();
    }
  }
}
