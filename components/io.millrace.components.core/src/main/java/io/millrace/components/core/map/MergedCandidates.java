package io.millrace.components.core.map;

import io.millrace.api.Splits;
import io.millrace.api.data.Batch;
import io.millrace.api.data.BatchBuilder;
import io.millrace.api.data.LongVector;
import io.millrace.api.data.Schema;
import io.millrace.components.core.keys.SplitReader;
import java.io.IOException;

/**
 * The candidates that a {@link DiskJoin} found: lookup rows, in order of the row number after them.
 */
final class MergedCandidates extends Candidates {
  private final SplitReader reader;
  private final Schema schema;

  // The batch of lookup rows that is being read.
  private long[] numbers = {};
  private int batchSize;
  private int taken;
  private boolean ended;

  // The rows whose candidates are wanted.
  private long firstNumber;
  private int size;
  private int row;
  private boolean matched;

  MergedCandidates(Splits found, Schema schema) {
    super(LookupTable.of(new BatchBuilder(schema).build()));
    reader = new SplitReader(found);
    this.schema = schema;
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
    if (taken == batchSize && !ended) {
      nextBatch();
    }
    rows = new int[size - row + batchSize - taken];
    matches = new int[rows.length];
    count = 0;
    while (row < size && (taken < batchSize || ended)) {
      if (taken < batchSize && numbers[taken] == firstNumber + row) {
        add(taken++);
        matched = true;
      } else {
        if (!matched) {
          add(NONE);
        }
        row++;
        matched = false;
      }
    }
    return row < size;
  }

  private void add(int match) {
    rows[count] = row;
    matches[count++] = match;
  }

  private void nextBatch() throws IOException {
    Batch batch = reader.next();
    ended = batch == null;
    if (batch != null) {
      table = LookupTable.of(Batch.lazy(schema, batch.size(), batch::column));
      numbers = ((LongVector) batch.column(schema.size())).values();
      batchSize = batch.size();
      taken = 0;
    }
  }
}
