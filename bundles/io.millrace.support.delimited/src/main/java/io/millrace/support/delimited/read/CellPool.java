package io.millrace.support.delimited.read;

import java.util.ArrayDeque;
import java.util.Deque;

/** Arrays for the cells of a batch. One that was just used is still in the processor's cache. */
final class CellPool {
  private final Deque<int[]> idle = new ArrayDeque<>();

  /** Returns an array of at least this length, which may hold anything. */
  synchronized int[] take(int length) {
    int[] cells = idle.poll();
    return cells != null && cells.length >= length ? cells : new int[length];
  }

  synchronized void giveBack(int[] cells) {
    idle.push(cells);
  }
}
