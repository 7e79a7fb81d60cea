package io.millrace.migrate.sqoop;

import static java.util.Objects.requireNonNullElse;

import io.millrace.api.JobException;
import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.migrate.Untranslatable;
import io.millrace.support.text.Names;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The columns of a command's table or query, and the flags that name some of them. */
record Columns(Call call, @Nullable String schemaName, @Nullable String table, Schema all) {
  private static final Map<String, DataType> JAVA_TYPES =
      Map.of(
          "String", DataType.STRING,
          "Integer", DataType.INT,
          "Long", DataType.LONG,
          "Float", DataType.FLOAT,
          "Double", DataType.DOUBLE,
          "Boolean", DataType.BOOLEAN,
          "BigDecimal", DataType.DECIMAL,
          "Date", DataType.DATE,
          "Time", DataType.TIME,
          "Timestamp", DataType.TIMESTAMP);

  /** A dot in the name parts the schema from the table, unless a table has the whole name. */
  static Columns ofTable(Call call, Database database) {
    String table = call.require(Flag.TABLE);
    String schemaName = call.get(Flag.SCHEMA);
    try {
      return new Columns(call, schemaName, table, database.table(schemaName, table));
    } catch (JobException e) {
      String[] parts = table.split("\\.", -1);
      if (schemaName != null || parts.length != 2) {
        throw e;
      }
      return new Columns(call, parts[0], parts[1], database.table(parts[0], parts[1]));
    }
  }

  /** Finds a column by its name in any letter case, which may be quoted or follow a table's. */
  @Nullable Column find(String name) {
    String bare = name.replaceAll("[\"`\\[\\]]", "");
    for (String wanted : List.of(name, bare, bare.replaceFirst("^\\w+\\.", ""))) {
      Optional<Column> found =
          all.columns().stream()
              .filter(column -> column.name().equalsIgnoreCase(wanted))
              .max(Comparator.comparing(column -> column.name().equals(wanted)));
      if (found.isPresent()) {
        return found.get();
      }
    }
    return null;
  }

  Column get(String name, Flag flag) {
    Column column = find(name);
    if (column == null) {
      throw new Untranslatable(
          "%s: %s has no column '%s'%s"
              .formatted(
                  flag,
                  requireNonNullElse(table, "the query"),
                  name,
                  Names.hint(name, all.names())));
    }
    return column;
  }

  List<String> primaryKey() {
    return all.columns().stream().filter(Column::key).map(Column::name).toList();
  }

  /** The primary key, which stands in for a flag that is not given. */
  List<String> requireKey(Flag instead) {
    if (primaryKey().isEmpty()) {
      throw new Untranslatable("there is no primary key; add " + instead);
    }
    return primaryKey();
  }

  /** The names that a flag lists, as the database spells them. */
  List<String> named(Flag flag) {
    List<String> names = new ArrayList<>();
    for (String given : call.list(flag)) {
      String name = get(given, flag).name();
      if (names.contains(name)) {
        throw new Untranslatable(flag + " lists " + name + " twice");
      }
      names.add(name);
    }
    return names;
  }

  /** The same, of those that are transferred. */
  List<String> chosen(Flag flag) {
    List<String> names = named(flag);
    requireChosen(names, flag);
    return names;
  }

  void requireChosen(List<String> names, Flag flag) {
    for (String name : names) {
      if (chosen().indexOf(name) < 0) {
        throw new Untranslatable(flag + " needs " + name + " to be one of " + Flag.COLUMNS);
      }
    }
  }

  /** The columns that are transferred. The database decides which may be null. */
  Schema chosen() {
    List<String> names = call.has(Flag.COLUMNS) ? named(Flag.COLUMNS) : all.names();
    return new Schema(names.stream().map(name -> all.column(all.indexOf(name))).toList())
        .asOptional();
  }

  private Map<String, DataType> mapping() {
    Map<String, DataType> types = new HashMap<>();
    for (String pair : call.list(Flag.MAP_COLUMN_JAVA)) {
      String[] parts = pair.split("=", -1);
      DataType type =
          JAVA_TYPES.get(parts[parts.length - 1].strip().replaceFirst("^java\\.\\w+\\.", ""));
      if (parts.length != 2 || type == null) {
        throw new Untranslatable(
            "%s: '%s' is not COLUMN=TYPE, with one of %s"
                .formatted(
                    Flag.MAP_COLUMN_JAVA,
                    pair,
                    String.join(", ", new TreeSet<>(JAVA_TYPES.keySet()))));
      }
      types.put(get(parts[0].strip(), Flag.MAP_COLUMN_JAVA).name(), type);
    }
    return types;
  }

  /** The chosen columns with their mapped types, except for those {@link #asText}. */
  Schema mapped() {
    Map<String, DataType> types = mapping();
    types.values().removeIf(DataType.STRING::equals);
    return new Schema(
        chosen().columns().stream()
            .map(column -> column.withType(types.getOrDefault(column.name(), column.type())))
            .toList());
  }

  /** Those that are mapped to String. They keep their type, so as to get Sqoop's spelling. */
  List<String> asText() {
    Map<String, DataType> types = mapping();
    return chosen().names().stream()
        .filter(name -> DataType.STRING.equals(types.get(name)))
        .toList();
  }
}
