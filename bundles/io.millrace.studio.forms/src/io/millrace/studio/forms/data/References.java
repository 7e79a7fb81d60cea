package io.millrace.studio.forms.data;

import static java.util.Objects.requireNonNull;

import io.millrace.api.expression.Reference;
import io.millrace.model.catalogue.RecordType;
import io.millrace.model.catalogue.SettingInfo;
import io.millrace.model.catalogue.Shape;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Follows a renamed column or variable through Java expressions. */
public final class References {
  private References() {}

  /** Spells each {@code variable.old} as {@code variable.new}, under all the variable's names. */
  public static String renamed(String java, List<String> variable, Map<String, String> renames) {
    StringBuilder renamed = new StringBuilder();
    int done = 0;
    for (Reference reference : Reference.findAll(java)) {
      String name = renames.get(reference.member());
      if (name != null && variable.contains(reference.variable())) {
        renamed
            .append(java, done, reference.start())
            .append(Reference.spell(reference.variable(), name));
        done = reference.end();
      }
    }
    return renamed.append(java, done, java.length()).toString();
  }

  /** Returns a copy of a value of this shape, in which {@code change} has seen every setting. */
  public static @Nullable Object inSettings(
      @Nullable Object data, Shape shape, BiFunction<SettingInfo, Object, Object> change) {
    if (shape instanceof Shape.ListOf list && data instanceof List<?>) {
      List<@Nullable Object> items = new ArrayList<>();
      Plain.items(data).forEach(item -> items.add(inSettings(item, list.item(), change)));
      return items;
    } else if (shape instanceof Shape.ListOf list) {
      return inSettings(data, list.item(), change);
    }
    Map<String, @Nullable Object> copy = new LinkedHashMap<>(Plain.map(data));
    if (shape instanceof Shape.MapOf map && data instanceof Map<?, ?>) {
      copy.replaceAll((key, value) -> inSettings(value, map.value(), change));
      return copy;
    } else if (shape instanceof Shape.Nested nested && data instanceof Map<?, ?>) {
      copy.replaceAll((key, value) -> inSetting(value, nested.type().setting(key), change));
      return copy;
    }
    return shape instanceof Shape.Nested nested
        ? inSetting(data, nested.type().shorthand(), change)
        : data;
  }

  /** Returns a copy of a record in whose expressions a variable's members have new names. */
  public static @Nullable Object inExpressions(
      @Nullable Object data, RecordType type, List<String> variable, Map<String, String> renames) {
    return inSettings(
        data,
        new Shape.Nested(type),
        (setting, value) ->
            setting.shape().innermost() instanceof Shape.Code
                ? requireNonNull(Plain.withTexts(value, java -> renamed(java, variable, renames)))
                : value);
  }

  private static @Nullable Object inSetting(
      @Nullable Object data,
      @Nullable SettingInfo setting,
      BiFunction<SettingInfo, Object, Object> change) {
    Object inner = setting == null ? null : inSettings(data, setting.shape(), change);
    return setting == null || inner == null ? data : change.apply(setting, inner);
  }
}
