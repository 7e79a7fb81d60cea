package io.millrace.api;

import io.millrace.api.data.Batch;

/** Takes the input rows that a component refuses. The job's error settings decide what follows. */
public interface Rejects {
  /**
   * Rejects one row, at most once.
   *
   * @param batch rows in the component's input schema
   * @param code a short name for the kind of fault, such as {@code DOES_NOT_FIT} or an SQLSTATE
   */
  void reject(Batch batch, int row, String code, String message);
}
