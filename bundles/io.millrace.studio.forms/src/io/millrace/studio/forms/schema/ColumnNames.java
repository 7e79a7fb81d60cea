package io.millrace.studio.forms.schema;

import static java.util.Objects.requireNonNull;

import io.millrace.api.expression.Expression;
import io.millrace.api.settings.Editor;
import io.millrace.model.catalogue.RecordType;
import io.millrace.model.catalogue.Shape;
import io.millrace.studio.forms.data.Plain;
import io.millrace.studio.forms.data.References;
import io.millrace.studio.forms.data.Scope;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Follows renamed and dropped columns through the settings that name them. */
final class ColumnNames {
  /** A name with words after it, as in {@code amount desc}. */
  private static final Pattern TERM =
      Pattern.compile("(?is)()(.*?)((?:\\s+(?:asc|desc|nulls|first|last|ignore|case))*)");

  /** A name in a call, as in {@code sum(amount)}. */
  private static final Pattern CALL = Pattern.compile("(\\w+\\(\\s*)([^(),]*?)(\\s*(?:,.*)?\\))");

  private static final Shape NAMED_TEXTS = new Shape.MapOf(new Shape.Lone(String.class));

  private ColumnNames() {}

  /** Returns a component's keys with the new names. A dropped column leaves only the mappings. */
  static @Nullable Object follow(
      @Nullable Object component, Scope scope, Map<String, String> renames, Set<String> dropped) {
    RecordType type = requireNonNull(scope.type()).settings();
    Object keys =
        References.inSettings(
            component,
            new Shape.Nested(type),
            (setting, value) -> {
              if (setting.editor() == Editor.PARENT_PATHS && value instanceof Map<?, ?>) {
                Map<String, @Nullable Object> kept = new LinkedHashMap<>(Plain.map(value));
                kept.keySet().removeAll(dropped);
                return Plain.rekeyed(kept, name -> renames.getOrDefault(name, name));
              } else if (setting.editor() == Editor.COLUMN) {
                return renamed(value, TERM, renames);
              }
              return setting.editor() == Editor.DEFAULT && setting.shape().equals(NAMED_TEXTS)
                  ? renamed(value, CALL, renames)
                  : value;
            });
    return References.inExpressions(keys, type, scope.namesOf(Expression.ROW), renames);
  }

  private static Object renamed(Object value, Pattern form, Map<String, String> renames) {
    return requireNonNull(
        Plain.withTexts(
            value,
            text -> {
              Matcher parts = form.matcher(text);
              if (!parts.matches()) {
                return text;
              }
              String name = renames.getOrDefault(parts.group(2), parts.group(2));
              return renames.getOrDefault(text, parts.group(1) + name + parts.group(3));
            }));
  }
}
