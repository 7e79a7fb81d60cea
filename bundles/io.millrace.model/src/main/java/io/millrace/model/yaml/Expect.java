package io.millrace.model.yaml;

import io.millrace.model.Problems;
import io.millrace.support.text.Names;
import io.millrace.support.text.SettingText;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads nodes as what they should be, and reports those that are something else. */
public final class Expect {
  private Expect() {}

  /** Returns the pairs of a mapping; none for a node that is absent, null or of another kind. */
  public static Collection<Pair> pairs(@Nullable Node node, String what, Problems problems) {
    if (node instanceof Mapping mapping) {
      return mapping.pairs();
    }
    if (node != null && !node.isNull()) {
      problems.add(node.position(), what + " must be keys with values, not " + node.kind());
    }
    return List.of();
  }

  /** Returns the scalar; null for a node that is absent, null or of another kind. */
  public static @Nullable Scalar scalar(@Nullable Node node, String what, Problems problems) {
    if (node == null || node.isNull()) {
      return null;
    }
    if (node instanceof Scalar scalar) {
      return scalar;
    }
    problems.add(
        node.position(),
        what
            + " must be a single value, not "
            + node.kind()
            + (isBracketed(node) ? "; put it in single quotes if it is text" : ""));
    return null;
  }

  public static @Nullable String text(@Nullable Node node, String what, Problems problems) {
    Scalar scalar = scalar(node, what, problems);
    return scalar == null ? null : scalar.text();
  }

  /** Returns the single values of a list. */
  public static List<Scalar> scalars(@Nullable Node list, String what, Problems problems) {
    List<Scalar> scalars = new ArrayList<>();
    for (Node item : items(list)) {
      Scalar scalar = scalar(item, what, problems);
      if (scalar != null) {
        scalars.add(scalar);
      }
    }
    return scalars;
  }

  /** Returns true or false, or the fallback for a node that is neither. */
  public static boolean flag(
      @Nullable Node node, boolean fallback, String what, Problems problems) {
    Scalar scalar = scalar(node, what, problems);
    if (scalar == null) {
      return fallback;
    }
    try {
      return SettingText.parse(Boolean.class, scalar.text());
    } catch (IllegalArgumentException e) {
      problems.add(scalar.position(), what + ": " + e.getMessage());
      return fallback;
    }
  }

  /** Returns a list's items. Any other value counts as a list of one. */
  public static List<Node> items(@Nullable Node node) {
    if (node instanceof Sequence list) {
      return list.items();
    }
    return node == null || node.isNull() ? List.of() : List.of(node);
  }

  /**
   * Sorts pairs by the valid keys. A misspelt key is reported and then counts as the one that it
   * resembles, so that one mistake gives one message.
   *
   * @param owner names what has the keys, as in "'x' is not a key of {@code owner}"
   */
  public static Keys keys(
      Collection<Pair> pairs, Collection<String> valid, String owner, Problems problems) {
    Map<String, Pair> found = new LinkedHashMap<>();
    List<Pair> unknown = new ArrayList<>();
    for (Pair pair : pairs) {
      if (valid.contains(pair.name())) {
        found.put(pair.name(), pair);
      } else {
        unknown.add(pair);
      }
    }
    for (Pair pair : unknown) {
      if (!pair.hasColon()) {
        // It may be the rest of a password, so it is not shown.
        problems.add(
            pair.key().position(),
            "this is not a key with a value; write a space after a key's colon, "
                + "and put a value that holds a comma in quotes");
        continue;
      }
      problems.add(
          pair.key().position(),
          "'" + pair.name() + "' is not a key of " + owner + Names.hint(pair.name(), valid));
      String meant = Names.nearest(pair.name(), valid);
      if (meant != null) {
        found.putIfAbsent(meant, pair);
      }
    }
    return new Keys(found);
  }

  private static boolean isBracketed(Node node) {
    return node instanceof Mapping mapping ? mapping.flow() : ((Sequence) node).flow();
  }
}
