package io.millrace.migrate.sqoop;

import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The flags that change what a command does. {@link OtherFlags} has the rest of Sqoop's. */
public enum Flag {
  CONNECT(For.DATABASE, "URL", "The JDBC URL."),
  USERNAME(For.DATABASE, "NAME", "The database's user."),
  PASSWORD(For.DATABASE, "TEXT", "The password. Other users can see it; prefer SQOOP_PASSWORD."),
  P(For.DATABASE, "", "Ask for the password, unless SQOOP_PASSWORD is set."),
  PASSWORD_FILE(For.DATABASE, "PATH", "A file on the cluster, or a URI, that holds the password."),
  PASSWORD_ALIAS(For.DATABASE, "NAME", "The password's name in a Hadoop credential provider."),
  DRIVER(For.DATABASE, "CLASS", "The driver's class, where the URL does not tell."),
  CONNECTION_PARAM_FILE(For.DATABASE, "FILE", "Properties for the driver."),
  SCHEMA(For.DATABASE, "NAME", "The schema of the tables. Sqoop takes it after --."),
  CONF(For.DATABASE, "FILE", "Hadoop properties as XML, like those of -D."),
  FS(For.DATABASE, "URI", "The default file system."),
  LIBJARS(For.DATABASE, "A,B", "Further jars, such as a driver."),
  EMIT(For.DATABASE, "FILE", "Save the job instead of running it. Not in Sqoop."),
  REPORT(For.DATABASE, "FILE", "Write the status and counters as JSON. Not in Sqoop."),

  TABLE(For.ONE_TABLE, "NAME", "The table or view."),
  COLUMNS(For.ONE_TABLE, "A,B", "Only these columns, in this order."),
  MAP_COLUMN_JAVA(For.ONE_TABLE, "A=TYPE,..", "Give columns another Java type."),
  NUM_MAPPERS(
      For.TRANSFER, "N", "Also -m. The ranges that an import reads in parallel. Default: 4."),

  FIELDS_TERMINATED_BY(For.TRANSFER, "CHAR", "Default: a comma."),
  LINES_TERMINATED_BY(For.TRANSFER, "CHAR", "Default: \\n."),
  ENCLOSED_BY(For.TRANSFER, "CHAR", "Around each field."),
  OPTIONALLY_ENCLOSED_BY(For.TRANSFER, "CHAR", "Around a field that holds a delimiter."),
  ESCAPED_BY(For.TRANSFER, "CHAR", "Before an encloser, or without one, before a delimiter."),
  MYSQL_DELIMITERS(For.TRANSFER, "", "A backslash escapes, and ' encloses optionally."),
  NULL_STRING(For.TRANSFER, "TEXT", "Null in a text column. Default: null."),
  NULL_NON_STRING(For.TRANSFER, "TEXT", "Null in any other column. Default: null."),
  INPUT_FIELDS_TERMINATED_BY(For.TRANSFER, "CHAR", For.READING),
  INPUT_LINES_TERMINATED_BY(For.TRANSFER, "CHAR", For.READING),
  INPUT_ENCLOSED_BY(For.TRANSFER, "CHAR", For.READING),
  INPUT_OPTIONALLY_ENCLOSED_BY(For.TRANSFER, "CHAR", For.READING),
  INPUT_ESCAPED_BY(For.TRANSFER, "CHAR", For.READING),
  INPUT_NULL_STRING(For.TRANSFER, "TEXT", "For an export. Default: null."),
  INPUT_NULL_NON_STRING(For.TRANSFER, "TEXT", "For an export. Default: null, or nothing."),

  QUERY(For.QUERIES, "SQL", "Also -e. For an import, a query that holds $CONDITIONS."),
  WHERE(For.IMPORT, "SQL", "A condition that the table's rows must meet."),
  SPLIT_BY(For.IMPORT, "COLUMN", "The column whose ranges are read in parallel."),
  BOUNDARY_QUERY(For.IMPORT, "SQL", "Gives the lowest and highest split value to import."),
  TARGET_DIR(For.IMPORT, "PATH", "Default: the table's name in the user's home on the cluster."),
  WAREHOUSE_DIR(For.IMPORTS, "PATH", "The directory above that of the table's name."),
  DELETE_TARGET_DIR(For.IMPORT, "", "Replace the directory, once all rows are written."),
  APPEND(For.IMPORT, "", "Add files to the directory."),
  AS_TEXTFILE(For.IMPORTS, "", "The default."),
  AS_AVRODATAFILE(For.IMPORTS, "", "Write Avro."),
  AS_PARQUETFILE(For.IMPORTS, "", "Write Parquet."),
  COMPRESS(For.IMPORTS, "", "Also -z. Compress with gzip, or Avro with deflate."),
  COMPRESSION_CODEC(For.IMPORTS, "CODEC", "gzip, deflate, bzip2, lz4, snappy, or its class."),
  HIVE_IMPORT(For.IMPORTS, "", "Write to a Parquet table of the Hive metastore, through Spark."),
  HIVE_DATABASE(For.IMPORTS, "NAME", "Default: default."),
  HIVE_TABLE(For.IMPORT, "NAME", "Default: the name of --table."),
  HIVE_OVERWRITE(
      For.IMPORTS, "", "Replace the table, or the partition, once all rows are written."),
  HIVE_PARTITION_KEY(For.IMPORTS, "NAME", "The table's partition column, which the rows lack."),
  HIVE_PARTITION_VALUE(For.IMPORTS, "TEXT", "Its value for all rows."),
  CREATE_HIVE_TABLE(For.IMPORTS, "", "Fail if the table exists."),
  HIVE_DROP_IMPORT_DELIMS(For.IMPORTS, "", "Drop \\n, \\r and \\001 from text values."),
  HIVE_DELIMS_REPLACEMENT(For.IMPORTS, "TEXT", "Replace them."),
  INCREMENTAL(For.IMPORT, "MODE", "append or lastmodified."),
  CHECK_COLUMN(For.IMPORT, "COLUMN", "The column that tells which rows are new."),
  LAST_VALUE(For.IMPORT, "VALUE", "What the last run printed."),
  MERGE_KEY(For.IMPORT, "A,B", "With lastmodified: new rows replace the directory's by this key."),
  HBASE_TABLE(For.IMPORT, "NAME", "Write to HBase."),
  COLUMN_FAMILY(For.IMPORT, "NAME", "The family of all cells."),
  HBASE_ROW_KEY(For.IMPORT, "A,B", "Default: the split column, else the primary key."),
  HBASE_CREATE_TABLE(For.IMPORT, "", "Create a missing table or family."),
  HBASE_BULKLOAD(For.IMPORT, "", "Write HFiles and load them."),
  HBASE_ESCAPE_ROW_KEY(For.IMPORT, "", "Escape each _ in a row key's parts. Not in Sqoop."),
  EXCLUDE_TABLES(For.ALL_TABLES, "A,B", "Leave these out."),

  EXPORT_DIR(For.EXPORT, "PATH", "A directory, a file or a glob."),
  UPDATE_KEY(For.EXPORT, "A,B", "Update the rows that have these values."),
  UPDATE_MODE(For.EXPORT, "MODE", "updateonly (the default) or allowinsert."),
  STAGING_TABLE(For.EXPORT, "NAME", "A table that takes all rows first."),
  CLEAR_STAGING_TABLE(For.EXPORT, "", "Delete the rows that it holds."),

  CREATE(For.JOB, "NAME", "Save the command after --."),
  EXEC(For.JOB, "NAME", "Run it, with the flags after -- in place of its own."),
  SHOW(For.JOB, "NAME", "Print it."),
  DELETE(For.JOB, "NAME", "Forget it."),
  LIST(For.JOB, "", "Print all names.");

  private static final Map<String, String> SHORT =
      Map.of("m", "num-mappers", "e", "query", "z", "compress");

  @SuppressWarnings("ImmutableEnumChecker") // Set.of is immutable.
  private final Set<Tool> tools;

  private final String argument;
  private final String help;

  private static final class For {
    static final String READING = "For an export. Default: the flag without input-.";
    static final Set<Tool> JOB = Set.of(Tool.JOB);
    static final Set<Tool> DATABASE = Set.copyOf(EnumSet.complementOf(EnumSet.of(Tool.JOB)));
    static final Set<Tool> IMPORT = Set.of(Tool.IMPORT);
    static final Set<Tool> EXPORT = Set.of(Tool.EXPORT);
    static final Set<Tool> ALL_TABLES = Set.of(Tool.IMPORT_ALL_TABLES);
    static final Set<Tool> IMPORTS = Set.of(Tool.IMPORT, Tool.IMPORT_ALL_TABLES);
    static final Set<Tool> ONE_TABLE = Set.of(Tool.IMPORT, Tool.EXPORT);
    static final Set<Tool> QUERIES = Set.of(Tool.IMPORT, Tool.EVAL);
    static final Set<Tool> TRANSFER = Set.of(Tool.IMPORT, Tool.IMPORT_ALL_TABLES, Tool.EXPORT);
  }

  Flag(Set<Tool> tools, String argument, String help) {
    this.tools = tools;
    this.argument = argument;
    this.help = help;
  }

  /** Finds a flag by its long or short name, without the hyphens before it. */
  static @Nullable Flag named(String name) {
    String spelt = name.equals("P") ? "-P" : "--" + SHORT.getOrDefault(name, name);
    return Stream.of(values())
        .filter(flag -> flag.toString().equals(spelt))
        .findFirst()
        .orElse(null);
  }

  public static List<Flag> of(Tool tool) {
    return Stream.of(values()).filter(flag -> flag.tools.contains(tool)).toList();
  }

  /** What its value is called; empty if it takes none. */
  public String argument() {
    return argument;
  }

  public String help() {
    return help;
  }

  @Override
  public String toString() {
    return this == P ? "-P" : "--" + name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
