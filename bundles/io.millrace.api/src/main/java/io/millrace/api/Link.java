package io.millrace.api;

/** One output of a component, as {@code from} or a lookup names it. */
public record Link(String component, String output) {
  /** Reads {@code ID} or {@code ID.OUTPUT}. */
  public static Link parse(String text) {
    int dot = text.indexOf('.');
    return dot < 0
        ? new Link(text, Output.MAIN)
        : new Link(text.substring(0, dot), text.substring(dot + 1));
  }

  /** The shortest spelling in a job file. */
  @Override
  public String toString() {
    return output.equals(Output.MAIN) ? component : component + "." + output;
  }
}
