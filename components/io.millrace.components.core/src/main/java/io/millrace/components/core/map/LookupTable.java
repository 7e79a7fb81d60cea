package io.millrace.components.core.map;

import io.millrace.api.data.Batch;
import io.millrace.api.data.BytesVector;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.api.data.Vector;
import io.millrace.api.data.VectorBuilder;
import io.millrace.components.core.keys.KeyTable;
import io.millrace.components.core.keys.Keys;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Lookup rows to pick from. In a large table, a text column with few different values, such as a
 * country, is kept as one byte for each row, which stays in the processor's cache as text would
 * not.
 */
final class LookupTable {
  private static final int MOST_CODES = 256;

  /** A smaller table fits in the cache as it is. */
  private static final int FEWEST_CODED_ROWS = 8192;

  private final Schema schema;

  /** For a column with codes, its different values; for any other, its rows' values. */
  private final Vector[] values;

  private final byte[] @Nullable [] codes;

  private LookupTable(Batch rows) {
    schema = rows.schema();
    values = new Vector[schema.size()];
    codes = new byte[values.length][];
    for (int index = 0; index < values.length; index++) {
      values[index] = rows.column(index);
    }
  }

  static LookupTable of(Batch rows) {
    return new LookupTable(rows);
  }

  /** Returns a table that will be read often, with codes for the columns from an index on. */
  static LookupTable coded(Batch rows, int firstColumn) {
    LookupTable table = new LookupTable(rows);
    for (int index = firstColumn; index < table.values.length; index++) {
      if (rows.size() >= FEWEST_CODED_ROWS && rows.column(index) instanceof BytesVector) {
        table.encode(rows, index);
      }
    }
    return table;
  }

  private void encode(Batch rows, int index) {
    DataType type = schema.column(index).type();
    KeyTable seen = new KeyTable(List.of(type));
    Keys keys = new Keys(List.of(type));
    VectorBuilder different = VectorBuilder.of(type, MOST_CODES);
    byte[] rowCodes = new byte[rows.size()];
    for (int from = 0; from < rows.size(); from += Batch.TARGET_ROWS) {
      Batch some = rows.slice(from, Math.min(rows.size(), from + Batch.TARGET_ROWS));
      int[] ids = seen.add(keys.load(some, new int[] {index}));
      if (seen.size() > MOST_CODES) {
        return;
      }
      for (int row = 0; different.size() < seen.size(); row++) {
        if (ids[row] == different.size()) {
          different.addFrom(some.column(index), row);
        }
      }
      narrow(ids, rowCodes, from);
    }
    values[index] = different.build();
    codes[index] = rowCodes;
  }

  private static void narrow(int[] ids, byte[] rowCodes, int from) {
    for (int row = 0; row < ids.length; row++) {
      rowCodes[from + row] = (byte) ids[row];
    }
  }

  /** As {@link Batch#select}. */
  Batch select(int[] rows, int count) {
    return Batch.lazy(
        schema,
        count,
        index -> {
          byte[] rowCodes = codes[index];
          return values[index].select(
              rowCodes == null ? rows : codesOf(rowCodes, rows, count), count);
        });
  }

  private static int[] codesOf(byte[] rowCodes, int[] rows, int count) {
    int[] selected = new int[count];
    for (int i = 0; i < count; i++) {
      selected[i] = rows[i] < 0 ? -1 : rowCodes[rows[i]] & 0xFF;
    }
    return selected;
  }

  long bytes() {
    long total = 0;
    for (int index = 0; index < values.length; index++) {
      byte[] rowCodes = codes[index];
      total += values[index].bytes() + (rowCodes == null ? 0 : rowCodes.length);
    }
    return total;
  }
}
