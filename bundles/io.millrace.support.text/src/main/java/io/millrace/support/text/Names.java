package io.millrace.support.text;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Spelling of names: for job files, and for telling users what they may have meant. */
public final class Names {
  private static final int MOST_LISTED = 12;
  private static final int LONGEST_COMPARED = 200;

  private Names() {}

  /** Drops what people vary freely in a name: letter case, spaces, hyphens and underscores. */
  public static String fold(String name) {
    return name.toLowerCase(Locale.ROOT).replace(" ", "").replace("-", "").replace("_", "");
  }

  /** An enum constant as a job file spells it: {@code DROP_AND_CREATE} is {@code dropAndCreate}. */
  public static String of(Enum<?> constant) {
    StringBuilder name = new StringBuilder();
    for (String word : constant.name().split("_", -1)) {
      int kept = name.length() == 0 ? 0 : Math.min(1, word.length());
      name.append(word, 0, kept).append(word.substring(kept).toLowerCase(Locale.ROOT));
    }
    return name.toString();
  }

  /** Returns the candidate that a misspelt name most likely stands for, if one is near enough. */
  public static @Nullable String nearest(String name, Collection<String> candidates) {
    String folded = fold(name);
    if (folded.length() > LONGEST_COMPARED) {
      return null;
    }
    String nearest = null;
    int least = Math.max(1, folded.length() / 3) + 1;
    for (String candidate : candidates) {
      int distance = distance(folded, fold(candidate));
      if (distance < least) {
        least = distance;
        nearest = candidate;
      }
    }
    return nearest;
  }

  /** The end of a message about an unknown name: the nearest one, or a list of the valid ones. */
  public static String hint(String name, Collection<String> candidates) {
    String nearest = nearest(name, candidates);
    if (nearest != null) {
      return "; did you mean '" + nearest + "'?";
    }
    if (candidates.isEmpty()) {
      return "";
    }
    List<String> listed =
        new ArrayList<>(candidates).subList(0, Math.min(MOST_LISTED, candidates.size()));
    return "; choose from "
        + String.join(", ", listed)
        + (listed.size() < candidates.size() ? ", ..." : "");
  }

  /** Edits between two words, where swapping two neighbouring letters is one. */
  private static int distance(String first, String second) {
    int[][] edits = new int[first.length() + 1][second.length() + 1];
    for (int i = 0; i <= first.length(); i++) {
      for (int j = 0; j <= second.length(); j++) {
        if (i == 0 || j == 0) {
          edits[i][j] = i + j;
          continue;
        }
        int replace = edits[i - 1][j - 1] + (first.charAt(i - 1) == second.charAt(j - 1) ? 0 : 1);
        edits[i][j] = Math.min(replace, Math.min(edits[i - 1][j], edits[i][j - 1]) + 1);
        if (i > 1
            && j > 1
            && first.charAt(i - 1) == second.charAt(j - 2)
            && first.charAt(i - 2) == second.charAt(j - 1)) {
          edits[i][j] = Math.min(edits[i][j], edits[i - 2][j - 2] + 1);
        }
      }
    }
    return edits[first.length()][second.length()];
  }
}
