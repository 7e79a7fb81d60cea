package io.millrace.model.reference;

import static io.millrace.support.text.Json.object;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.millrace.model.catalogue.Catalogue;
import io.millrace.model.catalogue.ComponentType;
import io.millrace.model.catalogue.RecordType;
import io.millrace.model.catalogue.SettingInfo;
import io.millrace.model.catalogue.Shape;
import io.millrace.model.job.JobComponent;
import io.millrace.support.text.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A JSON Schema (draft 7) of job files, for completion and hints in text editors. It accepts every
 * job that the checker does; since editors guess types from YAML, it asks little of lone values.
 */
public final class JobJsonSchema {
  private static final String FIXED_PART = "job.schema.json";

  private final Map<String, Object> definitions = new TreeMap<>();

  private JobJsonSchema() {}

  public static String of(Catalogue catalogue) {
    Map<Object, Object> schema = new LinkedHashMap<>(fixedPart());
    Map<Object, Object> all =
        new LinkedHashMap<>((Map<?, ?>) requireNonNull(schema.get("definitions")));
    JobJsonSchema builder = new JobJsonSchema();
    List<ComponentType> types = catalogue.all();
    all.put(
        "componentType",
        object(
            "anyOf",
            types.stream()
                .map(type -> object("const", type.name(), "description", type.help()))
                .toList()));
    all.put("componentSettings", object("allOf", types.stream().map(builder::component).toList()));
    all.putAll(builder.definitions);
    schema.put("definitions", all);
    return Json.formatIndented(schema);
  }

  private static Map<?, ?> fixedPart() {
    try (InputStream in = requireNonNull(JobJsonSchema.class.getResourceAsStream(FIXED_PART))) {
      return (Map<?, ?>) requireNonNull(Json.parse(new String(in.readAllBytes(), UTF_8)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Map<String, Object> component(ComponentType type) {
    Map<String, Object> properties = new LinkedHashMap<>();
    JobComponent.KEYS.forEach(key -> properties.put(key, true));
    Map<String, Object> settings = record(type.allSettings(), properties);
    Map<String, Object> chosen =
        object(
            "properties",
            object(
                "type",
                object("const", type.name()),
                "active",
                object("not", object("const", false))),
            "required",
            List.of("type"));
    return object("if", chosen, "then", settings);
  }

  private Map<String, Object> record(List<SettingInfo> settings, Map<String, Object> properties) {
    for (SettingInfo setting : settings) {
      Map<String, Object> property = object("description", setting.help());
      if (setting.defaultValue() != null) {
        property.put("default", setting.defaultValue());
      }
      property.put("allOf", List.of(shape(setting.shape())));
      properties.put(setting.key(), property);
    }
    return object(
        "properties",
        properties,
        "required",
        settings.stream().filter(SettingInfo::required).map(SettingInfo::key).toList(),
        "additionalProperties",
        false);
  }

  private Map<String, Object> shape(Shape shape) {
    if (shape instanceof Shape.ListOf list) {
      Map<String, Object> item = shape(list.item());
      return object("anyOf", List.of(object("type", "array", "items", item), item));
    }
    if (shape instanceof Shape.MapOf map) {
      return object("type", List.of("object", "null"), "additionalProperties", shape(map.value()));
    }
    if (shape instanceof Shape.Nested nested) {
      return nested(nested.type());
    }
    if (shape instanceof Shape.Lone lone && lone.type().isEnum()) {
      // Choices ignore case and may be macros, so they are only offered.
      return object("anyOf", List.of(object("enum", lone.choices()), reference("value")));
    }
    if (shape instanceof Shape.Lone lone && lone.type() == Boolean.class) {
      return object("type", List.of("boolean", "string", "null"));
    }
    return reference(shape instanceof Shape.Columns ? "schema" : "value");
  }

  private Map<String, Object> nested(RecordType type) {
    String name = type.javaType().getName().replace('$', '.');
    // It is entered first, because a record may hold itself.
    if (definitions.putIfAbsent(name, true) == null) {
      Map<String, Object> keys = record(type.settings(), new LinkedHashMap<>());
      keys.put("type", List.of("object", "null"));
      SettingInfo shorthand = type.shorthand();
      List<Object> forms = new ArrayList<>(List.of(keys));
      if (type.repository() != null) {
        forms.add(reference("value"));
      } else if (shorthand != null) {
        forms.add(shape(shorthand.shape()));
      }
      definitions.put(name, object("anyOf", forms));
    }
    return reference(name);
  }

  private static Map<String, Object> reference(String definition) {
    return object("$ref", "#/definitions/" + definition);
  }
}
