package io.millrace.migrate.talend.job;

import java.text.Normalizer;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;

/** Gives out names, of which no two differ only in case. */
public final class Names {
  private static final int LONGEST = 40;

  private final Set<String> taken = new HashSet<>();

  public void reserve(String name) {
    taken.add(name.toLowerCase(Locale.ROOT));
  }

  /** The name, with a number behind it if need be. */
  public String claim(String wanted) {
    String name = wanted;
    for (int number = 2; !taken.add(name.toLowerCase(Locale.ROOT)); number++) {
      name = wanted + "_" + number;
    }
    return name;
  }

  /**
   * Makes any text a name in Java's style, such as {@code orderLines}; empty if it has no letter.
   */
  static String identifier(String text) {
    StringBuilder name = new StringBuilder();
    String plain = Normalizer.normalize(text, Normalizer.Form.NFD).replaceAll("\\p{M}", "");
    for (String word : plain.replaceFirst("^[^A-Za-z]+", "").split("[^A-Za-z0-9]+", -1)) {
      if (!word.isEmpty() && name.length() + word.length() <= LONGEST) {
        String rest =
            word.equals(word.toUpperCase(Locale.ROOT)) ? word.toLowerCase(Locale.ROOT) : word;
        char first = rest.charAt(0);
        name.append(name.isEmpty() ? Character.toLowerCase(first) : Character.toUpperCase(first))
            .append(rest.substring(1));
      }
    }
    return name.toString();
  }

  /** The environment variable for a secret. */
  static String variable(String text) {
    return identifier(text).replaceAll("(?<=[a-z0-9])(?=[A-Z])", "_").toUpperCase(Locale.ROOT);
  }
}
