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

/**
 * One field of every row of a table, checked against a column. Text is made a vector only when it
 * is asked for; for other types, checking is all the work there is.
 */
public final class ParsedColumn {
  private final Column column;
  private final FieldParser parser;
  private final FieldTable table;
  private final int field;
  private boolean @Nullable [] nulls;
  private @Nullable ValueException @Nullable [] faults;
  private @Nullable Vector vector;

  private ParsedColumn(Column column, FieldParser parser, FieldTable table, int field) {
    this.column = column;
    this.parser = parser;
    this.table = table;
    this.field = field;
  }

  public static ParsedColumn of(Column column, FieldParser parser, FieldTable table, int field) {
    ParsedColumn parsed = new ParsedColumn(column, parser, table, field);
    parsed.check();
    return parsed;
  }

  public boolean hasFaults() {
    return faults != null;
  }

  /** Why a row's value does not fit, if it does not. The vector then has a null there. */
  public @Nullable ValueException fault(int row) {
    return faults == null ? null : faults[row];
  }

  public Vector vector() {
    return vector == null ? slices() : vector;
  }

  private void check() {
    DataType type = column.type();
    if (type.kind() == Kind.STRING) {
      if (column.required() || type.size() > 0) {
        checkText(type.size() == 0 ? Integer.MAX_VALUE : type.size());
      }
    } else if (type.storage() == DataType.Storage.LONG) {
      vector = longs();
    } else if (type.kind().isTemporal()) {
      vector = pairs();
    } else {
      VectorBuilder values = VectorBuilder.of(type, table.rows());
      for (int row = 0; row < table.rows(); row++) {
        values.add(value(row));
      }
      vector = values.build();
    }
  }

  private void checkText(int longest) {
    for (int row = 0; row < table.rows(); row++) {
      int length = table.length(row, field);
      // Only a text of more bytes than the limit can have more characters.
      if (length == FieldTable.NULL || length > longest) {
        value(row);
      }
    }
  }

  private Vector slices() {
    int rows = table.rows();
    int[] starts = new int[rows];
    int[] lengths = new int[rows];
    boolean[] missing = null;
    for (int row = 0; row < rows; row++) {
      int length = table.length(row, field);
      if (length == FieldTable.NULL || fault(row) != null) {
        missing = missing == null ? new boolean[rows] : missing;
        missing[row] = true;
      } else {
        starts[row] = table.start(row, field);
        lengths[row] = length;
      }
    }
    return new BytesVector(column.type(), rows, missing, table.data(), starts, lengths);
  }

  private Vector longs() {
    long[] values = new long[table.rows()];
    if (!parser.quickAll(table, field, values)) {
      for (int row = 0; row < values.length; row++) {
        if (values[row] == FieldParser.UNUSUAL) {
          Object value = value(row);
          values[row] = value == null ? 0 : LongVector.toStored(column.type(), value);
        }
      }
    }
    return new LongVector(column.type(), values.length, nulls, values);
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
