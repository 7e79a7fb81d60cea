package io.millrace.components.ojai;

import static java.util.Objects.requireNonNull;

import io.millrace.api.data.Batch;
import io.millrace.api.data.BytesVector;
import io.millrace.api.data.Kind;
import io.millrace.api.data.LongVector;
import io.millrace.api.data.Vector;
import io.millrace.ojai.driver.document.FieldWriter;
import io.millrace.support.document.DocumentMapping;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Takes columns straight to the stored documents of Millrace's driver, with no map on the way. */
final class ColumnPacker {
  /** Gives a column's value as OJAI holds it. */
  interface Stored {
    @Nullable Object of(int column, Object value);
  }

  private final byte[][][] paths;
  private final boolean[] asText;
  private final int idColumn;
  private final Stored stored;

  private ColumnPacker(byte[][][] paths, boolean[] asText, int idColumn, Stored stored) {
    this.paths = paths;
    this.asText = asText;
    this.idColumn = idColumn;
    this.stored = stored;
  }

  /**
   * Returns null if there is a whole document, or the columns of one parent do not follow one
   * another.
   */
  static @Nullable ColumnPacker of(
      DocumentMapping mapping, boolean[] asText, int idColumn, Stored stored) {
    if (mapping.hasWhole()) {
      return null;
    }
    byte[][][] paths = new byte[asText.length][][];
    Map<List<String>, Integer> lastColumns = new HashMap<>();
    for (int column = 0; column < paths.length; column++) {
      List<String> path = mapping.path(column);
      paths[column] = path.stream().map(FieldWriter::utf8).toArray(byte[][]::new);
      for (int length = 1; length < path.size(); length++) {
        Integer last = lastColumns.put(path.subList(0, length), column);
        if (last != null && last != column - 1) {
          return null;
        }
      }
    }
    return new ColumnPacker(paths, asText, idColumn, stored);
  }

  /** Returns a row's stored form. Nulls are left out, and so are the parents of nothing else. */
  byte[] pack(Batch batch, int row, FieldWriter writer) {
    writer.start();
    byte[][] last = {};
    int open = 0;
    for (int column = 0; column < paths.length; column++) {
      Vector values = batch.column(column);
      if (column == idColumn || values.isNull(row)) {
        continue;
      }
      byte[][] path = paths[column];
      int shared = 0;
      while (shared < Math.min(open, path.length - 1)
          && Arrays.equals(last[shared], path[shared])) {
        shared++;
      }
      for (; open > shared; open--) {
        writer.closeMap();
      }
      for (; open < path.length - 1; open++) {
        writer.openMap(path[open]);
      }
      put(column, values, row, writer);
      last = path;
    }
    for (; open > 0; open--) {
      writer.closeMap();
    }
    return writer.finish();
  }

  private void put(int column, Vector values, int row, FieldWriter writer) {
    int depth = paths[column].length - 1;
    byte[] name = paths[column][depth];
    Kind kind = values.type().kind();
    byte code = asText[column] ? StoredAsIs.NONE : StoredAsIs.typeCode(kind);
    if (kind == Kind.STRING && values instanceof BytesVector text) {
      writer.putString(name, text.data(), text.starts()[row], text.lengths()[row]);
    } else if (kind == Kind.DECIMAL && !asText[column] && values instanceof LongVector unscaled) {
      writer.putDecimal(name, unscaled.values()[row], values.type().scale());
    } else if (code != StoredAsIs.NONE
        && values instanceof LongVector numbers
        && (kind != Kind.DATE || numbers.values()[row] == (int) numbers.values()[row])) {
      writer.putWhole(name, code, numbers.values()[row]);
    } else {
      writer.put(name, stored.of(column, requireNonNull(values.get(row))), depth);
    }
  }
}
