package io.millrace.components.core.sort;

import io.millrace.api.data.Batch;
import io.millrace.api.data.BytesVector;
import io.millrace.api.data.Vector;
import io.millrace.api.data.VectorBuilder;
import java.util.ArrayList;
import java.util.List;

/** Stretches of several runs that together hold all rows between two keys. */
final class Piece {
  private record Stretch(Batch block, int from, int to) {}

  private final RowOrder order;
  private final List<Stretch> stretches = new ArrayList<>();
  private int size;

  Piece(RowOrder order) {
    this.order = order;
  }

  void add(Batch block, int from, int to) {
    if (from < to) {
      stretches.add(new Stretch(block, from, to));
      size += to - from;
    }
  }

  int size() {
    return size;
  }

  /** A piece fits the cache, where sorting it anew costs less than comparing the runs' heads. */
  SortedRows sort() {
    Vector[] columns = new Vector[order.keyedSchema().size()];
    for (int index = 0; index < columns.length; index++) {
      columns[index] = join(index);
    }
    stretches.clear();
    Batch rows = Batch.of(order.keyedSchema(), size, columns);
    return new SortedRows(rows, new BatchSorter(order, size).sort(rows));
  }

  private Vector join(int column) {
    VectorBuilder joined = VectorBuilder.of(order.keyedSchema().column(column).type(), size);
    if (joined instanceof VectorBuilder.OfBytes bytes) {
      long total = 0;
      for (Stretch stretch : stretches) {
        total += ((BytesVector) stretch.block.column(column)).valueBytes(stretch.from, stretch.to);
      }
      bytes.makeRoomForBytes(total);
    }
    for (Stretch stretch : stretches) {
      joined.addRange(stretch.block.column(column), stretch.from, stretch.to);
    }
    return joined.build();
  }
}
