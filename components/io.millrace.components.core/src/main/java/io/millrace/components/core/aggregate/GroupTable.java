package io.millrace.components.core.aggregate;

import io.millrace.api.data.Batch;
import io.millrace.api.data.BatchBuilder;
import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.LongVector;
import io.millrace.api.data.Schema;
import io.millrace.components.core.keys.KeyTable;
import io.millrace.components.core.keys.Keys;
import io.millrace.components.core.sort.Reordering;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Groups in memory: their keys, where each first appeared, and their accumulators. */
final class GroupTable {
  private static final int FIRST_CAPACITY = 256;

  private final List<Measure> measures;
  private final Schema keySchema;
  private final int[] keyColumns;
  private final Keys keys;
  private final KeyTable ids;
  private final BatchBuilder keyValues;
  private final Accumulator[] accumulators;
  private final Schema stateSchema;
  private long[] positions = new long[0];

  GroupTable(List<DataType> keyTypes, List<Measure> measures) {
    keys = new Keys(keyTypes);
    ids = new KeyTable(keyTypes);
    keySchema = schemaOf(keyTypes);
    keyValues = new BatchBuilder(keySchema);
    keyColumns = new int[keyTypes.size()];
    for (int i = 0; i < keyColumns.length; i++) {
      keyColumns[i] = i;
    }
    this.measures = measures;
    accumulators = newAccumulators();
    List<DataType> stateTypes = new ArrayList<>(keyTypes);
    for (Accumulator accumulator : accumulators) {
      stateTypes.addAll(accumulator.stateTypes());
    }
    stateSchema = Reordering.withPosition(schemaOf(stateTypes));
  }

  private Accumulator[] newAccumulators() {
    List<Accumulator> all = new ArrayList<>();
    for (Measure measure : measures) {
      all.addAll(measure.newAccumulators());
    }
    return all.toArray(new Accumulator[0]);
  }

  private static Schema schemaOf(List<DataType> types) {
    List<Column> columns = new ArrayList<>();
    for (DataType type : types) {
      columns.add(Column.of(Integer.toString(columns.size()), type));
    }
    return new Schema(columns);
  }

  void expect(int groups) {
    ids.expect(groups);
    grow(Math.max(groups, positions.length));
  }

  /**
   * Takes in input rows, whose keys are in the given columns, and returns which of them are their
   * group's first so far.
   */
  boolean[] add(Batch rows, int[] columns, long position) {
    int[] groups = groupsOf(rows, columns);
    boolean[] firsts = place(groups, position);
    for (Accumulator accumulator : accumulators) {
      accumulator.add(groups, rows, position);
    }
    return firsts;
  }

  private boolean[] place(int[] groups, long position) {
    boolean[] firsts = new boolean[groups.length];
    for (int row = 0; row < groups.length; row++) {
      if (position + row < positions[groups[row]]) {
        positions[groups[row]] = position + row;
        firsts[row] = true;
      }
    }
    return firsts;
  }

  /** Returns each input row as a group of its own, and leaves the table as it is. */
  Groups singly(Batch rows, int[] columns, long position) {
    int[] groups = new int[rows.size()];
    long[] places = new long[rows.size()];
    for (int row = 0; row < groups.length; row++) {
      groups[row] = row;
      places[row] = position + row;
    }
    Accumulator[] own = newAccumulators();
    for (Accumulator accumulator : own) {
      accumulator.grow(groups.length);
      accumulator.add(groups, rows, position);
    }
    Batch ownKeys = Batch.lazy(keySchema, groups.length, index -> rows.column(columns[index]));
    return new Groups(ownKeys, places, own, stateSchema, groups.length);
  }

  /** Takes in groups as {@link Groups#state} gives them. */
  void merge(Batch state) {
    int[] groups = groupsOf(state);
    int column = keyColumns.length;
    for (Accumulator accumulator : accumulators) {
      column = accumulator.mergeState(groups, state, column);
    }
    long[] otherPositions = ((LongVector) state.column(column)).values();
    for (int row = 0; row < groups.length; row++) {
      positions[groups[row]] = Math.min(positions[groups[row]], otherPositions[row]);
    }
  }

  /** Returns the groups of rows that start with the keys, adding those that are new. */
  int[] groupsOf(Batch rows) {
    return groupsOf(rows, keyColumns);
  }

  private int[] groupsOf(Batch rows, int[] columns) {
    int[] groups = ids.add(keys.load(rows, columns));
    if (ids.size() > positions.length) {
      grow(Math.max(ids.size(), Math.max(FIRST_CAPACITY, positions.length + positions.length / 2)));
    }
    int added = ids.size() - keyValues.size();
    if (added > 0) {
      int[] firstRows = new int[added];
      for (int row = 0, count = 0; count < added; row++) {
        if (groups[row] == keyValues.size() + count) {
          firstRows[count++] = row;
        }
      }
      keyValues.addAll(
          Batch.lazy(
              keySchema, added, index -> rows.column(columns[index]).select(firstRows, added)));
    }
    return groups;
  }

  private void grow(int capacity) {
    int before = positions.length;
    positions = Arrays.copyOf(positions, capacity);
    Arrays.fill(positions, before, capacity, Long.MAX_VALUE);
    for (Accumulator accumulator : accumulators) {
      accumulator.grow(capacity);
    }
  }

  int size() {
    return ids.size();
  }

  long bytes() {
    long total = ids.bytes() + keyValues.bytes() + 8L * positions.length;
    for (Accumulator accumulator : accumulators) {
      total += accumulator.bytes();
    }
    return total;
  }

  Accumulator[] accumulators() {
    return accumulators;
  }

  /** The keys, each accumulator's state, and the first position. */
  Schema stateSchema() {
    return stateSchema;
  }

  /** Hashes the keys of a batch of states. The result lasts until the next call. */
  Keys keysOf(Batch state) {
    return keys.load(state, keyColumns);
  }

  /** Returns the groups for reading. Nothing may be added afterwards. */
  Groups end() {
    long bytesPerGroup = bytes() / Math.max(1, size()) + 1;
    int batchRows =
        (int) Math.max(1, Math.min(Batch.TARGET_ROWS, Batch.TARGET_BYTES / bytesPerGroup));
    return new Groups(keyValues.build(), positions, accumulators, stateSchema, batchRows);
  }
}
