package io.millrace.api;

import io.millrace.api.data.Batch;
import org.jspecify.annotations.Nullable;

/** Where a source or transform puts its rows. Each thread has its own. */
public interface Output extends Rejects {
  String MAIN = "main";
  String REJECT = "reject";

  /** Hands rows to whatever reads the named output, which may run at once on this thread. */
  void emit(String output, Batch batch);

  default void emit(Batch batch) {
    emit(MAIN, batch);
  }

  /** Whether anything reads the named output. */
  boolean isLinked(String output);

  /** Whether code further on must see each row before the next is made. */
  default boolean wantsSingleRows() {
    return false;
  }

  /**
   * Rejects what a source could not make a row of.
   *
   * @param values the Java value of each column, null where there is none that fits
   * @param record the record as it was read
   * @param source the file or table
   * @param line where the record starts, or its number, from 1
   */
  void rejectRecord(
      @Nullable Object[] values,
      String code,
      String message,
      String record,
      String source,
      long line);
}
