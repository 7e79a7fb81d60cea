package io.millrace.review.lineage;

import io.millrace.review.Redactor;
import java.util.ArrayList;
import java.util.List;

/** Lineage for a terminal. */
public final class LineageText {
  private static final int WIDEST_ALIGNED = 32;

  private LineageText() {}

  public static String of(Lineage lineage) {
    StringBuilder text = new StringBuilder();
    lineage.inputs().keySet().forEach(input -> line(text, "", "reads " + input.title()));
    lineage
        .outputs()
        .forEach(
            (output, traced) -> {
              line(text.append(text.isEmpty() ? "" : "\n"), "", "writes " + output.title());
              columns(text, traced);
            });
    if (lineage.outputs().isEmpty()) {
      line(text, "", "writes no rows");
    }
    if (!lineage.untraced().isEmpty()) {
      line(text.append('\n'), "", "not traced: " + String.join(", ", lineage.untraced()));
    }
    return text.toString();
  }

  private static void columns(StringBuilder text, Traced traced) {
    int longest = traced.columns().keySet().stream().mapToInt(String::length).max().orElse(0);
    int width = Math.min(WIDEST_ALIGNED, Math.max(longest, "(rows)".length()));
    traced.columns().forEach((name, trail) -> entry(text, name, width, lines(trail, true)));
    entry(text, "(rows)", width, lines(traced.rows(), false));
  }

  /** What there is to say of a trail, a line each. */
  public static List<String> lines(Trail trail, boolean withSteps) {
    List<String> lines = new ArrayList<>(trail.phrases());
    if (withSteps) {
      lines.addAll(trail.steps());
    }
    trail.doubts().forEach(doubt -> lines.add("uncertain: " + doubt));
    return lines;
  }

  private static void entry(StringBuilder text, String name, int width, List<String> lines) {
    String label = Redactor.oneLine(name);
    for (String line : lines) {
      line(text, "  " + label + " ".repeat(Math.max(0, width - label.length()) + 2), line);
      label = "";
    }
  }

  private static void line(StringBuilder text, String start, String line) {
    text.append(start).append(Redactor.oneLine(line)).append('\n');
  }
}
