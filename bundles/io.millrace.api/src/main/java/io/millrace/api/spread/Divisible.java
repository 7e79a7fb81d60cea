package io.millrace.api.spread;

import io.millrace.api.RunContext;
import io.millrace.api.Source;
import io.millrace.api.Splits;
import io.millrace.api.data.Schema;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A source whose rows can be cut into parts that other processes read. */
public interface Divisible<S extends Record> extends Source<S> {
  /**
   * Opens one part in a task, which may be on another machine and may be tried more than once.
   *
   * @param schema that of the rows which were divided
   */
  Splits openPart(S settings, Schema schema, Object part, RunContext context) throws Exception;

  /** What {@link #open} returns if its rows may be divided instead of being read. */
  interface Whole extends Source.Rows {
    /**
     * Says why these rows have to be read here after all, as in "it has a limit"; else null.
     *
     * @param elsewhere whether tasks may run where this machine's files and ports are not seen
     */
    @Nullable String obstacle(boolean elsewhere);

    /**
     * Returns parts that hold each row once, in order. This stays open until all are read.
     *
     * @param wanted how many would suit; there may be more or fewer
     */
    List<? extends Serializable> divide(int wanted) throws Exception;

    /** Called when all parts are read, with their number of rows, rejected ones included. */
    default void checkTotal(long records) {}
  }
}
