package io.millrace.api.control;

/** What sets a component apart in how a job is run. */
public enum Trait {
  /** Its subjob, and what follows that by triggers, runs before all others. */
  RUNS_FIRST,
  /** Its subjob, and what follows that by triggers, runs after all others, also after a failure. */
  RUNS_LAST,
  /** A sink that only keeps its rows for later subjobs of the same run. */
  KEEPS_ROWS_FOR_LATER,
  /** It may give context parameters new values. */
  CHANGES_CONTEXT,
  /** An action that changes nothing outside the job, so that a dry run runs it too. */
  STAYS_INSIDE,
  /** An action that itself changes nothing for good, so that a resumed run may repeat it. */
  REPEATABLE,
  /** A source or transform that may change something outside the job, as a web call can. */
  ACTS_OUTSIDE,
  /** An action or sink that is part of the job's logic, so that a job test runs it too. */
  RUNS_IN_TESTS,
  /**
   * A component whose next row may depend on what a loop did with the one before. A forEach over it
   * runs as each row is emitted.
   */
  INTERLEAVES_LOOPS,
  /** A transform that ends one row's code before it starts the next's, in a batch of any size. */
  KEEPS_ROW_ORDER,
  /**
   * A transform whose result for a row depends on that row and its lookups alone, unless it plans
   * to be sequential. An engine may open it once for each part of its input, on any machine.
   */
  STATELESS
}
