package io.millrace.review;

import io.millrace.api.settings.Secret;
import io.millrace.model.catalogue.ComponentType;
import io.millrace.model.catalogue.RecordType;
import io.millrace.model.catalogue.SettingInfo;
import io.millrace.model.catalogue.Shape;
import io.millrace.model.check.SecretFinder;
import io.millrace.model.job.Job;
import io.millrace.model.job.JobComponent;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A job file's content as maps, lists and texts, with one spelling for what has several, and with a
 * {@link Secret} for each secret that it spells out.
 */
public final class JobTree {
  /** A map of columns. */
  public static final class Columns extends LinkedHashMap<String, @Nullable Object> {}

  /** A map of settings, whose order means nothing. */
  public static final class Settings extends LinkedHashMap<String, @Nullable Object> {}

  /** The keys that hold one link or a list of them. */
  public static final List<String> LINKS = List.of("from", "after", "onError", "forEach");

  private static final Pattern ONLY_MACRO = Pattern.compile("(\\w+ )?\\$\\{[^}]*}+");

  private JobTree() {}

  /** Returns the keys of a component. */
  public static Settings of(JobComponent component) {
    Settings keys = new Settings();
    ComponentType type = component.type();
    for (Map.Entry<String, @Nullable Object> key :
        map(component.node().value().toData()).entrySet()) {
      Object value = key.getValue();
      SettingInfo setting = type == null ? null : type.settings().setting(key.getKey());
      keys.put(
          key.getKey(),
          LINKS.contains(key.getKey())
              ? list(value)
              : of(key.getKey(), value, setting == null ? null : setting.shape()));
    }
    return keys;
  }

  /** Returns the job's keys but for its components and their layout. */
  public static Settings of(Job job) {
    Set<String> secret = new HashSet<>();
    Map<String, @Nullable Object> keys = map(job.file().root().toData());
    map(keys.get("context"))
        .forEach(
            (name, parameter) -> {
              if (map(parameter).get("type") instanceof String type
                  && type.equalsIgnoreCase("secret")) {
                secret.add(name);
              }
            });
    Settings tree = new Settings();
    keys.forEach((key, value) -> tree.put(key, of(key, value, null)));
    tree.keySet().removeAll(List.of("components", "layout"));
    Settings context = new Settings();
    map(keys.get("context"))
        .forEach(
            (name, parameter) -> {
              boolean hidden = secret.contains(name) || SecretFinder.isSecretName(name);
              Settings fields = new Settings();
              fields.putAll(map(parameter));
              fields.computeIfPresent("default", (key, value) -> hidden ? hide(value) : value);
              context.put(
                  name, parameter instanceof Map ? fields : hidden ? hide(parameter) : parameter);
            });
    tree.replace("context", context);
    Settings sets = new Settings();
    map(tree.get("contexts"))
        .forEach(
            (set, values) -> {
              Settings own = new Settings();
              map(values)
                  .forEach(
                      (name, value) -> own.put(name, secret.contains(name) ? hide(value) : value));
              sets.put(set, own);
            });
    tree.replace("contexts", sets);
    return tree;
  }

  private static @Nullable Object of(String key, @Nullable Object value, @Nullable Shape shape) {
    if (shape instanceof Shape.ListOf items) {
      return mapped(list(value), key, items.item());
    }
    if (value instanceof List<?> list) {
      return mapped(list, key, null);
    }
    if (!(value instanceof Map)) {
      boolean named = !(shape instanceof Shape.Code) && SecretFinder.isSecretName(key);
      return (shape instanceof Shape.Lone lone && lone.type() == Secret.class) || named
          ? hide(value)
          : value;
    }
    Map<String, @Nullable Object> given = map(value);
    if (shape instanceof Shape.Columns) {
      Columns columns = new Columns();
      columns.putAll(given);
      return columns;
    }
    if (shape instanceof Shape.MapOf entries) {
      boolean code =
          entries.value() instanceof Shape.Nested nested && nested.type().shorthand() != null;
      Map<String, @Nullable Object> map =
          key.equals("columns") || key.equals("aggregates") ? new Columns() : new LinkedHashMap<>();
      given.forEach((name, entry) -> map.put(name, of(code ? "" : name, entry, entries.value())));
      return map;
    }
    RecordType type = shape instanceof Shape.Nested nested ? nested.type() : null;
    Settings fields = new Settings();
    given.forEach(
        (name, field) -> {
          SettingInfo setting = type == null ? null : type.setting(name);
          fields.put(name, of(name, field, setting == null ? null : setting.shape()));
        });
    SettingInfo shorthand = type == null ? null : type.shorthand();
    return shorthand != null && fields.keySet().equals(Set.of(shorthand.key()))
        ? fields.get(shorthand.key())
        : fields;
  }

  private static List<@Nullable Object> mapped(List<?> items, String key, @Nullable Shape shape) {
    List<@Nullable Object> list = new ArrayList<>();
    items.forEach(item -> list.add(of(key, item, shape)));
    return list;
  }

  private static @Nullable Object hide(@Nullable Object value) {
    return value instanceof String text && !ONLY_MACRO.matcher(text).matches()
        ? new Secret(text)
        : value;
  }

  private static List<?> list(@Nullable Object value) {
    return value instanceof List<?> list ? list : value == null ? List.of() : List.of(value);
  }

  /** Returns a value as a map, which is empty if it is none. */
  @SuppressWarnings("unchecked") // YAML's keys are read as text.
  public static Map<String, @Nullable Object> map(@Nullable Object value) {
    return value instanceof Map ? (Map<String, @Nullable Object>) value : Map.of();
  }
}
