package io.millrace.components.formats.tree;

/** What becomes of a row in which a column's path finds several values. */
public enum ManyMatches {
  REJECT,
  FIRST,
  LIST;

  public static final String HELP =
      "What to do when a column's path finds several values: reject the row, take the first, or give"
          + " all as a JSON array. An object column always takes all, as a list.";
}
