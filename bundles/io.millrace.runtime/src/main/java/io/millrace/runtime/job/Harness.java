package io.millrace.runtime.job;

import io.millrace.api.data.Batch;

/** What a job under test tells its test, and asks of it. */
public interface Harness {
  /** Called before a child job starts, so that its components can be replaced too. */
  void prepareChild(String caller, Job child);

  /** Takes rejected rows that no link took. */
  void rejectsSaved(String component, Batch rejects);

  /** Whether the test lets a component change what is outside the job. */
  boolean isReal(String component);
}
