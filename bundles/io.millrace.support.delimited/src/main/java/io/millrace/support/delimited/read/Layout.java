package io.millrace.support.delimited.read;

import java.util.ArrayList;
import java.util.List;

/**
 * Where one input keeps the schema's columns.
 *
 * @param fields for each column, the index of its field
 * @param width how many fields a record has
 */
record Layout(Syntax syntax, List<Integer> fields, int width) {
  static Layout inOrder(Syntax syntax, int width) {
    List<Integer> fields = new ArrayList<>();
    for (int field = 0; field < width; field++) {
      fields.add(field);
    }
    return new Layout(syntax, fields, width);
  }

  /** Whether a scanned record is a line that holds no row. In a one-column file, each line does. */
  boolean isEmptyLine(RecordScanner scanner, int start, int fieldCount) {
    if (width == 1 || fieldCount != 1) {
      return false;
    }
    return syntax.isBlank(
        scanner.data(), start, textEnd(scanner.data(), start, scanner.position()));
  }

  /** Where a record ends without its line end. */
  int textEnd(byte[] data, int start, int end) {
    int longest = syntax.usualLineEnds ? 2 : syntax.lineSeparator.length;
    for (int at = Math.max(start, end - longest); at < end; at++) {
      if (syntax.lineEndAt(data, at, end) == end - at) {
        return at;
      }
    }
    return end;
  }
}
