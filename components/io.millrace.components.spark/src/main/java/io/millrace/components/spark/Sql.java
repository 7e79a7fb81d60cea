package io.millrace.components.spark;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Names and text as Spark's SQL takes them. */
final class Sql {
  private Sql() {}

  static String quote(String name) {
    return "`" + name.replace("`", "``") + "`";
  }

  static String list(List<String> names) {
    return String.join(", ", names.stream().map(Sql::quote).toList());
  }

  static String literal(String text) {
    return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'";
  }

  /** Takes a name that may hold dots, as in {@code sales.orders}. */
  static String name(String qualified) {
    return Stream.of(qualified.split("\\.", -1)).map(Sql::quote).collect(Collectors.joining("."));
  }

  static String qualified(@Nullable String database, String table) {
    return database == null ? table : database + "." + table;
  }
}
