package io.millrace.components.core.log;

import io.millrace.api.Rejects;
import io.millrace.api.data.Batch;
import io.millrace.api.data.Schema;
import java.util.ArrayList;
import java.util.List;

/** A block for each row, with a line for each column. */
final class VerticalLayout implements Layout<List<String[]>> {
  private final List<String> labels = new ArrayList<>();
  private final Console console;
  private long printed;

  VerticalLayout(Schema schema, Console console) {
    this.console = console;
    String[] names = TerminalText.names(schema);
    int width = 0;
    for (String name : names) {
      width = Math.max(width, TerminalText.width(name));
    }
    for (String name : names) {
      labels.add(name + " ".repeat(width - TerminalText.width(name)) + " |");
    }
  }

  @Override
  public List<String[]> render(Batch batch, Rejects rejects) {
    return TerminalText.cells(batch);
  }

  @Override
  public void print(List<String[]> rows) {
    StringBuilder text = new StringBuilder();
    for (String[] cells : rows) {
      text.append("-- row ").append(++printed).append(" --\n");
      for (int column = 0; column < cells.length; column++) {
        text.append(labels.get(column));
        text.append(cells[column].isEmpty() ? "" : " ").append(cells[column]).append('\n');
      }
    }
    console.print(text);
  }
}
