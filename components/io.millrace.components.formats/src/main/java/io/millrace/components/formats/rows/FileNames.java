package io.millrace.components.formats.rows;

import java.util.Locale;

/** What a file's name says about its format. */
public final class FileNames {
  private FileNames() {}

  /** Whether the name ends in a dot and one of the endings, in any case, with or without .gz. */
  public static boolean endsIn(Object name, String... endings) {
    String lower = name.toString().toLowerCase(Locale.ROOT);
    for (String ending : endings) {
      if (lower.endsWith("." + ending) || lower.endsWith("." + ending + ".gz")) {
        return true;
      }
    }
    return false;
  }
}
