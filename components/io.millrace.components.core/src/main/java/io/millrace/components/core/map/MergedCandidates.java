package io.millrace.components.core.map;

import io.millrace.api.data.Batch;
import io.millrace.api.data.BatchBuilder;
import io.millrace.api.data.Schema;
import io.millrace.components.core.keys.RunMerge;
import java.io.IOException;

/** The candidates that a {@link DiskJoin} found, read from runs of lookup rows with row numbers. */
final class MergedCandidates extends Candidates {
  private final RunMerge merge;
  private final Schema schema;
  private final boolean onlyFirst;
  private final boolean onlyLast;
  private long firstNumber;
  private int size;
  private int row;

  MergedCandidates(RunMerge merge, Schema schema, MapRows.Match wanted) {
    super(LookupTable.of(new BatchBuilder(schema).build()));
    this.merge = merge;
    this.schema = schema;
    onlyFirst = wanted == MapRows.Match.FIRST;
    onlyLast = wanted == MapRows.Match.LAST;
  }

  /** Moves on to the candidates of the next rows. */
  Candidates forNext(int rowCount) {
    firstNumber += size;
    size = rowCount;
    row = 0;
    return this;
  }

  @Override
  boolean advance() throws IOException {
    rows = new int[Math.max(size, Batch.TARGET_ROWS)];
    matches = new int[rows.length];
    BatchBuilder found = new BatchBuilder(schema);
    for (count = 0; row < size && count < rows.length && !found.isFull(); count++) {
      long number = firstNumber + row;
      rows[count] = row;
      matches[count] = merge.position() == number ? take(number, found) : NONE;
      if (merge.position() != number) {
        row++;
      }
    }
    table = LookupTable.of(found.build());
    return row < size;
  }

  private int take(long number, BatchBuilder found) throws IOException {
    Batch batch = merge.batch();
    int at = merge.row();
    merge.advance();
    // Each piece of a partition gave its own first or last.
    while ((onlyFirst || onlyLast) && merge.position() == number) {
      if (onlyLast) {
        batch = merge.batch();
        at = merge.row();
      }
      merge.advance();
    }
    found.addRowFrom(batch, at);
    return found.size() - 1;
  }
}
