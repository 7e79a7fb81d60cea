package io.millrace.model.reference;

import static java.util.Objects.requireNonNull;

import io.millrace.api.data.DataType;
import io.millrace.api.settings.Editor;
import io.millrace.api.settings.Secret;
import io.millrace.model.catalogue.ComponentType;
import io.millrace.model.catalogue.RecordType;
import io.millrace.model.catalogue.SettingInfo;
import io.millrace.model.catalogue.Shape;
import io.millrace.model.edit.YamlWriter;
import java.net.URL;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;

/** Puts declarations into words, with Markdown's backquotes around what a job file spells. */
final class Wording {
  private Wording() {}

  static String role(ComponentType type) {
    return switch (type.role()) {
      case SOURCE -> "A source: it takes no `from`.";
      case TRANSFORM -> "A transform: " + input(type);
      case SINK -> "A sink: " + input(type);
      case ACTION -> "An action: it moves no rows, and is a subjob by itself.";
    };
  }

  private static String input(ComponentType type) {
    return "`from` names " + (type.manyInputs() ? "one or more links." : "one link.");
  }

  /** What a setting holds, with its bounds. */
  static String value(SettingInfo setting, List<Section> sections) {
    String words =
        setting.editor() == Editor.ROWS
            ? "a list of rows"
            : shape(setting.shape(), setting.editor(), sections);
    boolean min = setting.min() != Long.MIN_VALUE;
    boolean max = setting.max() != Long.MAX_VALUE;
    if (min && max) {
      return words + ", " + setting.min() + " to " + setting.max();
    }
    return words + (min ? ", at least " + setting.min() : max ? ", at most " + setting.max() : "");
  }

  /** The default as a job file spells it, "required", or nothing. */
  static String unset(SettingInfo setting) {
    String text = setting.defaultValue();
    if (text == null) {
      return setting.required() ? "required" : "";
    }
    if (!(setting.shape() instanceof Shape.Lone)) {
      return code(text);
    }
    return code(YamlWriter.writeInline(text));
  }

  /** The help, and when the setting applies. */
  static String help(SettingInfo setting) {
    String sibling = setting.shownBy();
    if (sibling == null) {
      return setting.help();
    }
    String values = setting.shownFor().isEmpty() ? "" : " set to " + either(setting.shownFor());
    return setting.help() + " Goes with " + code(sibling) + values + ".";
  }

  /** What a job may give in place of a record's keys; empty if nothing. */
  static String shortForm(Section section) {
    RecordType record = section.record();
    if (record != null && record.repository() != null) {
      return "A name in place of these keys stands for "
          + code(record.repository() + "/NAME.yaml")
          + ".";
    }
    SettingInfo shorthand = record == null ? null : record.shorthand();
    return shorthand == null
        ? ""
        : "A lone value in place of these keys is " + code(shorthand.key()) + ".";
  }

  static String code(String text) {
    return text.contains("`") ? "`` " + text + " ``" : "`" + text + "`";
  }

  private static String shape(Shape shape, Editor editor, List<Section> sections) {
    if (shape instanceof Shape.ListOf list) {
      String item = shape(list.item(), editor, sections);
      return item.equals("text") ? "a list of texts" : "a list, each " + item;
    }
    if (shape instanceof Shape.MapOf map) {
      return "names, each with " + shape(map.value(), editor, sections);
    }
    if (shape instanceof Shape.Nested nested) {
      return "the keys of " + code(requireNonNull(Section.holding(nested.type(), sections)).path());
    }
    if (shape instanceof Shape.Lone lone) {
      return lone.type().isEnum() ? either(lone.choices()) : lone(lone.type(), editor);
    }
    if (shape instanceof Shape.Code) {
      return editor == Editor.STATEMENTS ? "Java statements" : "a Java expression";
    }
    return "a schema";
  }

  private static String lone(Class<?> type, Editor editor) {
    if (type == String.class) {
      return switch (editor) {
        case PATH, JAR -> "a path";
        case JOB -> "a job's name";
        case IMPORTS -> "an import";
        case SQL -> "SQL";
        case URL -> "a URL";
        case TABLE -> "a table's name";
        case COLUMN -> "a column's name";
        case DEFAULT, TEXT, STATEMENTS, PROPERTIES, VARIABLE, ROWS, PARENT_PATHS, LOOKUPS -> "text";
      };
    }
    return Map.<Class<?>, String>of(
            Boolean.class, "`true` or `false`",
            Double.class, "a number",
            Charset.class, "an encoding",
            DataType.class, "a type",
            Secret.class, "a secret")
        .getOrDefault(type, "a whole number");
  }

  private static String either(List<String> values) {
    List<String> spelt = values.stream().map(Wording::code).toList();
    String last = spelt.get(spelt.size() - 1);
    return spelt.size() == 1
        ? last
        : String.join(", ", spelt.subList(0, spelt.size() - 1)) + " or " + last;
  }
}
