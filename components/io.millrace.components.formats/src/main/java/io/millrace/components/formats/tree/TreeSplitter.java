package io.millrace.components.formats.tree;

import io.millrace.api.data.ValueException;
import io.millrace.components.formats.fields.Splitter;
import io.millrace.components.formats.fields.TextTable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/** Finds the records in a line or value that is a whole XML or JSON document. */
public class TreeSplitter implements Splitter {
  private final Selection selection;
  private final Parsers parsers;
  private final Loop loop;
  private final List<Node> found = new ArrayList<>();

  /** Opens UTF-8 text. */
  public interface Parsers {
    TreeParser open(byte[] data, int start, int length, Loop loop) throws IOException;
  }

  public TreeSplitter(Selection selection, Parsers parsers) {
    this.selection = selection;
    this.parsers = parsers;
    loop = new Loop(selection, found::add);
  }

  @Override
  public final void split(byte[] data, int start, int end, long line, TextTable table) {
    loop.reset();
    found.clear();
    if (start == end) {
      return;
    }
    try (TreeParser parser = parsers.open(data, start, end - start, loop)) {
      for (boolean more = true; more; found.clear()) {
        try {
          more = parser.advance();
        } catch (ValueException e) {
          throw new ValueException(
              e.code(),
              e.getMessage() + " (at " + parser.place().replaceFirst("^1:", "column ") + ")");
        }
        for (int index = 0; index < found.size(); index++) {
          table.addRow(line);
          selection.fill(found.get(index), table);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
