package io.millrace.tests.faults;

import io.millrace.testkit.servers.MariaDbServer;
import io.millrace.testkit.servers.PostgresServer;
import io.millrace.testkit.servers.TestDatabase;
import java.util.List;
import java.util.function.Supplier;

/**
 * A sink to harm, and the source that reads it back. Local ones live in the folder {@code out}.
 *
 * @param server starts the database; null if there is no server
 * @param url what {@code ${url}} stands for without a server
 */
record Target(String name, String sink, String source, Supplier<TestDatabase> server, String url) {
  static final String SCHEMA = "{_id: string(12) key, generation: int, text: string(60)}";

  private static final String H2 = "jdbc:h2:./out/db";
  private static final String SQLITE = "jdbc:sqlite:out/db.sqlite";
  private static final String TRUNCATE = "actionOnTable: truncate";
  private static final String DROP = "actionOnTable: dropIfExistsAndCreate";
  private static final String STAGED = "actionOnData: upsert, writers: 2";

  static final Target CSV = file("csv", "Delimited", "");
  static final Target POSTGRES = served("postgres truncate", PostgresServer::newDatabase, TRUNCATE);
  static final Target MARIADB = served("mariadb truncate", MariaDbServer::newDatabase, TRUNCATE);
  static final Target OJAI =
      new Target(
          "ojai",
          "type: OjaiOutput, url: '${url}', table: t, " + DROP,
          "type: OjaiInput, url: '${url}', table: t",
          null,
          "ojai:embedded:out");

  /** One of each kind. */
  static final List<Target> FEW =
      List.of(
          CSV,
          POSTGRES,
          served("mariadb drop", MariaDbServer::newDatabase, DROP),
          table("h2 truncate", null, H2, TRUNCATE),
          table("sqlite truncate", null, SQLITE, TRUNCATE),
          OJAI);

  static final List<Target> FURTHER =
      List.of(
          file("csv.gz", "Delimited", ", append: true"),
          file("jsonl", "Json", ""),
          file("parquet", "Parquet", ""),
          file("avro", "Avro", ""),
          file("xlsx", "Excel", ""),
          served("postgres staged", PostgresServer::newDatabase, STAGED),
          MARIADB,
          served("mariadb staged", MariaDbServer::newDatabase, STAGED),
          table("h2 drop", null, H2, DROP),
          table("sqlite drop", null, SQLITE, DROP));

  private static Target file(String ending, String format, String more) {
    String rest = format + ", path: out/t." + ending;
    return new Target(
        "file " + ending, "type: FileOutput" + rest + more, "type: FileInput" + rest, null, "");
  }

  private static Target served(String name, Supplier<TestDatabase> server, String action) {
    return table(name, server, "", action);
  }

  private static Target table(
      String name, Supplier<TestDatabase> server, String url, String action) {
    String table = "connection: {url: '${url}', user: '${user}'}, table: t";
    return new Target(
        name,
        "type: JdbcTableOutput, " + table + ", " + action,
        "type: JdbcInput, " + table,
        server,
        url);
  }

  boolean appends() {
    return sink.contains("append");
  }

  boolean isTable() {
    return sink.contains("Jdbc");
  }

  @Override
  public String toString() {
    return name;
  }
}
