package io.millrace.testkit.faults;

import io.millrace.testkit.servers.MariaDbServer;
import io.millrace.testkit.servers.PostgresServer;
import io.millrace.testkit.servers.ServerProcess;
import io.millrace.testkit.servers.TestDatabase;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;

/** A new database with a table {@code t}. Its address is a connection. */
public record ServedDatabase(TestDatabase database, ServerProcess server) implements Place {
  public static final String TABLE =
      "CREATE TABLE t (_id VARCHAR(12) PRIMARY KEY, generation INT, text VARCHAR(60))";

  public static Place postgres(Path project) {
    return new ServedDatabase(
        PostgresServer.newDatabase().execute(TABLE), PostgresServer.process());
  }

  public static Place mariaDb(Path project) {
    return new ServedDatabase(MariaDbServer.newDatabase().execute(TABLE), MariaDbServer.process());
  }

  public static List<String> otherTables(TestDatabase database) {
    return database.tables().stream().filter(table -> !table.matches("t|history")).toList();
  }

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
