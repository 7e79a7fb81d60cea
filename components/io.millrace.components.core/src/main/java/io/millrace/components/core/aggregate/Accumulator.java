package io.millrace.components.core.aggregate;

import io.millrace.api.data.Batch;
import io.millrace.api.data.DataType;
import io.millrace.api.data.LongVector;
import io.millrace.api.data.ObjectVector;
import io.millrace.api.data.Vector;
import io.millrace.api.data.VectorBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One running value for each group of a table: a few longs, and perhaps an object. That state can
 * be written as columns and merged into another table's, in any order, with the same outcome.
 */
abstract class Accumulator {
  private static final int OBJECT_HEADER_BYTES = 24;
  private static final int OTHER_OBJECT_BYTES = 128;

  /** The longs of all groups, which start at zero. */
  long[] cells = new long[0];

  private final int width;
  private final @Nullable DataType objectType;
  private @Nullable Object @Nullable [] objects;
  private long objectBytes;

  Accumulator(int width, @Nullable DataType objectType) {
    this.width = width;
    this.objectType = objectType;
  }

  /** Takes in input rows, the first of which stands at {@code position}. */
  abstract void add(int[] groups, Batch rows, long position);

  /** Takes in the state that another table had for a group. */
  abstract void merge(int group, long[] otherCells, @Nullable Object otherObject);

  /**
   * A short cut: adds some groups' counts or sums as a type stores them. It may decline by adding
   * nothing and returning false.
   */
  boolean addStored(int[] groups, DataType type, VectorBuilder.OfLongs target) {
    return false;
  }

  final void grow(int capacity) {
    cells = Arrays.copyOf(cells, Math.multiplyExact(capacity, width));
    objects = objects == null ? null : Arrays.copyOf(objects, capacity);
  }

  final @Nullable Object object(int group) {
    return objects == null ? null : objects[group];
  }

  final void setObject(int group, @Nullable Object value) {
    if (objects == null) {
      objects = new Object[cells.length / width];
    }
    objectBytes += bytesOf(value) - bytesOf(objects[group]);
    objects[group] = value;
  }

  final long bytes() {
    return 8L * cells.length + (objects == null ? 0 : 4L * objects.length + objectBytes);
  }

  private static long bytesOf(@Nullable Object value) {
    if (value instanceof byte[] bytes) {
      return OBJECT_HEADER_BYTES + (long) bytes.length;
    }
    if (value instanceof Map<?, ?>) {
      return new ObjectVector(DataType.DOCUMENT, 1, null, new Object[] {value}).bytes();
    }
    return value == null ? 0 : OTHER_OBJECT_BYTES;
  }

  final List<DataType> stateTypes() {
    List<DataType> types = new ArrayList<>(Collections.nCopies(width, DataType.LONG));
    if (objectType != null) {
      types.add(objectType);
    }
    return types;
  }

  /** Appends the state of a range of groups, as columns of the {@link #stateTypes}. */
  final void writeState(int from, int to, List<Vector> columns) {
    for (int cell = 0; cell < width; cell++) {
      long[] values = new long[to - from];
      for (int group = from; group < to; group++) {
        values[group - from] = cells[group * width + cell];
      }
      columns.add(new LongVector(DataType.LONG, values.length, null, values));
    }
    if (objectType != null) {
      VectorBuilder values = VectorBuilder.of(objectType, to - from);
      for (int group = from; group < to; group++) {
        values.add(object(group));
      }
      columns.add(values.build());
    }
  }

  /** Merges what {@link #writeState} wrote from a column on, and returns the column after it. */
  final int mergeState(int[] groups, Batch state, int firstColumn) {
    long[][] columns = new long[width][];
    for (int cell = 0; cell < width; cell++) {
      columns[cell] = ((LongVector) state.column(firstColumn + cell)).values();
    }
    Vector otherObjects = objectType == null ? null : state.column(firstColumn + width);
    long[] otherCells = new long[width];
    for (int row = 0; row < state.size(); row++) {
      for (int cell = 0; cell < width; cell++) {
        otherCells[cell] = columns[cell][row];
      }
      merge(groups[row], otherCells, otherObjects == null ? null : otherObjects.get(row));
    }
    return firstColumn + width + (objectType == null ? 0 : 1);
  }
}
