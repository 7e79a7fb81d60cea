package io.millrace.components.formats.excel;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.millrace.api.Rejects;
import io.millrace.api.data.Batch;
import io.millrace.api.data.Kind;
import io.millrace.api.data.LongVector;
import io.millrace.api.data.PairVector;
import io.millrace.api.data.Schema;
import io.millrace.api.data.ValueException;
import io.millrace.api.data.Vector;
import io.millrace.components.formats.fields.TextFormat;
import io.millrace.support.delimited.value.TextBuffer;
import io.millrace.support.delimited.value.ValueWriter;
import java.math.BigDecimal;
import java.util.Map;

/**
 * Rows as the cells of a sheet. A value that Excel's numbers or dates cannot hold exactly becomes a
 * text cell, so that none is rounded.
 */
final class Cells {
  private static final int LONGEST_TEXT = 32_767;
  private static final long NANOS_PER_MILLI = 1_000_000;
  private static final long SECONDS_PER_DAY = 86_400;
  private static final long LEAST_TOO_LONG = 1_000_000_000_000_000L;

  final int width;
  final TextBuffer text = new TextBuffer();
  private final Type[] types;
  private final int[] ends;
  private int size;

  /** What a cell is. A number's text is plain, and a boolean's 0 or 1. */
  enum Type {
    EMPTY,
    TEXT,
    NUMBER,
    BOOLEAN
  }

  private Cells(int width, int rows) {
    this.width = width;
    types = new Type[width * rows];
    ends = new int[width * rows + 1];
  }

  static Cells header(Schema schema) {
    Cells cells = new Cells(schema.size(), 1);
    for (String name : schema.names()) {
      cells.text.append(name);
      cells.end(Type.TEXT);
    }
    return cells;
  }

  static Cells of(Batch batch, Serials serials, Rejects rejects) {
    Cells cells = new Cells(batch.schema().size(), batch.size());
    ValueWriter[] writers = TextFormat.writers(batch.schema(), '.', Map.of());
    for (int row = 0; row < batch.size(); row++) {
      int before = cells.size;
      for (int column = 0; column < cells.width; column++) {
        cells.end(cells.add(batch.column(column), row, writers[column], serials));
        if (cells.isTooLong(cells.size - 1)) {
          String name = batch.schema().column(column).name();
          rejects.reject(
              batch,
              row,
              ValueException.DOES_NOT_FIT,
              "column " + name + ": a cell holds at most 32,767 characters");
          cells.size = before;
          cells.text.setSize(cells.ends[before]);
          break;
        }
      }
    }
    return cells;
  }

  private boolean isTooLong(int cell) {
    return end(cell) - start(cell) > LONGEST_TEXT && string(cell).length() > LONGEST_TEXT;
  }

  private void end(Type type) {
    types[size++] = type;
    ends[size] = text.size();
  }

  private Type add(Vector values, int row, ValueWriter writer, Serials serials) {
    if (values.isNull(row)) {
      return Type.EMPTY;
    }
    Kind kind = values.type().kind();
    if (kind == Kind.BOOLEAN) {
      text.append((byte) ('0' + ((LongVector) values).values()[row]));
      return Type.BOOLEAN;
    }
    long millis =
        kind.isTemporal() && kind != Kind.INSTANT ? serialMillis(values, row, serials) : -1;
    if (millis >= 0) {
      text.append(
          millis % Serials.MILLIS_PER_DAY == 0
              ? Long.toString(millis / Serials.MILLIS_PER_DAY)
              : Double.toString((double) millis / Serials.MILLIS_PER_DAY));
      return Type.NUMBER;
    }
    writer.write(values, row, text);
    return kind.isNumber() && isExact(values, row) ? Type.NUMBER : Type.TEXT;
  }

  private static boolean isExact(Vector numbers, int row) {
    if (numbers instanceof LongVector longs) {
      return numbers.type().kind().isFloatingPoint()
          ? Double.isFinite(longs.getDouble(row))
          : longs.values()[row] < LEAST_TOO_LONG && longs.values()[row] > -LEAST_TOO_LONG;
    }
    BigDecimal number = ((BigDecimal) requireNonNull(numbers.get(row))).stripTrailingZeros();
    return number.precision() - Math.min(0, number.scale()) <= CellText.DIGITS
        && number.scale() <= 2 * CellText.DIGITS;
  }

  /** A serial in milliseconds, or a negative number if the value has none. */
  private static long serialMillis(Vector values, int row, Serials serials) {
    if (values instanceof PairVector pairs) {
      long seconds = pairs.highs()[row];
      long day = serials.of(Math.floorDiv(seconds, SECONDS_PER_DAY));
      return pairs.lows()[row] % NANOS_PER_MILLI != 0
          ? -1
          : day * Serials.MILLIS_PER_DAY
              + Math.floorMod(seconds, SECONDS_PER_DAY) * 1000
              + pairs.lows()[row] / NANOS_PER_MILLI;
    }
    long value = ((LongVector) values).values()[row];
    if (values.type().kind() == Kind.DATE) {
      return serials.of(value) * Serials.MILLIS_PER_DAY;
    }
    return value % NANOS_PER_MILLI == 0 ? value / NANOS_PER_MILLI : -1;
  }

  int rows() {
    return size / width;
  }

  /** Cells are numbered row by row. */
  Type type(int cell) {
    return types[cell];
  }

  int start(int cell) {
    return ends[cell];
  }

  int end(int cell) {
    return ends[cell + 1];
  }

  String string(int cell) {
    return new String(text.array(), start(cell), end(cell) - start(cell), UTF_8);
  }
}
