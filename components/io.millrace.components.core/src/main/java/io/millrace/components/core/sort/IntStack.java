package io.millrace.components.core.sort;

import java.util.Arrays;

/** Work still to do, in place of recursion, which long keys would make too deep. */
final class IntStack {
  private int[] values = new int[64];
  private int size;

  boolean isEmpty() {
    return size == 0;
  }

  void push(int value) {
    if (size == values.length) {
      values = Arrays.copyOf(values, 2 * size);
    }
    values[size++] = value;
  }

  int pop() {
    return values[--size];
  }
}
