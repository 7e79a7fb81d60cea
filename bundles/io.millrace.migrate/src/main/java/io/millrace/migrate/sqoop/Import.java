package io.millrace.migrate.sqoop;

import io.millrace.api.data.Batch;
import io.millrace.api.data.Column;
import io.millrace.migrate.Draft;
import io.millrace.migrate.Entries;
import io.millrace.migrate.Untranslatable;
import io.millrace.support.text.ValueText;
import org.jspecify.annotations.Nullable;

/** The job of {@code sqoop import}. */
final class Import {
  private static final String CONDITIONS = "$CONDITIONS";

  private final Translation command;
  private final Call call;
  private final Draft job;

  Import(Translation command, Draft job) {
    this.command = command;
    this.job = job;
    call = command.call();
  }

  void build() {
    checkFlags();
    Entries read = command.jdbc(job, Translation.READ, "JdbcInput");
    Columns columns;
    if (call.has(Flag.QUERY)) {
      String query = call.require(Flag.QUERY).replace(CONDITIONS, "(1 = 1)");
      columns = new Columns(call, null, null, command.database().sample(query, 0).schema());
      read.text("query", query);
    } else {
      columns = Columns.ofTable(call, command.database());
      read.text("schemaName", columns.schemaName()).text("table", columns.table());
    }
    read.text("where", where(columns));
    FileTarget files =
        call.has(Flag.HBASE_TABLE) || call.has(Flag.HIVE_IMPORT) ? null : new FileTarget(command);
    if (call.has(Flag.COLUMNS)
        || call.has(Flag.MAP_COLUMN_JAVA)
        || (files != null && files.merges())) {
      read.set("schema", columns.mapped());
    }
    read.set("incremental", Increments.settings(command, columns));
    command.inParallel(read).text("splitBy", splitColumn(columns)).set("dieOnError", true);
    if (call.has(Flag.HIVE_IMPORT)) {
      HiveTarget.write(command, job, columns);
    } else if (files == null) {
      HBaseTarget.write(command, job, columns);
    } else {
      files.write(job, columns);
    }
  }

  private void checkFlags() {
    if (!call.has(Flag.TABLE) && !call.has(Flag.QUERY)) {
      throw new Untranslatable("sqoop import needs --table or --query");
    }
    call.atMostOne(Flag.TABLE, Flag.QUERY);
    call.atMostOne(Flag.TARGET_DIR, Flag.WAREHOUSE_DIR);
    call.atMostOne(Flag.DELETE_TARGET_DIR, Flag.APPEND);
    call.atMostOne(Flag.DELETE_TARGET_DIR, Flag.INCREMENTAL);
    call.atMostOne(Flag.HBASE_TABLE, Flag.AS_AVRODATAFILE, Flag.AS_PARQUETFILE);
    call.needs(Flag.INCREMENTAL, Flag.CHECK_COLUMN, Flag.LAST_VALUE);
    call.needs(Flag.CHECK_COLUMN, Flag.INCREMENTAL);
    call.needs(Flag.COLUMN_FAMILY, Flag.HBASE_TABLE);
    call.needs(Flag.HIVE_PARTITION_KEY, Flag.HIVE_PARTITION_VALUE);
    call.needs(Flag.HIVE_PARTITION_VALUE, Flag.HIVE_PARTITION_KEY);
    call.needs(
        Flag.HIVE_IMPORT,
        Flag.HIVE_DATABASE,
        Flag.HIVE_TABLE,
        Flag.HIVE_OVERWRITE,
        Flag.HIVE_PARTITION_KEY,
        Flag.CREATE_HIVE_TABLE);
    call.needs(
        Flag.HBASE_TABLE,
        Flag.COLUMN_FAMILY,
        Flag.HBASE_ROW_KEY,
        Flag.HBASE_CREATE_TABLE,
        Flag.HBASE_BULKLOAD,
        Flag.HBASE_ESCAPE_ROW_KEY);
    if (call.has(Flag.QUERY) && !call.require(Flag.QUERY).contains(CONDITIONS)) {
      throw new Untranslatable(
          "--query must hold $CONDITIONS in its WHERE; in double quotes, a shell needs \\$CONDITIONS");
    }
    if (call.has(Flag.QUERY) && !call.has(Flag.HBASE_TABLE) && !call.has(Flag.HIVE_IMPORT)) {
      call.needs(Flag.TARGET_DIR, Flag.QUERY);
    }
  }

  /** The rows are the same however they are split, so what cannot be split by is only noted. */
  private @Nullable String splitColumn(Columns columns) {
    String given = call.get(Flag.SPLIT_BY);
    if (given == null || command.mappers() == 1) {
      return null;
    }
    if (columns.find(given) == null && (call.has(Flag.QUERY) || !given.matches("\\w+"))) {
      job.remark("--split-by is not one of the columns, so the rows are split in another way");
      return null;
    }
    return columns.get(given, Flag.SPLIT_BY).name();
  }

  private @Nullable String where(Columns columns) {
    String where = call.has(Flag.WHERE) ? call.require(Flag.WHERE) : null;
    if (where != null && call.has(Flag.QUERY)) {
      job.remark("as in Sqoop, --where has no effect beside --query");
      where = null;
    }
    if (!call.has(Flag.BOUNDARY_QUERY) || command.mappers() == 1) {
      return where;
    }
    return where == null ? withinBounds(columns) : "(" + where + "\n) AND " + withinBounds(columns);
  }

  /** Sqoop reads nothing outside the bounds, and scripts rely on that. */
  private String withinBounds(Columns columns) {
    String query = call.require(Flag.BOUNDARY_QUERY).replace(CONDITIONS, "(1 = 1)");
    Batch bounds = command.database().sample(query, 1);
    if (bounds.size() == 0 || bounds.schema().size() < 2) {
      throw new Untranslatable(
          "--boundary-query must give a row with the lowest and the highest value");
    }
    String split =
        call.has(Flag.SPLIT_BY)
            ? call.require(Flag.SPLIT_BY)
            : columns.requireKey(Flag.SPLIT_BY).get(0);
    Column column = columns.find(split);
    String name = column == null ? split : quoted(column.name());
    for (int index = 0; index < 2; index++) {
      Object value = bounds.column(index).get(0);
      job.parameter(
          index == 0 ? "lowest" : "highest",
          new Entries()
              .set("type", bounds.schema().column(index).type())
              .text("default", value == null ? "" : ValueText.format(value)));
    }
    return "(%1$s BETWEEN :lowest AND :highest OR %1$s IS NULL)".formatted(name);
  }

  /** A schema shows in lower case the names that the database folds to upper case. */
  private String quoted(String name) {
    String url = call.require(Flag.CONNECT);
    if (url.matches("jdbc:(mysql|mariadb):.*")) {
      return '`' + name.replace("`", "``") + '`';
    }
    return name.matches("[a-z_][a-z0-9_]*") && !url.startsWith("jdbc:postgresql:")
        ? name
        : '"' + name.replace("\"", "\"\"") + '"';
  }
}
