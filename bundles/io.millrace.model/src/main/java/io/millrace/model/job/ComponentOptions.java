package io.millrace.model.job;

import io.millrace.api.control.Control;
import io.millrace.api.expression.Expression;
import io.millrace.api.expression.Reference;
import io.millrace.api.expression.Script;
import io.millrace.model.Problems;
import io.millrace.model.yaml.Expect;
import io.millrace.model.yaml.Keys;
import io.millrace.model.yaml.Node;
import io.millrace.model.yaml.Pair;
import io.millrace.model.yaml.Scalar;
import io.millrace.support.text.SettingText;
import io.millrace.support.text.Template;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The keys that any component may have, beside its type and its wires.
 *
 * @param statistics null where the job's option decides
 * @param aliases its further names in {@code globalMap}
 * @param rowNames for each further name of a row in its Java, the usual one
 */
public record ComponentOptions(
    @Nullable Scalar parallel,
    @Nullable Boolean statistics,
    List<String> aliases,
    Map<String, String> rowNames) {

  static ComponentOptions read(Keys keys, Problems problems) {
    Node statistics = keys.get("statistics");
    List<String> aliases = new ArrayList<>();
    for (Scalar alias : Expect.scalars(keys.get("alias"), "an alias", problems)) {
      aliases.add(alias.text());
    }
    return new ComponentOptions(
        parallel(keys, problems),
        statistics == null ? null : Expect.flag(statistics, false, "'statistics'", problems),
        aliases,
        rowNames(keys.get("rowNames"), problems));
  }

  private static @Nullable Scalar parallel(Keys keys, Problems problems) {
    Scalar parallel = Expect.scalar(keys.get("parallel"), "'parallel'", problems);
    if (parallel == null) {
      return null;
    }
    if (keys.get("forEach") == null) {
      problems.add(parallel.position(), "'parallel' goes beside the 'forEach' that it is for");
    }
    try {
      if (Template.parse(parallel.text()).literal() != null) {
        SettingText.within(
            SettingText.parse(Integer.class, parallel.text()), 1, Control.MOST_AT_ONCE);
      }
      return parallel;
    } catch (IllegalArgumentException e) {
      problems.add(parallel.position(), "parallel: " + e.getMessage());
      return null;
    }
  }

  private static Map<String, String> rowNames(@Nullable Node node, Problems problems) {
    Map<String, String> names = new HashMap<>();
    names.put("input_row", Expression.ROW);
    names.put("output_row", Script.OUT);
    for (Pair pair : Expect.pairs(node, "'rowNames'", problems)) {
      String usual = Expect.text(pair.value(), "'" + pair.name() + "'", problems);
      if (usual != null && isJavaName(usual) && isJavaName(pair.name())) {
        names.put(pair.name(), usual);
      } else {
        problems.add(pair.key().position(), "'rowNames' pairs two Java names, as in {orders: row}");
      }
    }
    return names;
  }

  private static boolean isJavaName(String name) {
    return !name.isEmpty()
        && Character.isJavaIdentifierStart(name.charAt(0))
        && Reference.endOfToken(name, 0) == name.length();
  }
}
