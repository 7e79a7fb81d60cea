package io.millrace.studio.forms.data;

import io.millrace.model.edit.YamlWriter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Reads YAML content in its plain form: ordered maps, lists, strings and nulls. */
public final class Plain {
  private Plain() {}

  /** The map that the data is, not to be changed; an empty one if it is something else. */
  @SuppressWarnings("unchecked") // The plain form has no other maps.
  public static Map<String, @Nullable Object> map(@Nullable Object data) {
    return data instanceof Map<?, ?> ? (Map<String, @Nullable Object>) data : new LinkedHashMap<>();
  }

  /**
   * A list's items, or a lone value as a list of one, as a job file reads it. Not to be changed.
   */
  @SuppressWarnings("unchecked") // The plain form has no other lists.
  public static List<@Nullable Object> items(@Nullable Object data) {
    if (data instanceof List<?>) {
      return (List<@Nullable Object>) data;
    }
    List<@Nullable Object> items = new ArrayList<>();
    if (data != null) {
      items.add(data);
    }
    return items;
  }

  public static List<String> texts(@Nullable Object data) {
    return items(data).stream().map(Plain::text).toList();
  }

  /** The data on one line; empty for null. */
  public static String text(@Nullable Object data) {
    return data == null ? "" : data instanceof String text ? text : YamlWriter.writeInline(data);
  }

  public static boolean isEmpty(@Nullable Object data) {
    return data == null
        || (data instanceof Map<?, ?> map && map.isEmpty())
        || (data instanceof List<?> list && list.isEmpty());
  }

  /** A copy of a map with other keys, each in the place of the one that it replaces. */
  public static Map<String, @Nullable Object> rekeyed(
      @Nullable Object data, UnaryOperator<String> key) {
    Map<String, @Nullable Object> copy = new LinkedHashMap<>();
    map(data).forEach((name, value) -> copy.put(key.apply(name), value));
    return copy;
  }

  /** A copy in which every text, at any depth, has been replaced. */
  public static @Nullable Object withTexts(@Nullable Object data, UnaryOperator<String> change) {
    if (data instanceof Map<?, ?>) {
      Map<String, @Nullable Object> copy = new LinkedHashMap<>();
      map(data).forEach((key, value) -> copy.put(key, withTexts(value, change)));
      return copy;
    }
    if (data instanceof List<?>) {
      List<@Nullable Object> copy = new ArrayList<>();
      items(data).forEach(item -> copy.add(withTexts(item, change)));
      return copy;
    }
    return data instanceof String text ? change.apply(text) : null;
  }

  /** Returns a name that is not taken: the wanted one, or that with a number after it. */
  public static String freeName(String wanted, Collection<String> taken) {
    String name = wanted;
    for (int number = 2; taken.contains(name); number++) {
      name = wanted + "_" + number;
    }
    return name;
  }
}
