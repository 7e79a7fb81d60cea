package io.millrace.ojai.driver.embedded;

import io.millrace.ojai.driver.spi.Entries;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/**
 * Sorts entries by their keys, and keeps the order of equal ones. It works on seven bytes of each
 * key at a time, copied to an array of longs, since the entries themselves are far out of the
 * cache.
 */
final class KeySort {
  private static final int PIECE_BYTES = 7;
  private static final int FEW = 48;

  private final byte[][] blocks;
  private final long[] places;
  private final long[] pieces;
  private final long[] sparePlaces;
  private final long[] sparePieces;

  /** Entries whose keys are equal up to a depth. */
  private record Tie(int from, int to, int depth) {}

  private KeySort(byte[][] blocks, long[] places) {
    this.blocks = blocks;
    this.places = places;
    pieces = new long[places.length];
    sparePlaces = new long[places.length];
    sparePieces = new long[places.length];
  }

  /** Names the entry at an offset of one of the blocks. It is never 0. */
  static long place(int block, int offset) {
    return (long) (block + 1) << Integer.SIZE | offset;
  }

  static int blockOf(long place) {
    return (int) (place >>> Integer.SIZE) - 1;
  }

  static void sort(byte[][] blocks, long[] places) {
    KeySort sort = new KeySort(blocks, places);
    Deque<Tie> ties = new ArrayDeque<>(List.of(new Tie(0, places.length, 0)));
    while (!ties.isEmpty()) {
      Tie tie = ties.pop();
      long differing = sort.takePieces(tie);
      if (tie.to() - tie.from() <= FEW) {
        sort.byInsertion(tie.from(), tie.to());
      } else {
        for (int shift = 0; shift < Long.SIZE; shift += Byte.SIZE) {
          if ((differing >>> shift & 0xFF) != 0) {
            sort.byByte(tie.from(), tie.to(), shift);
          }
        }
      }
      sort.findTies(tie, ties);
    }
  }

  /** Returns the bits in which the pieces differ. */
  private long takePieces(Tie tie) {
    long differing = 0;
    for (int index = tie.from(); index < tie.to(); index++) {
      pieces[index] = piece(blocks[blockOf(places[index])], (int) places[index], tie.depth());
      differing |= pieces[index] ^ pieces[tie.from()];
    }
    return differing;
  }

  /** Seven bytes of a key, then how many of them it has: a key sorts before its own extensions. */
  private static long piece(byte[] block, int at, int depth) {
    int start = at + Entries.HEAD + depth;
    int length = Math.min(PIECE_BYTES, Entries.keyEnd(block, at) - start);
    long piece = 0;
    for (int index = 0; index < length; index++) {
      piece = piece << Byte.SIZE | (block[start + index] & 0xFF);
    }
    return (piece << (Byte.SIZE * (PIECE_BYTES - length)) << Byte.SIZE) | length;
  }

  private void byInsertion(int from, int to) {
    for (int next = from + 1; next < to; next++) {
      long piece = pieces[next];
      long place = places[next];
      int index = next;
      for (; index > from && Long.compareUnsigned(pieces[index - 1], piece) > 0; index--) {
        pieces[index] = pieces[index - 1];
        places[index] = places[index - 1];
      }
      pieces[index] = piece;
      places[index] = place;
    }
  }

  private void byByte(int from, int to, int shift) {
    int[] starts = new int[257];
    for (int index = from; index < to; index++) {
      starts[1 + (int) (pieces[index] >>> shift & 0xFF)]++;
    }
    for (int value = 1; value < starts.length; value++) {
      starts[value] += starts[value - 1];
    }
    for (int index = from; index < to; index++) {
      int target = starts[(int) (pieces[index] >>> shift & 0xFF)]++;
      sparePieces[target] = pieces[index];
      sparePlaces[target] = places[index];
    }
    System.arraycopy(sparePieces, 0, pieces, from, to - from);
    System.arraycopy(sparePlaces, 0, places, from, to - from);
  }

  private void findTies(Tie sorted, Deque<Tie> ties) {
    for (int from = sorted.from(), to = from; from < sorted.to(); from = to) {
      while (to < sorted.to() && pieces[to] == pieces[from]) {
        to++;
      }
      if (to - from > 1 && (byte) pieces[from] == PIECE_BYTES) {
        ties.push(new Tie(from, to, sorted.depth() + PIECE_BYTES));
      }
    }
  }
}
