package io.millrace.components.core.aggregate;

import io.millrace.api.data.Batch;
import io.millrace.api.data.DataType;
import io.millrace.api.data.LongVector;
import io.millrace.api.data.Schema;
import io.millrace.api.data.Vector;
import io.millrace.components.core.keys.Positions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The content of a {@link GroupTable} that has ended. Many threads may read it. */
final class Groups {
  private final Batch keys;
  private final long[] positions;
  private final Accumulator[] accumulators;
  private final Schema stateSchema;
  private final int batchRows;

  Groups(
      Batch keys, long[] positions, Accumulator[] accumulators, Schema stateSchema, int batchRows) {
    this.keys = keys;
    this.positions = positions;
    this.accumulators = accumulators;
    this.stateSchema = stateSchema;
    this.batchRows = batchRows;
  }

  Batch keys() {
    return keys;
  }

  Accumulator[] accumulators() {
    return accumulators;
  }

  long position(int group) {
    return positions[group];
  }

  /** How many batches the groups make. */
  int batches() {
    return (keys.size() + batchRows - 1) / batchRows;
  }

  /** Returns one batch of the groups, in the form in which they are spilled and merged. */
  Batch state(int batch) {
    int from = batch * batchRows;
    int to = Math.min(keys.size(), from + batchRows);
    Batch someKeys = keys.slice(from, to);
    List<Vector> columns = new ArrayList<>();
    for (int i = 0; i < keys.schema().size(); i++) {
      columns.add(someKeys.column(i));
    }
    for (Accumulator accumulator : accumulators) {
      accumulator.writeState(from, to, columns);
    }
    columns.add(
        new LongVector(DataType.LONG, to - from, null, Arrays.copyOfRange(positions, from, to)));
    return Batch.of(stateSchema, to - from, columns.toArray(new Vector[0]));
  }

  /** Returns the groups in order of first appearance, a batch's worth in each array. */
  List<int[]> inOrder() {
    return inBatches(Positions.order(positions, keys.size()));
  }

  /** The same in no order. */
  List<int[]> asStored() {
    int[] order = new int[keys.size()];
    Arrays.setAll(order, group -> group);
    return inBatches(order);
  }

  private List<int[]> inBatches(int[] order) {
    List<int[]> batches = new ArrayList<>();
    for (int from = 0; from < order.length; from += batchRows) {
      batches.add(Arrays.copyOfRange(order, from, Math.min(order.length, from + batchRows)));
    }
    return batches;
  }
}
