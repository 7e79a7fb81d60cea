package io.millrace.studio.forms.grid;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Rows as spreadsheets put them on the clipboard: tabs between cells, and quotes where needed. */
public final class TabbedText {
  /** Quotes count only around what needs them, so that a Java string keeps its own. */
  private static final Pattern CELL =
      Pattern.compile(
          "\\G(?:\"((?:[^\"\\t\\n]|\"\")*+[\\t\\n](?:[^\"]|\"\")*+)\"|([^\\t\\n]*+))(\\t|\\n|\\z)");

  private TabbedText() {}

  public static String write(List<List<String>> rows) {
    return rows.stream()
        .map(row -> row.stream().map(TabbedText::quoted).collect(joining("\t")))
        .collect(joining("\n"));
  }

  public static List<List<String>> read(String text) {
    List<List<String>> rows = new ArrayList<>();
    List<String> row = new ArrayList<>();
    String lines = text.replace("\r\n", "\n");
    Matcher cell = CELL.matcher(lines);
    while (cell.find() && (cell.start() < lines.length() || !row.isEmpty())) {
      row.add(cell.group(1) == null ? cell.group(2) : cell.group(1).replace("\"\"", "\""));
      if (!cell.group(3).equals("\t")) {
        rows.add(row);
        row = new ArrayList<>();
      }
    }
    return rows;
  }

  private static String quoted(String cell) {
    return cell.contains("\t") || cell.contains("\n")
        ? '"' + cell.replace("\"", "\"\"") + '"'
        : cell;
  }
}
