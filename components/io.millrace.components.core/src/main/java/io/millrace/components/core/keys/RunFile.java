package io.millrace.components.core.keys;

import io.millrace.api.Spill;
import io.millrace.api.data.Schema;

/** A spill file that holds the blocks of many runs, each block of about {@code blockBytes}. */
public record RunFile(Spill spill, Schema schema, long blockBytes) {
  public Run newRun() {
    return new Run(this);
  }
}
