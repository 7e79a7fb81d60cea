package io.millrace.model.reference;

import io.millrace.api.data.DataType;
import io.millrace.api.settings.Editor;
import io.millrace.model.catalogue.ComponentType;
import io.millrace.model.catalogue.RecordType;
import io.millrace.model.catalogue.SettingInfo;
import io.millrace.model.catalogue.Shape;
import io.millrace.support.text.Json;
import io.millrace.support.text.Names;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What {@code millrace components --json} prints for programs. */
public final class CatalogueJson {
  private CatalogueJson() {}

  /** An array with an object for each component. */
  public static String of(List<ComponentType> types) {
    return Json.formatIndented(types.stream().map(CatalogueJson::component).toList());
  }

  private static Map<String, Object> component(ComponentType type) {
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("type", type.name());
    json.put("family", type.family());
    json.put("role", Names.of(type.role()));
    json.put("help", type.help());
    json.put("aliases", type.aliases());
    json.put("manyInputs", type.role().hasInput() && type.manyInputs());
    json.put("settings", settings(type.allSettings(), Set.of()));
    return json;
  }

  private static List<Map<String, @Nullable Object>> settings(
      List<SettingInfo> settings, Set<RecordType> outer) {
    List<Map<String, @Nullable Object>> list = new ArrayList<>();
    for (SettingInfo setting : settings) {
      Map<String, @Nullable Object> json = new LinkedHashMap<>();
      json.put("key", setting.key());
      json.put("label", setting.label());
      json.put("help", setting.help());
      json.put("required", setting.required());
      json.put("default", setting.defaultValue());
      json.put("advanced", setting.advanced());
      json.put("editor", setting.editor() == Editor.DEFAULT ? null : Names.of(setting.editor()));
      json.put("shownWhen", setting.shownWhen().isEmpty() ? null : setting.shownWhen());
      json.put("min", setting.min() == Long.MIN_VALUE ? null : setting.min());
      json.put("max", setting.max() == Long.MAX_VALUE ? null : setting.max());
      json.putAll(shape(setting.shape(), outer));
      json.values().removeIf(Objects::isNull);
      list.add(json);
    }
    return list;
  }

  private static Map<String, @Nullable Object> shape(Shape shape, Set<RecordType> outer) {
    Map<String, @Nullable Object> json = new LinkedHashMap<>();
    if (shape instanceof Shape.Lone lone) {
      json.put("kind", kind(lone.type()));
      json.put("choices", lone.type().isEnum() ? lone.choices() : null);
    } else if (shape instanceof Shape.ListOf list) {
      json.put("kind", "list");
      json.put("of", shape(list.item(), outer));
    } else if (shape instanceof Shape.MapOf map) {
      json.put("kind", "map");
      json.put("of", shape(map.value(), outer));
    } else if (shape instanceof Shape.Nested nested) {
      RecordType record = nested.type();
      SettingInfo shorthand = record.shorthand();
      Set<RecordType> entered = new HashSet<>(outer);
      json.put("kind", "record");
      json.put("repository", record.repository());
      json.put("shorthand", shorthand == null ? null : shorthand.key());
      // A record that holds itself is spelt out once.
      json.put("settings", entered.add(record) ? settings(record.settings(), entered) : null);
    } else {
      json.put("kind", shape instanceof Shape.Code ? "expression" : "schema");
    }
    json.values().removeIf(Objects::isNull);
    return json;
  }

  private static String kind(Class<?> type) {
    if (type.isEnum()) {
      return "choice";
    }
    return Map.<Class<?>, String>of(
            Integer.class, "int", Charset.class, "encoding", DataType.class, "type")
        .getOrDefault(type, type.getSimpleName().toLowerCase(Locale.ROOT));
  }
}
