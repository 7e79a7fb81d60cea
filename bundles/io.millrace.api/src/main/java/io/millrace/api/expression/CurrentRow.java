package io.millrace.api.expression;

import io.millrace.api.data.Batch;

/** The row that generated code is at. */
public abstract class CurrentRow {
  protected int index = -1;

  /** The batch that a variable stands for. */
  public abstract Batch batch(String variable);

  /** The row's place in each variable's batch. */
  public final int index() {
    return index;
  }
}
