package io.millrace.migrate.sqoop;

import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The lines of Sqoop's log that scripts look for.
 *
 * @param report as {@code --report} writes it
 */
public record SqoopSummary(Translation command, Map<?, ?> report) {
  private @Nullable Object field(String component, String name) {
    return report.get("components") instanceof Map<?, ?> components
            && components.get(component) instanceof Map<?, ?> fields
        ? fields.get(name)
        : null;
  }

  private long count(String component, String name) {
    return field(component, name) instanceof Number number ? number.longValue() : 0;
  }

  /** Where the next incremental import starts, if this one has committed any rows. */
  public @Nullable String lastValue() {
    return field(Translation.READ, "LAST_VALUE") instanceof String position
        ? Increments.lastValue(position, command.zone())
        : null;
  }

  /** What to print after a run that succeeded. */
  public String counters(double seconds) {
    Call call = command.call();
    if (call.tool() == Tool.EVAL && field(Translation.READ, "type") == null) {
      return count(Translation.WRITE, "NB_LINE_AFFECTED") + " row(s) updated.\n";
    }
    if (!call.tool().transfers()) {
      return "";
    }
    boolean export = call.tool() == Tool.EXPORT;
    long rows = count(Translation.READ, "NB_LINE");
    long bytes = count(export ? Translation.READ : Translation.WRITE, "NB_BYTE");
    return String.format(
            Locale.ROOT,
            "Map input records=%d\nMap output records=%1$d\nTransferred %d bytes in %.4f seconds (%.4f bytes/sec)\n%s %1$d records.\n",
            rows,
            bytes,
            seconds,
            bytes / seconds,
            export ? "Exported" : "Retrieved")
        + (call.has(Flag.INCREMENTAL) ? nextIncrement(call) : "");
  }

  private String nextIncrement(Call call) {
    String moved = lastValue();
    String value = moved == null ? call.get(Flag.LAST_VALUE) : moved;
    return (moved == null ? "No new rows detected since last import.\n" : "")
        + "The next incremental import takes:\n  --incremental %s\n  --check-column %s\n%s"
            .formatted(
                call.get(Flag.INCREMENTAL),
                call.get(Flag.CHECK_COLUMN),
                value == null ? "" : "  --last-value " + value + "\n");
  }

  /** Names the flag for a failure that names only a job's setting. */
  public String advice() {
    String error = String.valueOf(report.get("error"));
    if (error.contains("escapeKey")) {
      return "add " + Flag.HBASE_ESCAPE_ROW_KEY + " to keep such rows apart\n";
    }
    if (error.contains("clearStagingTable")) {
      return "add " + Flag.CLEAR_STAGING_TABLE + " to delete those rows\n";
    }
    if (error.contains("createIfNotExists") && command.call().has(Flag.HBASE_TABLE)) {
      return "add " + Flag.HBASE_CREATE_TABLE + " to create it\n";
    }
    return error.contains("the record has") && command.call().tool() == Tool.EXPORT
        ? "check --input-fields-terminated-by and --input-optionally-enclosed-by, or list the file's columns in --columns\n"
        : "";
  }
}
