package io.millrace.components.control.code;

import static java.util.Objects.requireNonNullElse;
import static java.util.Objects.requireNonNullElseGet;

import io.millrace.api.data.Batch;
import io.millrace.api.data.Column;
import io.millrace.api.data.Schema;
import io.millrace.api.data.ValueException;
import io.millrace.api.data.Vector;
import io.millrace.api.data.VectorBuilder;
import io.millrace.api.expression.Script;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Collects the columns that statements set, and takes the others from the input as they are. */
final class OutputColumns {
  private static final int FIRST_CAPACITY = 16;

  private final Script script;
  private final Schema schema;
  private final @Nullable VectorBuilder[] bySlot;
  private final int[] columnOfSlot;
  private int[] inputRows = new int[0];
  private int size;

  OutputColumns(Script script) {
    this.script = script;
    schema = requireNonNullElse(script.output(), Schema.EMPTY);
    bySlot = new VectorBuilder[schema.size()];
    columnOfSlot = new int[schema.size()];
  }

  /** Makes room for the rows of an input batch. */
  void expect(int rows) {
    inputRows = new int[rows];
  }

  void set(int slot, String name, @Nullable Object value) {
    VectorBuilder builder = bySlot[slot];
    if (builder == null) {
      columnOfSlot[slot] = schema.indexOf(name);
      builder = VectorBuilder.of(schema.column(columnOfSlot[slot]).type(), inputRows.length);
      bySlot[slot] = builder;
    }
    try {
      if (value instanceof Number number && builder instanceof VectorBuilder.OfLongs longs) {
        longs.addNumber(number);
      } else if (value == null && schema.column(columnOfSlot[slot]).required()) {
        throw ValueException.required();
      } else {
        builder.add(value);
      }
    } catch (ValueException e) {
      discardRow();
      throw e.in(schema.column(columnOfSlot[slot]));
    }
  }

  void endRow(int inputRow) {
    if (size == inputRows.length) {
      inputRows = Arrays.copyOf(inputRows, Math.max(FIRST_CAPACITY, 2 * size));
    }
    inputRows[size++] = inputRow;
  }

  void discardRow() {
    for (VectorBuilder builder : bySlot) {
      if (builder != null) {
        builder.truncate(size);
      }
    }
  }

  boolean isFull() {
    long bytes = 0;
    for (VectorBuilder builder : bySlot) {
      bytes += builder == null ? 0 : builder.bytes();
    }
    return size >= Batch.TARGET_ROWS || bytes >= Batch.TARGET_BYTES;
  }

  /** Returns the rows so far, and starts again with none. */
  Batch build(@Nullable Batch input) {
    @Nullable Vector[] set = new Vector[schema.size()];
    for (int slot = 0; slot < bySlot.length; slot++) {
      VectorBuilder builder = bySlot[slot];
      if (builder != null) {
        set[columnOfSlot[slot]] = builder.build();
        bySlot[slot] = null;
      }
    }
    int count = size;
    Batch kept = input == null || count == input.size() ? input : input.select(inputRows, count);
    size = 0;
    return Batch.lazy(
        schema, count, index -> requireNonNullElseGet(set[index], () -> unset(index, kept, count)));
  }

  private Vector unset(int index, @Nullable Batch input, int count) {
    Column origin = script.originOf(schema.column(index));
    if (input != null && origin != null) {
      return input.column(input.schema().indexOf(origin.name()));
    }
    VectorBuilder nulls = VectorBuilder.of(schema.column(index).type(), count);
    for (int row = 0; row < count; row++) {
      nulls.addNull();
    }
    return nulls.build();
  }
}
