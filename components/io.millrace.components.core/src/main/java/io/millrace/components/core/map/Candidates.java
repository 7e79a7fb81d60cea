package io.millrace.components.core.map;

import java.io.IOException;

/**
 * Pairs of a row and a lookup row with the same key, in the order of both, a piece at a time. Every
 * row appears at least once.
 */
abstract class Candidates {
  /** In place of a lookup row: no key is equal. */
  static final int NONE = -1;

  /** The rows of the current piece; new arrays for each. */
  int[] rows = new int[0];

  /** Beside each of the {@link #rows}, an index into {@link #table}, or {@link #NONE}. */
  int[] matches = new int[0];

  LookupTable table;
  int count;

  Candidates(LookupTable table) {
    this.table = table;
  }

  /** Moves to the next piece, and returns whether more follow it. */
  abstract boolean advance() throws IOException;
}
