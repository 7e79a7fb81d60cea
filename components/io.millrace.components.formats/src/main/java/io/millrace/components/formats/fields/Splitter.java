package io.millrace.components.formats.fields;

import io.millrace.api.data.ValueException;

/** Takes one line or value apart. A splitter serves one thread. */
public interface Splitter {
  /**
   * Adds the rows that a text holds: usually one. The table borrows {@code data}.
   *
   * @throws ValueException if the text is not in the format, after which its rows are dropped
   */
  void split(byte[] data, int start, int end, long line, TextTable table);

  /** The same, where a text that is not in the format gives one row with that fault. */
  default void splitOrFail(byte[] data, int start, int end, long line, TextTable table) {
    int before = table.rows();
    try {
      split(data, start, end, line, table);
    } catch (ValueException e) {
      table.truncate(before);
      table.addRow(line);
      table.fail(e);
    }
  }

  /**
   * A short cut for usual lines, which finds their end itself.
   *
   * @return where the line's text ends, or -1 if nothing was added and {@link #split} must read it
   */
  default int splitQuickly(byte[] data, int start, int limit, long line, TextTable table) {
    return -1;
  }
}
