package io.millrace.model.edit;

import io.millrace.api.Link;
import io.millrace.api.expression.Reference;
import io.millrace.api.settings.Editor;
import io.millrace.model.catalogue.SettingInfo;
import io.millrace.model.catalogue.Shape;
import io.millrace.model.job.Mention;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Replaces a component's ID wherever another component's values name it.
 *
 * @param variable whether the ID is also the name of a lookup in their expressions
 */
record Renaming(String id, String newId, boolean variable) {
  @Nullable Object inLinks(@Nullable Object value) {
    List<@Nullable Object> list = Data.asList(value);
    if (list != null) {
      list.replaceAll(this::inLinks);
    }
    return value instanceof String link && Link.parse(link).component().equals(id)
        ? newId + link.substring(id.length())
        : value;
  }

  /** Of a setting that nothing describes, only the macros change. */
  @Nullable Object inSetting(@Nullable Object value, @Nullable SettingInfo setting) {
    return setting == null
        ? inValue(value, new Shape.Lone(String.class), false)
        : inValue(value, setting.shape(), setting.editor() == Editor.VARIABLE);
  }

  @Nullable Object inValue(@Nullable Object value, Shape shape, boolean namesVariable) {
    Map<String, @Nullable Object> map = Data.asMap(value);
    List<@Nullable Object> list = Data.asList(value);
    if (shape instanceof Shape.Columns) {
      return value;
    }
    if (shape instanceof Shape.ListOf items && list == null) {
      return inValue(value, items.item(), namesVariable);
    }
    if (shape instanceof Shape.Nested nested && map == null) {
      return inSetting(value, nested.type().shorthand());
    }
    if (map != null) {
      map.replaceAll(
          (key, entry) ->
              shape instanceof Shape.Nested nested
                  ? inSetting(entry, nested.type().setting(key))
                  : inValue(
                      entry,
                      shape instanceof Shape.MapOf own ? own.value() : shape,
                      namesVariable));
    } else if (list != null) {
      Shape item = shape instanceof Shape.ListOf items ? items.item() : shape;
      list.replaceAll(entry -> inValue(entry, item, namesVariable));
    } else if (value instanceof String text) {
      if (namesVariable && variable && text.equals(id)) {
        return newId;
      }
      return inMacros(shape instanceof Shape.Code ? inJava(text) : inJavaMacros(text));
    }
    return value;
  }

  private String inJavaMacros(String text) {
    StringBuilder renamed = new StringBuilder();
    int copied = 0;
    for (Map.Entry<Integer, String> macro : Mention.javaMacros(text).entrySet()) {
      renamed.append(text, copied, macro.getKey()).append(inJava(macro.getValue()));
      copied = macro.getKey() + macro.getValue().length();
    }
    return renamed.append(text, copied, text.length()).toString();
  }

  private String inMacros(String text) {
    StringBuilder renamed = new StringBuilder();
    int copied = 0;
    for (Mention mention : Mention.inMacros(text)) {
      if (mention.member() != null && mention.name().equals(id)) {
        renamed.append(text, copied, mention.nameOffset()).append(newId);
        copied = mention.nameOffset() + id.length();
      }
    }
    return renamed.append(text, copied, text.length()).toString();
  }

  private String inJava(String java) {
    StringBuilder renamed = new StringBuilder();
    int copied = 0;
    for (Reference reference : Mention.references(java)) {
      if (reference.variable().equals(Mention.GLOBALS) && reference.member().equals(id)) {
        renamed.append(java, copied, reference.start());
        renamed.append(Reference.spell(Mention.GLOBALS, newId));
        copied = reference.end();
      } else if (variable && reference.variable().equals(id)) {
        renamed.append(java, copied, reference.start()).append(newId);
        copied = reference.start() + id.length();
      }
    }
    return renamed.append(java, copied, java.length()).toString();
  }
}
