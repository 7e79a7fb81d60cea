package io.millrace.components.formats.excel;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.millrace.api.Planner;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A rectangle of cells. Columns count from 0 and rows from 1, and the last of each is included. */
record CellRange(int firstColumn, long firstRow, int lastColumn, long lastRow) {
  private static final String CORNER = "\\$?([A-Z]{1,3})?\\$?([1-9][0-9]{0,8})?";

  private static final Pattern RANGE = Pattern.compile(CORNER + "(?::" + CORNER + ")?");

  /** Reads B3:F100, B:F, 3:100, or B3 for all from there on; throws IllegalArgumentException. */
  static CellRange parse(@Nullable String text) {
    Matcher range = RANGE.matcher(requireNonNullElse(text, "").strip().toUpperCase(Locale.ROOT));
    if (range.matches()) {
      CellRange parsed =
          new CellRange(
              range.group(1) == null ? 0 : column(range.group(1)),
              range.group(2) == null ? 1 : Long.parseLong(range.group(2)),
              range.group(3) == null ? SheetRow.MOST_COLUMNS - 1 : column(range.group(3)),
              range.group(4) == null ? Long.MAX_VALUE : Long.parseLong(range.group(4)));
      if (parsed.firstColumn <= parsed.lastColumn && parsed.firstRow <= parsed.lastRow) {
        return parsed;
      }
    }
    throw new IllegalArgumentException(
        "'" + text + "' is not a range of cells, such as B3:F100, B:F or B3");
  }

  static void check(@Nullable String text, String setting, Planner planner) {
    try {
      if (planner.isKnown(setting)) {
        parse(text);
      }
    } catch (IllegalArgumentException e) {
      planner.problem(requireNonNull(e.getMessage()), setting);
    }
  }

  /** The column of a reference such as AB12. */
  static int column(String reference) {
    int column = 0;
    for (int at = 0; at < reference.length() && reference.charAt(at) >= 'A'; at++) {
      column = 26 * column + (reference.charAt(at) & 0x1F);
    }
    return column - 1;
  }

  static String letters(int column) {
    return (column < 26 ? "" : letters(column / 26 - 1)) + (char) ('A' + column % 26);
  }
}
