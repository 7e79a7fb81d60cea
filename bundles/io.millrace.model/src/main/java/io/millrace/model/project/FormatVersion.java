package io.millrace.model.project;

import io.millrace.model.Problem;
import io.millrace.model.Problems;
import io.millrace.model.yaml.Expect;
import io.millrace.model.yaml.Mapping;
import io.millrace.model.yaml.Node;
import io.millrace.model.yaml.Pair;
import io.millrace.model.yaml.Scalar;
import io.millrace.model.yaml.YamlFile;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The optional {@code format} key of job and project files. */
public final class FormatVersion {
  public static final String KEY = "format";
  public static final int CURRENT = 1;

  private FormatVersion() {}

  /**
   * Whether a pair states the format. Only an unquoted whole number does, which leaves the name
   * free for a column or a parameter.
   */
  public static boolean isStatedBy(Pair pair) {
    return pair.name().equals(KEY)
        && pair.value() instanceof Scalar value
        && value.style() == Scalar.Style.PLAIN
        && value.text().matches("[0-9]+");
  }

  /** Returns the problem if the file is of a format that this version cannot read. */
  public static @Nullable Problem refusal(YamlFile file) {
    Pair pair = file.root() instanceof Mapping root ? root.byKey().get(KEY) : null;
    if (pair == null || !isStatedBy(pair)) {
      return null;
    }
    BigInteger format = new BigInteger(((Scalar) pair.value()).text());
    if (format.compareTo(BigInteger.valueOf(CURRENT)) <= 0) {
      return null;
    }
    return new Problem(
        pair.value().position(),
        null,
        "this file has format "
            + format
            + ", and this Millrace reads format "
            + CURRENT
            + "; use a newer Millrace");
  }

  /** Returns a file's top-level pairs without the one that states the format. */
  public static List<Pair> content(Node root, String what, Problems problems) {
    List<Pair> content = new ArrayList<>();
    for (Pair pair : Expect.pairs(root, what, problems)) {
      if (!isStatedBy(pair)) {
        content.add(pair);
      }
    }
    return content;
  }
}
