package io.millrace.components.core.sort;

import io.millrace.api.data.Batch;
import java.io.IOException;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * Cuts runs into pieces that follow one another in key order, so that each piece can be put in
 * order on a thread of its own. It compares only a few rows of each block.
 *
 * <p>Every run looks one short step ahead. The run whose step ends at the least key takes it, again
 * and again, until the piece is large enough; the others then add their rows below that key. No two
 * keys are equal, so even a column of one value is cut evenly.
 */
final class Merge {
  private final RowOrder order;
  private final SortSizes sizes;
  private final long stepBytes;
  private final PriorityQueue<Cursor> cursors = new PriorityQueue<>();

  Merge(List<Run> runs, RowOrder order, SortSizes sizes) throws IOException {
    this.order = order;
    this.sizes = sizes;
    stepBytes = sizes.piece() / Math.max(1, runs.size());
    for (Run run : runs) {
      Batch first = run.next();
      if (first != null) {
        cursors.add(new Cursor(run, first));
      }
    }
  }

  /** Returns the next piece, or null after the last. */
  @Nullable Piece next() throws IOException {
    Piece piece = new Piece(order);
    long bytes = 0;
    while (!cursors.isEmpty()) {
      Cursor least = cursors.remove();
      Batch boundBlock = least.block;
      int boundRow = least.stepEnd - 1;
      bytes += least.rowBytes * (least.stepEnd - least.stepStart);
      if (least.step(piece)) {
        cursors.add(least);
      }
      if (bytes >= sizes.piece()) {
        for (Cursor cursor : cursors) {
          cursor.giveUpTo(boundBlock, boundRow, piece);
        }
        break;
      }
    }
    return piece.size() == 0 ? null : piece;
  }

  /** The place in one run. Cursors are ordered by the last row of their next step. */
  private final class Cursor implements Comparable<Cursor> {
    private final Run run;
    private Batch block;
    private long rowBytes;

    /** How many of the block's rows are in a piece already. */
    private int given;

    private int stepStart;
    private int stepEnd;

    Cursor(Run run, Batch first) {
      this.run = run;
      block = first;
      enterBlock();
    }

    private void enterBlock() {
      rowBytes = sizes.heapOf(block) / block.size();
      given = 0;
      stepEnd = 0;
      lookAhead();
    }

    private void lookAhead() {
      stepStart = stepEnd;
      stepEnd = (int) Math.min(block.size(), stepStart + Math.max(1, stepBytes / rowBytes));
    }

    /** Takes the next step, and returns whether the run has more rows. */
    boolean step(Piece piece) throws IOException {
      if (stepEnd < block.size()) {
        lookAhead();
        return true;
      }
      piece.add(block, given, block.size());
      Batch next = run.next();
      if (next != null) {
        block = next;
        enterBlock();
      }
      return next != null;
    }

    /** Adds the rows below a bound, which lies within the next step. */
    void giveUpTo(Batch boundBlock, int boundRow, Piece piece) {
      int low = Math.max(given, stepStart);
      int high = stepEnd - 1;
      while (low < high) {
        int middle = (low + high) >>> 1;
        if (order.compare(block, middle, boundBlock, boundRow) < 0) {
          low = middle + 1;
        } else {
          high = middle;
        }
      }
      piece.add(block, given, low);
      given = low;
    }

    @Override
    public int compareTo(Cursor other) {
      return order.compare(block, stepEnd - 1, other.block, other.stepEnd - 1);
    }
  }
}
