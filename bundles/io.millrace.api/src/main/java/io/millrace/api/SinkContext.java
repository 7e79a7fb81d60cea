package io.millrace.api;

import java.util.concurrent.Callable;

/** What a sink is given when it is opened. */
public interface SinkContext extends RunContext {
  /**
   * Returns the subjob's transaction on a resource, which the first sink to ask creates. Sinks that
   * share a transaction take turns: each ends before the next begins, in the file's order where
   * links allow, and the rows of those that wait are held meanwhile.
   *
   * @param key names the resource, by {@code equals}
   */
  <T extends Transaction> T transaction(Object key, Class<T> type, Callable<T> begin)
      throws Exception;

  /** Delays this sink's turn until all of the subjob's sources are read and closed. */
  void waitForSources();

  /**
   * Among iterations that run at once, waits until no other's subjob that called this is running.
   * It is for a sink that builds on what it finds, as when it appends to a file.
   */
  void excludeOtherIterations();

  /**
   * Declares that committing throws away rows that exist now. The subjob then fails if the input is
   * empty or lost rows to rejects that no link takes, unless the job permits that. It may be called
   * until the writer has ended.
   *
   * @param what names the rows' place for the user, such as {@code table orders}
   */
  void discardsRowsOf(String what);
}
