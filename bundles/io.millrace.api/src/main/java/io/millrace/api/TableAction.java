package io.millrace.api;

/** What a sink does to its table before it writes: the {@code actionOnTable} setting. */
public enum TableAction {
  NONE,
  CREATE,
  CREATE_IF_NOT_EXISTS,
  DROP_AND_CREATE,
  DROP_IF_EXISTS_AND_CREATE,
  TRUNCATE;

  /** Whether the rows of an existing table are thrown away. */
  public boolean discardsRows() {
    return this == DROP_AND_CREATE || this == DROP_IF_EXISTS_AND_CREATE || this == TRUNCATE;
  }

  /** Whether a missing table is created. */
  public boolean createsMissingTable() {
    return this == CREATE || this == CREATE_IF_NOT_EXISTS || this == DROP_IF_EXISTS_AND_CREATE;
  }
}
