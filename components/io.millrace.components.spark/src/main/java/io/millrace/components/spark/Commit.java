package io.millrace.components.spark;

import java.util.Map;

/**
 * One way to make a work table's rows a table's. Each takes several steps, so the {@link Journal}
 * holds what it takes to settle one that was cut short.
 */
sealed interface Commit permits Renaming, Detour, Overwrite, Append {
  /** Changes nothing yet, and returns the facts that the other methods are given. */
  Map<String, String> prepare();

  void run(Map<String, String> facts);

  /**
   * Finishes or undoes a run that may have ended anywhere, as may this.
   *
   * @return whether the table now has the new rows; exact only for the object that made the run
   */
  boolean settle(Map<String, String> facts);

  /** Journals hold these names. */
  enum Kind {
    RENAMING,
    DETOUR,
    OVERWRITE,
    APPEND;

    Commit of(Slice target, WorkNames names) {
      return switch (this) {
        case RENAMING -> new Renaming(target.session(), names);
        case DETOUR -> new Detour(target, names);
        case OVERWRITE -> new Overwrite(new Copy(target, names));
        case APPEND -> new Append(new Copy(target, names));
      };
    }
  }
}
