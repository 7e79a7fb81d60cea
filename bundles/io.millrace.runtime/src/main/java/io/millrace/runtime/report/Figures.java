package io.millrace.runtime.report;

import java.util.List;
import java.util.StringJoiner;

/** Counts and times for people, the same in every locale. */
public final class Figures {
  private Figures() {}

  public static String count(long number) {
    StringBuilder digits = new StringBuilder(Long.toString(number));
    for (int at = digits.length() - 3; at > (number < 0 ? 1 : 0); at -= 3) {
      digits.insert(at, ',');
    }
    return digits.toString();
  }

  public static String rows(long number) {
    return count(number) + (number == 1 ? " row" : " rows");
  }

  public static String time(long millis) {
    if (millis < 1000) {
      return millis + " ms";
    }
    long seconds = millis / 1000;
    if (seconds < 60) {
      return seconds + "." + millis % 1000 / 100 + " s";
    }
    return seconds < 3600
        ? seconds / 60 + " min " + seconds % 60 + " s"
        : seconds / 3600 + " h " + seconds % 3600 / 60 + " min";
  }

  /**
   * Lines up cells, with the columns from {@code firstNumber} to {@code lastNumber} to the right.
   */
  public static String table(List<List<String>> rows, int firstNumber, int lastNumber) {
    int[] widths = new int[rows.get(0).size()];
    for (List<String> row : rows) {
      for (int column = 0; column < widths.length; column++) {
        widths[column] = Math.max(widths[column], row.get(column).length());
      }
    }
    StringJoiner table = new StringJoiner("\n");
    for (List<String> row : rows) {
      StringJoiner line = new StringJoiner("  ");
      for (int column = 0; column < widths.length; column++) {
        String cell = row.get(column);
        String padding = " ".repeat(widths[column] - cell.length());
        line.add(column >= firstNumber && column <= lastNumber ? padding + cell : cell + padding);
      }
      table.add(line.toString().stripTrailing());
    }
    return table.toString();
  }
}
