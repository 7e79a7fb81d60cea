package io.millrace.components.spark;

import io.millrace.api.ConnectionType;
import io.millrace.api.JobException;
import io.millrace.api.data.Schema;
import io.millrace.support.text.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructField;
import org.jspecify.annotations.Nullable;

/** Lists, describes, renames and drops the tables of a session. */
final class Catalog {
  private Catalog() {}

  static String test(Session session) {
    session.sql("opening the catalog", "SHOW DATABASES");
    return "Spark " + session.spark().version() + " at " + session.master();
  }

  static List<ConnectionType.Table> tables(Session session) {
    List<ConnectionType.Table> tables = new ArrayList<>();
    for (Row row : session.sql("listing the databases", "SHOW DATABASES")) {
      String database = row.getString(0).replace("`", "");
      for (Row table :
          session.sql(
              "listing the tables of " + database, "SHOW TABLES IN " + Sql.quote(database))) {
        tables.add(
            new ConnectionType.Table(
                database.equals("default") ? null : database, table.getString(1)));
      }
    }
    return tables;
  }

  /** Lists tables by a pattern, in a database that is named with its dot, or else the default. */
  static List<String> tablesLike(Session session, String database, String pattern) {
    String in = database.isEmpty() ? "" : " IN " + Sql.name(database.replaceFirst("\\.$", ""));
    return session
        .sql("listing the tables", "SHOW TABLES" + in + " LIKE " + Sql.literal(pattern))
        .stream()
        .map(row -> row.getString(1))
        .toList();
  }

  static Map<String, String> details(Session session, String table) {
    Map<String, String> details = new HashMap<>();
    for (Row line : session.sql("describing " + table, "DESCRIBE TABLE EXTENDED " + table)) {
      details.put(line.getString(0), line.getString(1));
    }
    return details;
  }

  static Map<String, String> properties(Session session, String table) {
    Map<String, String> properties = new HashMap<>();
    for (Row line : session.sql("describing " + table, "SHOW TBLPROPERTIES " + table)) {
      properties.put(line.getString(0), line.getString(1));
    }
    return properties;
  }

  /** A description lists them again, below a heading. */
  static List<String> partitionColumns(Session session, String table) {
    return session.sql("describing " + table, "DESCRIBE TABLE " + table).stream()
        .map(line -> line.getString(0))
        .dropWhile(name -> !name.startsWith("# "))
        .filter(name -> !name.isEmpty() && !name.startsWith("# "))
        .toList();
  }

  static Schema schema(Session session, ConnectionType.Table table) {
    requireTable(session, table.schemaName(), table.name(), "");
    return SparkTypes.schemaOf(
        fields(session, Sql.name(Sql.qualified(table.schemaName(), table.name()))));
  }

  static List<StructField> fields(Session session, String table) {
    return session.call(
        "describing " + table, () -> List.of(session.spark().table(table).schema().fields()));
  }

  static void rename(Session session, String from, String to) {
    session.sql("renaming " + from, "ALTER TABLE " + from + " RENAME TO " + to);
  }

  static void drop(Session session, String table) {
    session.sql("dropping " + table, "DROP TABLE IF EXISTS " + table);
  }

  static boolean exists(Session session, String table) {
    return session.call("looking for " + table, () -> session.spark().catalog().tableExists(table));
  }

  static void requireTable(
      Session session, @Nullable String database, String table, String advice) {
    if (!exists(session, Sql.name(Sql.qualified(database, table)))) {
      List<String> known =
          database == null && !table.contains(".") ? tablesLike(session, "", "*") : List.of();
      throw new JobException(
          "Spark at "
              + session.master()
              + " has no table "
              + Sql.qualified(database, table)
              + (Names.nearest(table, known) == null ? advice : Names.hint(table, known)));
    }
  }

  /** Finds a column by its name, or else by one that differs only in case or punctuation. */
  static StructField field(List<StructField> fields, String name, String owner) {
    List<StructField> found = fields.stream().filter(field -> field.name().equals(name)).toList();
    if (found.isEmpty()) {
      found =
          fields.stream()
              .filter(field -> Names.fold(field.name()).equals(Names.fold(name)))
              .toList();
    }
    if (found.size() != 1) {
      throw new JobException(
          found.isEmpty()
              ? owner
                  + " has no column '"
                  + name
                  + "'"
                  + Names.hint(name, fields.stream().map(StructField::name).toList())
              : owner + " has several columns named '" + name + "'; give each a name of its own");
    }
    return found.get(0);
  }
}
