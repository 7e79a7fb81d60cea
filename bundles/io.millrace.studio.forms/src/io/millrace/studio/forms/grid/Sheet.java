package io.millrace.studio.forms.grid;

import java.util.List;
import java.util.Set;

/** What a {@link Grid} shows. It is asked for anew after every change. */
public interface Sheet {
  /**
   * A column.
   *
   * @param width the least width, in characters
   * @param weight its share of the room that is left
   */
  record Heading(String title, int width, int weight) {}

  List<Heading> headings();

  int size();

  /** In a sheet that {@link #grows}, row {@link #size} is the one in which to type a new row. */
  Cell cell(int row, int column);

  default boolean grows() {
    return false;
  }

  /** Appends a row that needs no typing, and returns whether the sheet has such rows. */
  default boolean addBlank() {
    return false;
  }

  default void remove(Set<Integer> rows) {}

  default void move(int row, int to) {}

  /** Makes all that the work changes one step of undo. */
  default void together(Runnable work) {
    work.run();
  }
}
