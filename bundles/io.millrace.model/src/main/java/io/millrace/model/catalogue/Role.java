package io.millrace.model.catalogue;

/** Which of the four component interfaces a component implements. */
public enum Role {
  SOURCE,
  TRANSFORM,
  SINK,
  ACTION;

  /** Whether it takes rows by {@code from}. */
  public boolean hasInput() {
    return this == TRANSFORM || this == SINK;
  }

  /** Whether it has a {@code reject} output and the {@code ErrorSettings}. */
  public boolean hasRows() {
    return this != ACTION;
  }
}
