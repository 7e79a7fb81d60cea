package io.millrace.model.job;

import io.millrace.model.Problems;
import io.millrace.model.yaml.Expect;
import io.millrace.model.yaml.Keys;
import io.millrace.model.yaml.Node;
import io.millrace.model.yaml.Scalar;
import io.millrace.support.text.SettingText;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The {@code java} key of a job, laid over the project's.
 *
 * @param talend whether the dialect is Talend's
 */
public record JavaKeys(boolean talend, List<Scalar> imports, List<Scalar> libraries) {
  static final JavaKeys NONE = new JavaKeys(false, List.of(), List.of());

  private static final List<String> KEYS = List.of("dialect", "imports", "libraries");

  private enum Dialect {
    MILLRACE,
    TALEND
  }

  /** Returns these with what a further {@code java} key says. */
  JavaKeys and(@Nullable Node node, Problems problems) {
    Keys keys = Expect.keys(Expect.pairs(node, "'java'", problems), KEYS, "'java'", problems);
    Scalar dialect = Expect.scalar(keys.get("dialect"), "'dialect'", problems);
    return new JavaKeys(
        dialect == null ? talend : isTalend(dialect, problems),
        joined(imports, keys.get("imports"), "an import", problems),
        joined(libraries, keys.get("libraries"), "a library", problems));
  }

  private static boolean isTalend(Scalar dialect, Problems problems) {
    try {
      return SettingText.parse(Dialect.class, dialect.text()) == Dialect.TALEND;
    } catch (IllegalArgumentException e) {
      problems.add(dialect.position(), "dialect: " + e.getMessage());
      return false;
    }
  }

  private static List<Scalar> joined(
      List<Scalar> earlier, @Nullable Node list, String what, Problems problems) {
    List<Scalar> all = new ArrayList<>(earlier);
    all.addAll(Expect.scalars(list, what, problems));
    return all;
  }
}
