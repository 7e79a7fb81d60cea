package io.millrace.support.delimited.read;

import java.io.Serializable;

/**
 * Whole records of one input, which can be read apart from the rest.
 *
 * @param size the input's size when it was divided
 * @param from where the records start in the input's text; -1 for all of the input
 * @param line the number of their first line
 */
record Stretch(String input, long size, long from, long to, long line) implements Serializable {
  static Stretch allOf(TextInput input) {
    return new Stretch(input.name(), input.size(), -1, -1, 1);
  }

  boolean isAll() {
    return from < 0;
  }
}
