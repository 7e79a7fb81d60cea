package routines;

import io.millrace.api.Pure;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Does the work of tReplaceList and tFuzzyMatch, which hold a text against a whole lookup. */
@Pure
public final class LookupTexts {
  private LookupTexts() {}

  /**
   * Replaces each key wherever it stands in the text, in the map's order.
   *
   * @param lookup a map of texts, or null if the lookup had no row
   */
  public static @Nullable String replace(
      @Nullable String text, @Nullable Object lookup, boolean ignoreCase) {
    String replaced = text;
    for (Map.Entry<?, ?> pair : entries(lookup)) {
      String search = Objects.toString(pair.getKey(), "");
      String with = Objects.toString(pair.getValue(), "");
      if (replaced != null && !search.isEmpty()) {
        replaced =
            ignoreCase
                ? Pattern.compile(search, Pattern.LITERAL | Pattern.CASE_INSENSITIVE)
                    .matcher(replaced)
                    .replaceAll(Matcher.quoteReplacement(with))
                : replaced.replace(search, with);
      }
    }
    return replaced;
  }

  /**
   * The keys that take the fewest edits to reach, within bounds that are included.
   *
   * @return the number of edits and then those keys; or nothing
   */
  public static List<String> nearest(
      @Nullable Object text, @Nullable Object lookup, int least, int most, boolean ignoreCase) {
    UnaryOperator<String> fold = ignoreCase ? word -> word.toLowerCase(Locale.ROOT) : word -> word;
    List<String> found = new ArrayList<>();
    int best = most;
    for (Map.Entry<?, ?> pair : entries(lookup)) {
      String candidate = String.valueOf(pair.getKey());
      int edits = edits(fold.apply(String.valueOf(text)), fold.apply(candidate));
      if (edits >= least && edits <= best) {
        if (edits < best || found.isEmpty()) {
          found = new ArrayList<>(List.of(String.valueOf(edits)));
          best = edits;
        }
        found.add(candidate);
      }
    }
    return found;
  }

  private static Collection<? extends Map.Entry<?, ?>> entries(@Nullable Object lookup) {
    return lookup instanceof Map<?, ?> map ? map.entrySet() : List.of();
  }

  /** Levenshtein's distance. */
  private static int edits(String one, String other) {
    int[] row = IntStream.rangeClosed(0, other.length()).toArray();
    for (int down = 1; down <= one.length(); down++) {
      int diagonal = row[0];
      row[0] = down;
      for (int across = 1; across < row.length; across++) {
        int changed = diagonal + (one.charAt(down - 1) == other.charAt(across - 1) ? 0 : 1);
        diagonal = row[across];
        row[across] = Math.min(changed, Math.min(row[across], row[across - 1]) + 1);
      }
    }
    return row[other.length()];
  }
}
