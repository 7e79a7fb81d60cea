package io.millrace.components.jdbc.read;

import io.millrace.api.settings.Setting;
import io.millrace.api.settings.Shorthand;
import org.jspecify.annotations.Nullable;

/** The {@code incremental} setting of JdbcInput. */
public record Incremental(
    @Setting(help = "The column that tells which rows are new or changed.") @Shorthand
        String column,
    @Setting(
            help =
                "rising reads each row once, when its value is above the last run's. lastModified also reads again what changed shortly before the last run. untilNow reads each change once, up to the database's clock, as Sqoop's lastmodified does. Unless set, a date or time is lastModified and all else is rising.")
        @Nullable Mode mode,
    @Setting(
            help =
                "How far lastModified reaches back before the last run's newest row. It must exceed the longest transaction that writes the table. The other modes wait this long for such a transaction to end.",
            defaultValue = "3600",
            min = 0)
        long overlapSeconds,
    @Setting(help = "Where the first run starts: above this value, or at this time.")
        @Nullable String start,
    @Setting(
            help =
                "Keeps the position under this name. Unless set, each database, table, query, condition and parameter value has its own.",
            advanced = true)
        @Nullable String name) {

  /** The name under which the new position is published. */
  public static final String LAST_VALUE = "LAST_VALUE";

  /** How rows are told to be new. */
  public enum Mode {
    RISING,
    LAST_MODIFIED,
    UNTIL_NOW
  }
}
