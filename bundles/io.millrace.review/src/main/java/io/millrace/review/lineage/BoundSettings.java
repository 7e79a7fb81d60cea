package io.millrace.review.lineage;

import static java.util.Objects.requireNonNull;

import io.millrace.api.expression.Expression;
import io.millrace.model.catalogue.RecordType;
import io.millrace.model.catalogue.SettingInfo;
import io.millrace.model.check.StandIns;
import io.millrace.model.plan.Value;
import io.millrace.review.Redactor;
import io.millrace.support.text.SettingText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A component's settings with the context's plain values put in, and other macros as typed. */
final class BoundSettings {
  private static final Pattern NAME = Pattern.compile("(?<!\\$)\\$\\{([^{}]+)}");

  private final Value.Fields fields;
  private final Map<String, String> context;
  private final Redactor redactor;

  BoundSettings(Value.Fields fields, Map<String, String> context, Redactor redactor) {
    this.fields = fields;
    this.context = context;
    this.redactor = redactor;
  }

  /** Returns the first of some settings that has a text, such as {@code connection.url}. */
  @Nullable String firstText(String... paths) {
    for (String path : paths) {
      Value value = fields;
      for (String key : path.split("\\.", -1)) {
        value = value instanceof Value.Fields record ? record.fields().get(key) : null;
      }
      if (value instanceof Value.Macros macros) {
        return redactor.text(expand(macros.text(), context));
      }
      if (value instanceof Value.Literal literal && literal.value() instanceof String text) {
        return redactor.text(text);
      }
    }
    return null;
  }

  private static String expand(String text, Map<String, String> values) {
    return NAME.matcher(text)
        .replaceAll(
            macro -> {
              Map<String, String> others = new HashMap<>(values);
              String value = others.remove(macro.group(1));
              return Matcher.quoteReplacement(
                  value == null ? macro.group() : expand(value, others));
            });
  }

  Object record() {
    return record(fields);
  }

  private Object record(Value.Fields record) {
    RecordType type = RecordType.of(record.type());
    List<@Nullable Object> arguments = new ArrayList<>();
    for (SettingInfo setting : type.settings()) {
      arguments.add(bind(requireNonNull(record.fields().get(setting.key())), setting));
    }
    return type.create(arguments);
  }

  private @Nullable Object bind(Value value, SettingInfo setting) {
    if (value instanceof Value.Fields record) {
      return record(record);
    } else if (value instanceof Value.Items list) {
      List<@Nullable Object> items = new ArrayList<>();
      list.items().forEach(item -> items.add(bind(item, setting)));
      return items;
    } else if (value instanceof Value.Entries map) {
      Map<String, @Nullable Object> entries = new LinkedHashMap<>();
      map.entries().forEach((key, entry) -> entries.put(key, bind(entry, setting)));
      return entries;
    } else if (value instanceof Value.Macros macros) {
      try {
        return SettingText.parse(macros.type(), expand(macros.text(), context));
      } catch (IllegalArgumentException onlyARunKnows) {
        return StandIns.lone(macros.type(), setting);
      }
    } else if (value instanceof Value.Statements script) {
      return new Expression(script.main().text());
    } else if (value instanceof Value.Code code) {
      return new Expression(code.text());
    } else if (value instanceof Value.Columns columns) {
      return columns.schema();
    }
    return value instanceof Value.Literal literal ? literal.value() : null;
  }
}
