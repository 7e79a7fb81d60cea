package io.millrace.migrate.sqoop;

import io.millrace.migrate.Untranslatable;
import io.millrace.support.text.Names;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The word after {@code sqoop}. */
public enum Tool {
  IMPORT("Copy a table or a query to HDFS or HBase."),
  IMPORT_ALL_TABLES("Copy each table to a directory of its name."),
  EXPORT("Copy files to a table, all or nothing."),
  EVAL("Run a statement, or print a query's rows."),
  LIST_TABLES("Print the tables' names."),
  LIST_DATABASES("Print the databases' names."),
  JOB("Save a command under a name, and run it later.");

  private final String help;

  Tool(String help) {
    this.help = help;
  }

  /**
   * Finds a tool.
   *
   * @throws Untranslatable if there is none of that name
   */
  public static Tool named(String word) {
    for (Tool tool : values()) {
      if (tool.toString().equals(word)) {
        return tool;
      }
    }
    List<String> names = Stream.of(values()).map(Tool::toString).toList();
    throw new Untranslatable(
        word.startsWith("-")
            ? "the tool's name comes first: one of " + String.join(", ", names)
            : "the Sqoop tool '" + word + "' is not supported" + Names.hint(word, names));
  }

  /** Whether it moves rows between a database and a cluster. */
  public boolean transfers() {
    return this == IMPORT || this == IMPORT_ALL_TABLES || this == EXPORT;
  }

  public String help() {
    return help;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
