package io.millrace.support.delimited.value;

import io.millrace.api.Planner;
import io.millrace.api.data.Column;
import io.millrace.api.data.VectorBuilder;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.Map;

/** The {@code patterns} setting of a component that writes dates and times as text. */
public final class Patterns {
  public static final String HELP =
      "Patterns such as dd/MM/yyyy, by column, for dates and times that are not to be ISO. An instant is shown in UTC.";

  private Patterns() {}

  public static void check(Map<String, String> patterns, Planner planner) {
    for (Map.Entry<String, String> entry : patterns.entrySet()) {
      int index = planner.column(planner.input(), entry.getKey(), "patterns", entry.getKey());
      if (index >= 0 && planner.isKnown("patterns", entry.getKey())) {
        checkPattern(planner.input().column(index), entry.getValue(), planner);
      }
    }
  }

  private static void checkPattern(Column column, String pattern, Planner planner) {
    if (!column.type().kind().isTemporal()) {
      planner.problem(
          "a pattern spells a date or time, and this column is " + column.type(),
          "patterns",
          column.name());
      return;
    }
    VectorBuilder sample = VectorBuilder.of(column.type(), 1);
    sample.add(
        switch (column.type().kind()) {
          case TIME -> LocalTime.NOON;
          case INSTANT -> Instant.EPOCH;
          default -> LocalDate.EPOCH;
        });
    try {
      ValueWriter.of(column.type(), '.', pattern).write(sample.build(), 0, new TextBuffer());
    } catch (IllegalArgumentException e) {
      planner.problem(
          "'" + pattern + "' is not a pattern: " + e.getMessage(), "patterns", column.name());
    } catch (DateTimeException e) {
      planner.problem(
          "'" + pattern + "' shows something that a " + column.type() + " does not have",
          "patterns",
          column.name());
    }
  }
}
