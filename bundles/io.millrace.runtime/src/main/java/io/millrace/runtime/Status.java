package io.millrace.runtime;

import io.millrace.support.text.Names;

/** How a run ended. */
public enum Status {
  SUCCEEDED(0),
  FAILED(1),
  /** The call or the job was wrong, and nothing ran. */
  INVALID(2),
  /** Rows were rejected, and no link took them. */
  REJECTS(3);

  private final int exitCode;

  Status(int exitCode) {
    this.exitCode = exitCode;
  }

  public int exitCode() {
    return exitCode;
  }

  /** The spelling in reports. */
  @Override
  public String toString() {
    return this == INVALID ? "failed" : Names.of(this);
  }
}
