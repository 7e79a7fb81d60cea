package io.millrace.support.delimited.value;

import io.millrace.api.data.BytesVector;
import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Kind;
import io.millrace.api.data.LongVector;
import io.millrace.api.data.ValueException;
import io.millrace.api.data.Vector;
import io.millrace.api.data.VectorBuilder;
import org.jspecify.annotations.Nullable;

/** One field of every row of a table, checked against a column. */
public final class ParsedColumn {
  private final Column column;
  private final FieldParser parser;
  private final FieldTable table;
  private final int field;
  private boolean @Nullable [] nulls;
  private @Nullable ValueException @Nullable [] faults;
  private final Vector vector;

  private ParsedColumn(Column column, FieldParser parser, FieldTable table, int field) {
    this.column = column;
    this.parser = parser;
    this.table = table;
    this.field = field;
    vector = parse();
  }

  public static ParsedColumn of(Column column, FieldParser parser, FieldTable table, int field) {
    return new ParsedColumn(column, parser, table, field);
  }

  public boolean hasFaults() {
    return faults != null;
  }

  /** Why a row's value does not fit, if it does not. The vector then has a null there. */
  public @Nullable ValueException fault(int row) {
    return faults == null ? null : faults[row];
  }

  public Vector vector() {
    return vector;
  }

  private Vector parse() {
    DataType type = column.type();
    if (type.kind() == Kind.STRING) {
      return slices();
    }
    if (type.storage() == DataType.Storage.LONG) {
      return longs();
    }
    if (type.kind().isTemporal()) {
      return pairs();
    }
    VectorBuilder values = VectorBuilder.of(type, table.rows());
    for (int row = 0; row < table.rows(); row++) {
      if (!(values instanceof VectorBuilder.OfPairs uuids && addUuid(row, uuids))) {
        values.add(value(row));
      }
    }
    return values.build();
  }

  private boolean addUuid(int row, VectorBuilder.OfPairs uuids) {
    return Uuids.read(table.data(), table.start(row, field), table.length(row, field), uuids);
  }

  private Vector slices() {
    int[] starts = new int[table.rows()];
    int[] lengths = new int[starts.length];
    // Only a text of more bytes than the limit can have more characters.
    int longest = column.type().size() == 0 ? Integer.MAX_VALUE : column.type().size();
    if (!copyCells(table.cells(), longest, starts, lengths)) {
      checkTexts(longest, lengths);
    }
    return new BytesVector(column.type(), starts.length, nulls, table.data(), starts, lengths);
  }

  /** Returns whether no text is null or may be too long. */
  private boolean copyCells(int[] cells, int longest, int[] starts, int[] lengths) {
    int stride = 2 * table.width();
    int signs = 0;
    for (int row = 0, cell = 2 * field; row < starts.length; row++, cell += stride) {
      int length = cells[cell + 1];
      starts[row] = cells[cell];
      lengths[row] = length;
      signs |= length | (longest - length);
    }
    return signs >= 0;
  }

  private void checkTexts(int longest, int[] lengths) {
    for (int row = 0; row < lengths.length; row++) {
      if ((lengths[row] == FieldTable.NULL || lengths[row] > longest) && value(row) == null) {
        lengths[row] = 0;
      }
    }
  }

  private Vector longs() {
    long[] values = new long[table.rows()];
    if (!parser.quickAll(table, field, values)) {
      readUnusual(values);
    }
    return new LongVector(column.type(), values.length, nulls, values);
  }

  private void readUnusual(long[] values) {
    for (int row = 0; row < values.length; row++) {
      if (values[row] == FieldParser.UNUSUAL) {
        Object value = value(row);
        values[row] = value == null ? 0 : LongVector.toStored(column.type(), value);
      }
    }
  }

  private Vector pairs() {
    long[] micros = new long[table.rows()];
    parser.quickAll(table, field, micros);
    var values = (VectorBuilder.OfPairs) VectorBuilder.of(column.type(), micros.length);
    for (int row = 0; row < micros.length; row++) {
      if (micros[row] == FieldParser.UNUSUAL) {
        values.add(value(row));
      } else {
        values.addStored(
            Math.floorDiv(micros[row], IsoParser.MICROS),
            Math.floorMod(micros[row], IsoParser.MICROS) * 1000);
      }
    }
    return values.build();
  }

  /** Reads a value the general way. It is null if there is none or it has a fault. */
  private @Nullable Object value(int row) {
    String text = table.text(row, field);
    if (text != null && (!text.isBlank() || canBeBlank(column.type().kind()))) {
      try {
        return parser.parse(text);
      } catch (ValueException e) {
        fail(row, e);
      }
    } else if (column.required()) {
      fail(row, ValueException.required());
    }
    if (nulls == null) {
      nulls = new boolean[table.rows()];
    }
    nulls[row] = true;
    return null;
  }

  private static boolean canBeBlank(Kind kind) {
    return kind == Kind.STRING || kind == Kind.BYTES || kind == Kind.OBJECT;
  }

  private void fail(int row, ValueException fault) {
    if (faults == null) {
      faults = new ValueException[table.rows()];
    }
    faults[row] = fault.in(column);
  }
}
