package io.millrace.support.delimited.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.support.delimited.value.FieldParser;
import io.millrace.support.delimited.value.FieldTable;
import java.util.Arrays;

/**
 * How a column is spelt where that is known beforehand, so that nothing is guessed from its values.
 *
 * @param nullText what stands for null in this column, quoted or not
 */
public record FixedFormat(FieldParser parser, String nullText) {
  void markNulls(FieldTable table, int field) {
    byte[] marker = nullText.getBytes(UTF_8);
    int[] cells = table.cells();
    for (int row = 0, cell = 2 * field; row < table.rows(); row++, cell += 2 * table.width()) {
      int start = cells[cell];
      if (cells[cell + 1] == marker.length
          && Arrays.equals(table.data(), start, start + marker.length, marker, 0, marker.length)) {
        cells[cell + 1] = FieldTable.NULL;
      }
    }
  }
}
