package io.millrace.api.settings;

/** A password or key. It prints as stars, and the run keeps its text out of every message. */
public record Secret(String reveal) {
  public static final String MASK = "********";

  @Override
  public String toString() {
    return MASK;
  }
}
