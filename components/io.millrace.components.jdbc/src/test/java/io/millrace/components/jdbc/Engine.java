package io.millrace.components.jdbc;

import io.millrace.testkit.servers.MariaDbServer;
import io.millrace.testkit.servers.PostgresServer;
import io.millrace.testkit.servers.TestDatabase;
import java.nio.file.Path;

/** The real databases that the tests run on. */
enum Engine {
  POSTGRESQL,
  MARIADB,
  H2,
  SQLITE;

  TestDatabase newDatabase(Path folder) {
    return switch (this) {
      case POSTGRESQL -> PostgresServer.newDatabase();
      case MARIADB -> MariaDbServer.newDatabase();
      case H2 ->
          new TestDatabase("jdbc:h2:" + folder.resolve("db") + ";MAX_COMPACT_TIME=0", "sa", "");
      case SQLITE ->
          new TestDatabase(
              "jdbc:sqlite:" + folder.resolve("db.sqlite") + "?synchronous=off", "", "");
    };
  }

  boolean isServer() {
    return this == POSTGRESQL || this == MARIADB;
  }
}
