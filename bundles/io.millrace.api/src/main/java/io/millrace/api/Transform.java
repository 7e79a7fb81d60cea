package io.millrace.api;

import io.millrace.api.data.Batch;
import java.io.IOException;

/** A component that makes rows from rows. */
public interface Transform<S extends Record> extends Component<S> {
  Operator open(S settings, RunContext context) throws Exception;

  /**
   * An open transform. Each lookup is fed whole, then the input, and then {@link #finish} is
   * called. The steps never overlap, and each sees all that the earlier ones did.
   */
  interface Operator extends AutoCloseable {
    /** Returns a worker for one thread's share of the input. Calls never overlap. */
    Worker worker(Output output) throws Exception;

    /** Returns a worker for one thread's share of a lookup. It may emit nothing. */
    default Worker lookupWorker(String link) throws Exception {
      throw new UnsupportedOperationException("no lookup " + link);
    }

    /** Called once after the last lookup row and before the first input worker is asked for. */
    default void lookupsEnded() throws Exception {}

    /** Returns the rows that were held back until the input had ended. */
    default Splits finish() throws Exception {
      return Splits.NONE;
    }

    /** Called once, also after a failure. */
    @Override
    default void close() throws IOException {}
  }

  /** Takes batches on one thread, in rising position. */
  interface Worker {
    /**
     * Takes one batch, which is never empty.
     *
     * @param position the place of the first row in the input's order; row {@code i} is at {@code
     *     position + i}. Positions have gaps, and are the same at any thread count
     */
    void accept(Batch batch, long position) throws Exception;

    /** Called on the same thread after its last batch, unless the job failed. It may not emit. */
    default void end() throws Exception {}
  }
}
