package io.millrace.api;

/**
 * Staged changes to one resource. When a subjob's writers have all ended, every transaction is
 * prepared and then every one committed. Each gets either a commit that returns or an abort.
 */
public interface Transaction {
  /** Does all that can still fail, such as flushing to disk or checking deferred constraints. */
  default void prepare() throws Exception {}

  /**
   * Makes the changes visible, and releases what the transaction holds.
   *
   * @throws OutcomeUnknown if the changes may or may not have been made
   */
  void commit() throws Exception;

  /** Whether what it commits outlives the run. If not, a {@code Held} has to stand for it. */
  default boolean lasts() {
    return true;
  }

  /** Discards the changes, and releases what the transaction holds. No writer is running. */
  void abort() throws Exception;

  /** A commit whose answer was lost. */
  final class OutcomeUnknown extends JobException {
    public OutcomeUnknown(String message, Throwable cause) {
      super(message, cause);
    }
  }
}
