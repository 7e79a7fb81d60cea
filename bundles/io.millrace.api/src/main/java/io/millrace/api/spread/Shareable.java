package io.millrace.api.spread;

import io.millrace.api.RunContext;
import io.millrace.api.Sink;
import io.millrace.api.data.Batch;
import java.io.Serializable;
import java.io.Writer;
import java.nio.ByteBuffer;

/**
 * A sink whose work an engine's tasks can share. The driver opens it as ever, and commits it. Each
 * task writes a part, and what one attempt at each part hands over reaches the driver's writer.
 */
public interface Shareable<S extends Record> extends Sink<S> {
  /**
   * Opens one part in a task, which may be on another machine. A part may be tried more than once,
   * also at the same time, so nothing that it does may count unless it is handed over.
   *
   * @param plan that of {@link Shared}
   */
  Writer<?> openPart(S settings, Serializable plan, RunContext context, Handover driver)
      throws Exception;

  /** What {@link #open} returns if tasks may take the input in its place. */
  interface Whole<T> extends Writer<T> {
    /** Called once, before {@link #begin}. If the answer is {@link Shared}, no batch is encoded. */
    Answer share(Tasks where) throws Exception;

    /** Takes what a part has sent, in place of {@link #write}. The buffer has an array. */
    default void receive(ByteBuffer piece) throws Exception {
      throw new UnsupportedOperationException("its parts send nothing");
    }

    /**
     * Called once if the parts keep rows, when all have ended, which may be before this sink's
     * turn. Rows that are lost later may be lost for good, as their source is then closed.
     */
    default void kept(KeptRows rows) {}
  }

  /** Where tasks run. */
  enum Tasks {
    IN_THIS_PROCESS,
    /** In processes that see this machine's files and ports. */
    NEARBY,
    ELSEWHERE
  }

  /** Whether tasks take the input. */
  sealed interface Answer {}

  /** They do not, for a reason such as "its database is embedded". */
  record Declined(String reason) implements Answer {}

  /**
   * They do.
   *
   * @param work for the user, such as "which encode the rows"
   * @param keepsRows whether the parts call {@link Handover#keep}
   */
  record Shared(Serializable plan, String work, boolean keepsRows) implements Answer {
    /** For parts that only make the bytes which the driver writes. */
    public static final Shared ENCODING =
        new Shared("", "which encode what the driver writes", false);
  }

  /** A part's way to the driver. */
  interface Handover {
    /** A number that no other attempt has, and that is greater for a later part of the input. */
    long attempt();

    /** Sends a copy of some bytes. Pieces arrive in the input's order. */
    void send(ByteBuffer piece);

    /** Leaves rows of the input's schema on the workers, until the subjob ends. */
    void keep(Batch rows);
  }

  /** The rows that the parts have kept, in the input's order. */
  interface KeptRows {
    long count();

    long bytes();

    /** Brings them to the driver, a batch at a time. */
    void forEach(Receiver receiver) throws Exception;

    /** Returns the engine's own collection of their batches, such as a {@code JavaRDD}. */
    Object inPlace();
  }

  /** Takes kept rows. */
  interface Receiver {
    void accept(Batch rows) throws Exception;
  }
}
