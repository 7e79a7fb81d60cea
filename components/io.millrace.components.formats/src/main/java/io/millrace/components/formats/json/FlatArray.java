package io.millrace.components.formats.json;

import io.millrace.components.formats.fields.KeptRecords;
import io.millrace.components.formats.fields.Records;
import io.millrace.components.formats.fields.TextTable;
import io.millrace.components.formats.tree.Loop;
import io.millrace.components.formats.tree.Node;
import io.millrace.components.formats.tree.Selection;
import io.millrace.components.formats.tree.TreeParser;
import io.millrace.components.formats.tree.TreeSplitter;
import io.millrace.support.delimited.read.Utf8;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A short cut through a document that is an array of objects of plain values. From the first item
 * that is anything else, or the last, the rest of the document is left to Jackson.
 */
final class FlatArray implements Records {
  private static final int FIRST_BUFFER = 8 << 10;
  private static final int LARGEST_BUFFER = 512 << 10;
  private static final int ZEROS = 2 * Long.BYTES;

  private final String name;
  private final InputStream in;
  private final Selection selection;
  private final FlatObjects objects;
  private final TreeSplitter.Parsers parsers;
  private final Rest rests;
  private @Nullable Records rest;
  private byte[] data = new byte[ZEROS];
  private int at;
  private int limit;
  private int validEnd;
  private boolean ended;
  private boolean inArray;

  // What stands before the position: whole lines, and bytes in its own line.
  private long lines;
  private long columns;

  /** Opens text that stands after so many lines and columns. */
  interface Rest {
    Records open(InputStream utf8, long lines, long columns) throws IOException;
  }

  FlatArray(
      String name,
      InputStream utf8,
      Selection selection,
      Map<String, Integer> keys,
      TreeSplitter.Parsers parsers,
      Rest rests) {
    this.name = name;
    this.selection = selection;
    this.parsers = parsers;
    this.rests = rests;
    in = utf8;
    objects = new FlatObjects(selection, keys, true);
  }

  @Override
  public @Nullable Piece next() throws IOException {
    while (rest == null) {
      KeptRecords records = new KeptRecords(name);
      TextTable table = new TextTable(selection.width(), data, records);
      boolean more = true;
      while (more && !table.isFull()) {
        more = readItem(table, records);
      }
      if (table.rows() > 0) {
        return Piece.of(table);
      }
      if (ended || limit - at >= LARGEST_BUFFER) {
        handOver();
      } else {
        refill();
      }
    }
    return rest.next();
  }

  /** Takes an item only if another object follows, so that the rest is an array again. */
  private boolean readItem(TextTable table, KeptRecords records) {
    long lineEnds = objects.lineEnds();
    int start = at;
    if (!inArray) {
      int bracket = objects.afterSpace(data, at);
      if (data[bracket] != '[') {
        return false;
      }
      start = objects.afterSpace(data, bracket + 1);
    }
    table.addRow(lines + objects.lineEnds() - lineEnds + 1);
    int end = objects.read(data, start, limit, table);
    int comma = end < 0 ? limit : objects.afterSpace(data, end);
    int next = data[comma] == ',' ? objects.afterSpace(data, comma + 1) : limit;
    if (next >= validEnd || data[next] != '{') {
      table.truncate(table.rows() - 1);
      return false;
    }
    selection.sawRecord();
    records.add(new Item(data, start, end));
    pass(next, objects.lineEnds() - lineEnds);
    return true;
  }

  private void pass(int to, long lineEnds) {
    if (lineEnds == 0) {
      columns += to - at;
    } else {
      lines += lineEnds;
      columns = 0;
      while (data[to - (int) columns - 1] != '\n') {
        columns++;
      }
    }
    at = to;
    inArray = true;
  }

  /** Tables borrow the buffer, so each filling gets a new one. */
  private void refill() throws IOException {
    int size = Math.min(LARGEST_BUFFER, Math.max(FIRST_BUFFER, 4 * limit));
    byte[] fresh = new byte[size + ZEROS];
    int kept = limit - at;
    System.arraycopy(data, at, fresh, 0, kept);
    data = fresh;
    at = 0;
    limit = kept + in.readNBytes(data, kept, size - kept);
    ended = limit < size;
    int invalid = Utf8.firstInvalid(data, 0, limit);
    validEnd = invalid < 0 ? limit : invalid;
  }

  private void handOver() throws IOException {
    ByteArrayOutputStream head = new ByteArrayOutputStream();
    if (inArray) {
      head.write('[');
      columns--;
    }
    head.write(data, at, limit - at);
    rest =
        rests.open(
            new SequenceInputStream(new ByteArrayInputStream(head.toByteArray()), in),
            lines,
            columns);
  }

  @Override
  public void close() throws IOException {
    try (in) {
      if (rest != null) {
        rest.close();
      }
    }
  }

  /** Its text is that of any other record of a document: JSON without white space. */
  private final class Item {
    private final byte[] text;
    private final int start;
    private final int end;

    Item(byte[] text, int start, int end) {
      this.text = text;
      this.start = start;
      this.end = end;
    }

    @Override
    public String toString() {
      List<Node> found = new ArrayList<>();
      try (TreeParser parser =
          parsers.open(text, start, end - start, new Loop(selection, found::add))) {
        while (found.isEmpty()) {
          parser.advance();
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      return found.get(0).toString();
    }
  }
}
