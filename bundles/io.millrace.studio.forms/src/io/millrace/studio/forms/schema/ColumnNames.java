package io.millrace.studio.forms.schema;

import static java.util.Objects.requireNonNull;

import io.millrace.api.expression.Expression;
import io.millrace.api.settings.Editor;
import io.millrace.model.catalogue.ComponentType;
import io.millrace.model.catalogue.Shape;
import io.millrace.studio.forms.data.Plain;
import io.millrace.studio.forms.data.References;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Follows renamed and dropped columns through the settings that name them. */
final class ColumnNames {
  private ColumnNames() {}

  /** Returns a component's keys with the new names. A dropped column leaves only the mappings. */
  static @Nullable Object follow(
      @Nullable Object component,
      ComponentType type,
      Map<String, String> renames,
      Set<String> dropped) {
    Object keys =
        References.inSettings(
            component,
            new Shape.Nested(type.settings()),
            (setting, value) -> {
              if (setting.editor() == Editor.PARENT_PATHS && value instanceof Map<?, ?>) {
                Map<String, @Nullable Object> kept = new LinkedHashMap<>(Plain.map(value));
                kept.keySet().removeAll(dropped);
                return Plain.rekeyed(kept, name -> renames.getOrDefault(name, name));
              }
              return setting.editor() == Editor.COLUMN
                  ? requireNonNull(Plain.withTexts(value, text -> renamed(text, renames)))
                  : value;
            });
    return References.inExpressions(keys, type.settings(), Expression.ROW, renames);
  }

  /** Words may follow the name, as in {@code amount desc}. */
  private static String renamed(String text, Map<String, String> renames) {
    Matcher term = Pattern.compile("(?is)(.*?)((\\s+(asc|desc|nulls|first|last))*)").matcher(text);
    if (renames.containsKey(text) || !term.matches()) {
      return renames.getOrDefault(text, text);
    }
    return renames.getOrDefault(term.group(1), term.group(1)) + term.group(2);
  }
}
