package io.millrace.components.core.log;

import io.millrace.api.Rejects;
import io.millrace.api.data.Batch;
import io.millrace.api.data.Schema;
import java.util.ArrayList;
import java.util.List;

/**
 * Aligned columns. Rows are measured and printed a page at a time, so memory stays bounded; a page
 * that needs wider columns starts under a new heading.
 */
final class TableLayout implements Layout<List<String[]>> {
  private static final int PAGE_ROWS = 1000;
  private static final int PAGE_CHARACTERS = 1 << 20;

  /** A longer value juts out of its row, rather than have every other row padded to match. */
  private static final int WIDEST_COLUMN = 100;

  private final Schema schema;
  private final String[] names;
  private final int[] widths;
  private final Console console;
  private final List<String[]> page = new ArrayList<>();
  private long pageCharacters;
  private boolean headed;

  TableLayout(Schema schema, Console console) {
    this.schema = schema;
    this.console = console;
    names = TerminalText.names(schema);
    widths = new int[names.length];
    widen(names);
  }

  @Override
  public List<String[]> render(Batch batch, Rejects rejects) {
    return TerminalText.cells(batch);
  }

  @Override
  public void print(List<String[]> rows) {
    for (String[] cells : rows) {
      page.add(cells);
      for (String cell : cells) {
        pageCharacters += cell.length();
      }
      if (page.size() == PAGE_ROWS || pageCharacters >= PAGE_CHARACTERS) {
        printPage();
      }
    }
  }

  @Override
  public void end() {
    printPage();
    console.print(rule());
  }

  private void printPage() {
    boolean widened = false;
    for (String[] cells : page) {
      widened |= widen(cells);
    }
    StringBuilder text = new StringBuilder();
    if (widened || !headed) {
      text.append(rule());
      appendRow(names, text);
      text.append(page.isEmpty() ? "" : rule());
      headed = true;
    }
    for (String[] cells : page) {
      appendRow(cells, text);
    }
    page.clear();
    pageCharacters = 0;
    console.print(text);
  }

  private boolean widen(String[] cells) {
    boolean widened = false;
    for (int column = 0; column < cells.length; column++) {
      int width = Math.min(WIDEST_COLUMN, TerminalText.width(cells[column]));
      if (width > widths[column]) {
        widths[column] = width;
        widened = true;
      }
    }
    return widened;
  }

  private void appendRow(String[] cells, StringBuilder text) {
    for (int column = 0; column < cells.length; column++) {
      String padding = " ".repeat(Math.max(0, widths[column] - TerminalText.width(cells[column])));
      if (schema.column(column).type().kind().isNumber()) {
        text.append("| ").append(padding).append(cells[column]).append(' ');
      } else {
        text.append("| ").append(cells[column]).append(padding).append(' ');
      }
    }
    text.append("|\n");
  }

  private String rule() {
    StringBuilder rule = new StringBuilder();
    for (int width : widths) {
      rule.append('+').append("-".repeat(width + 2));
    }
    return rule.append("+\n").toString();
  }
}
