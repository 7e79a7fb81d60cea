package io.millrace.api;

import io.millrace.api.data.Batch;

/** A component that writes rows to somewhere outside the job. */
public interface Sink<S extends Record> extends Component<S> {
  /** Nothing that the writer does may show until its {@link Transaction} commits. */
  Writer<?> open(S settings, SinkContext context) throws Exception;

  /**
   * An open sink. Batches are encoded on many threads at once; all other calls come one at a time,
   * and each sees what the earlier ones did.
   *
   * @param <T> a batch made ready for writing
   */
  interface Writer<T> {
    /** Called once when it is this sink's turn, before any batch, even if there is none. */
    default void begin() throws Exception {}

    /** Does the work that needs no order, for a batch that is never empty. */
    T encode(Batch batch, Rejects rejects) throws Exception;

    /** Writes one batch. Batches come in the input's order. */
    void write(T encoded, Rejects rejects) throws Exception;

    /** Called after the last batch; the last chance to reject a row. */
    default void end(Rejects rejects) throws Exception {}
  }

  /** A writer with nothing to do in parallel. */
  interface BatchWriter extends Writer<Batch> {
    @Override
    default Batch encode(Batch batch, Rejects rejects) {
      return batch;
    }
  }
}
