package io.millrace.components.spark;

import io.millrace.api.Claim;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The names that one run uses beside a table. They hold its {@link Claim} and its day, by which a
 * later run knows the tables of one that was killed.
 *
 * @param table which may be qualified
 */
record WorkNames(String table, String token, long day) {
  static final String PATTERN = "*_mr_*";

  private static final Pattern NAME =
      Pattern.compile("(.+)_mr_(" + Claim.TOKEN.replace('-', '_') + ")_(\\d{1,6})(?:_old|_twin)?");

  static WorkNames of(String table, Claim claim) {
    return new WorkNames(table, claim.token(), LocalDate.now(ZoneOffset.UTC).toEpochDay());
  }

  /** Reads a table's name, in a database that is named with its dot; null if it is no such name. */
  static @Nullable WorkNames parse(String database, String name) {
    Matcher parts = NAME.matcher(name);
    return parts.matches()
        ? new WorkNames(
            database + parts.group(1),
            parts.group(2).replace('_', '-'),
            Long.parseLong(parts.group(3)))
        : null;
  }

  boolean hasLapsed() {
    return Claim.hasLapsed(token, Instant.EPOCH.plus(day + 1, ChronoUnit.DAYS));
  }

  String target() {
    return Sql.name(table);
  }

  String work() {
    return beside("");
  }

  /** The name that the target has between the two renames which replace it. */
  String retired() {
    return beside("_old");
  }

  /** The table through which a {@link Detour} writes the target's folder. */
  String twin() {
    return beside("_twin");
  }

  /** How the names of the files start that a {@link Copy} writes. */
  String filePrefix() {
    return "part-mr" + token.substring(token.lastIndexOf('-') + 1) + "x";
  }

  private String beside(String ending) {
    return Sql.name(table + "_mr_" + token.replace('-', '_') + "_" + day + ending);
  }
}
