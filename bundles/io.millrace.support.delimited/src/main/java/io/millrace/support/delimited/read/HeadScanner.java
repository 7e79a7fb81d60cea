package io.millrace.support.delimited.read;

import static java.util.Objects.requireNonNullElse;

import io.millrace.support.delimited.value.FieldTable;
import java.util.ArrayList;
import java.util.List;

/** Reads the first records of an input as text, under one syntax that it may or may not have. */
final class HeadScanner {
  static final int MOST_FIELDS = 65_536;

  private final Syntax syntax;
  private final Chunker.Head head;
  private final RecordScanner scanner;
  private int[] cells = new int[128];

  /**
   * One record.
   *
   * @param fields without the space around them; empty if the record's quotes make no sense
   */
  record Line(List<String> fields, int start, int end) {}

  HeadScanner(Syntax syntax, Chunker.Head head) {
    this.syntax = syntax;
    this.head = head;
    scanner = new RecordScanner(syntax, head.data, head.start, head.end);
  }

  Syntax syntax() {
    return syntax;
  }

  Line at(int start) {
    scanner.seek(start);
    int count = scanner.scan(cells, 0, cells.length);
    if (2 * count > cells.length && count <= MOST_FIELDS) {
      cells = new int[2 * count];
      return at(start);
    }
    List<String> fields = new ArrayList<>();
    if (count <= MOST_FIELDS && scanner.flaw() == RecordScanner.Flaw.NONE) {
      FieldTable table = new FieldTable(scanner.data(), cells, count, 1);
      for (int field = 0; field < count; field++) {
        fields.add(requireNonNullElse(table.text(0, field), "").replace('\u00a0', ' ').strip());
      }
    }
    return new Line(fields, start, scanner.position());
  }

  /** The first records that are not blank. */
  List<Line> first(int count) {
    List<Line> lines = new ArrayList<>();
    for (int at = head.start; at < head.end && lines.size() < count; ) {
      Line line = at(at);
      if (!syntax.isBlank(head.data, at, line.end())) {
        lines.add(line);
      }
      at = line.end();
    }
    return lines;
  }
}
