package io.millrace.testkit.faults;

/** What befalls a run. */
public enum Fault {
  /** The run's process is killed. */
  KILL,
  /** The target's disk takes no more. */
  FULL,
  /** The connection to the target's server breaks. */
  CUT,
  /** The target's server crashes, and is started again. */
  RESTART
}
