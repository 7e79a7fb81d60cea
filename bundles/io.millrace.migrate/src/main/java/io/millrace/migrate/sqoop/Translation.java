package io.millrace.migrate.sqoop;

import static java.util.Objects.requireNonNullElse;

import io.millrace.migrate.Draft;
import io.millrace.migrate.Entries;
import io.millrace.migrate.Untranslatable;
import java.time.ZoneId;
import java.util.List;

/** Builds the job of a Sqoop command. */
public record Translation(
    Call call, HadoopProperties properties, Endpoints endpoints, Database database) {
  /** The ID of the component that gives the rows. */
  public static final String READ = "read";

  /** The ID of the component that takes them. */
  public static final String WRITE = "write";

  /**
   * Builds it.
   *
   * @throws Untranslatable if the flags do not go together
   */
  public Draft job() {
    String table = call.get(Flag.TABLE);
    Draft job = new Draft("sqoop-" + call.tool() + (table == null ? "" : "-" + table));
    job.head().set("timeZone", properties.zone());
    switch (call.tool()) {
      case IMPORT -> new Import(this, job).build();
      case IMPORT_ALL_TABLES -> importAllTables(job);
      case EXPORT -> new Export(this, job).build();
      case EVAL -> evaluate(job);
      case LIST_TABLES -> {
        listTables(job, READ);
        printNames(job);
      }
      case LIST_DATABASES -> {
        jdbc(job, READ, "JdbcInput").set("query", databasesQuery());
        printNames(job);
      }
      case JOB -> throw new Untranslatable("a saved job cannot be another sqoop job command");
    }
    return job;
  }

  Entries jdbc(Draft job, String id, String type) {
    return job.add(id, type).set("connection", endpoints.connection());
  }

  /** The zone of the times in Sqoop's files. */
  public ZoneId zone() {
    return requireNonNullElse(properties.zone(), ZoneId.systemDefault());
  }

  int mappers() {
    String value = requireNonNullElse(call.get(Flag.NUM_MAPPERS), "4").strip();
    if (!value.matches("\\d{1,4}") || Integer.parseInt(value) > 3000) {
      throw new Untranslatable(
          Flag.NUM_MAPPERS + " takes a number up to 3000, not '" + value + "'");
    }
    return Math.max(1, Integer.parseInt(value));
  }

  /** Sets a JdbcInput to read as many ranges at once as Sqoop would. */
  Entries inParallel(Entries read) {
    return mappers() == 1 ? read : read.set("splits", mappers()).set("maxConnections", mappers());
  }

  private Entries listTables(Draft job, String id) {
    return jdbc(job, id, "JdbcTableList")
        .text("schemaName", call.get(Flag.SCHEMA))
        .set("allowEmpty", true);
  }

  private static void printNames(Draft job) {
    job.add(WRITE, "LogRow").set("from", READ).set("format", "csv").set("header", false);
  }

  private String databasesQuery() {
    String url = call.require(Flag.CONNECT);
    return switch (url.split(":", -1)[1]) {
      case "mysql", "mariadb" -> "SELECT schema_name FROM information_schema.schemata ORDER BY 1";
      case "postgresql" -> "SELECT datname FROM pg_database ORDER BY 1";
      case "sqlserver" -> "SELECT name FROM sys.databases ORDER BY 1";
      case "oracle" -> "SELECT username FROM all_users ORDER BY 1";
      default ->
          throw new Untranslatable(
              "list-databases knows only MySQL, MariaDB, PostgreSQL, SQL Server and Oracle");
    };
  }

  private void importAllTables(Draft job) {
    listTables(job, "tables").texts("exclude", call.list(Flag.EXCLUDE_TABLES));
    inParallel(
            jdbc(job, READ, "JdbcInput")
                .set("forEach", "tables")
                .text("schemaName", call.get(Flag.SCHEMA))
                .set("table", "${tables.table}"))
        .set("dieOnError", true);
    FileTarget target = new FileTarget(this);
    target.write(job, READ, target.directoryOf("${tables.table}"), List.of());
  }

  private void evaluate(Draft job) {
    String sql = call.require(Flag.QUERY);
    String bare = sql.replaceAll("(?s)/\\*.*?\\*/|--[^\\n]*", " ");
    if (bare.matches("(?is)[\\s(]*(select|with|show|describe|desc|explain|values|table)\\b.*")) {
      jdbc(job, READ, "JdbcInput").text("query", sql).set("dieOnError", true);
      job.add(WRITE, "LogRow").set("from", READ);
    } else {
      jdbc(job, WRITE, "JdbcRow").text("sql", sql);
    }
  }
}
