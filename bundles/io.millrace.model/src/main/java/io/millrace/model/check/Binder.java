package io.millrace.model.check;

import static java.util.Objects.requireNonNull;

import io.millrace.api.expression.Expression;
import io.millrace.api.settings.Editor;
import io.millrace.model.Problems;
import io.millrace.model.catalogue.RecordType;
import io.millrace.model.plan.Value;
import io.millrace.support.text.SettingText;
import io.millrace.support.text.Template;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes a settings record of its values, with macros expanded as far as a context allows. */
final class Binder {
  private final Settings settings;
  private final Template.Resolver resolver;
  private final Problems problems;
  private final Set<Value> unknown = Collections.newSetFromMap(new IdentityHashMap<>());
  private final IdentityHashMap<Expression, Value.Code> expressions = new IdentityHashMap<>();

  Binder(Settings settings, Template.Resolver resolver, Problems problems) {
    this.settings = settings;
    this.resolver = resolver;
    this.problems = problems;
  }

  /**
   * Reads a lone value and checks its bounds.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  static Object parse(Class<?> type, String text, long min, long max) {
    Object value = SettingText.parse(type, text);
    return value instanceof Number number ? SettingText.within(number, min, max) : value;
  }

  /** The expressions in what was bound, each with the value that it came from. */
  IdentityHashMap<Expression, Value.Code> expressions() {
    return expressions;
  }

  /** Whether a value itself is a stand-in. */
  boolean isStandIn(Value value) {
    return unknown.contains(value) || settings.faulty.contains(value);
  }

  /** Whether a value and all that it holds are final. */
  boolean isKnown(Value value) {
    for (Value child : Settings.children(value)) {
      if (!isKnown(child)) {
        return false;
      }
    }
    return !isStandIn(value);
  }

  Object record(Value.Fields record) {
    return RecordType.of(record.type()).create(bindAll(record.fields().values()));
  }

  private List<@Nullable Object> bindAll(Collection<Value> values) {
    List<@Nullable Object> bound = new ArrayList<>();
    for (Value value : values) {
      bound.add(bind(value));
    }
    return Collections.unmodifiableList(bound);
  }

  private @Nullable Object bind(Value value) {
    if (value instanceof Value.Literal literal) {
      return literal.value();
    }
    if (value instanceof Value.Macros macros) {
      return expanded(macros);
    }
    if (value instanceof Value.Fields record) {
      return record(record);
    }
    if (value instanceof Value.Items list) {
      return bindAll(list.items());
    }
    if (value instanceof Value.Entries map) {
      Map<String, @Nullable Object> bound = new LinkedHashMap<>();
      for (Map.Entry<String, Value> entry : map.entries().entrySet()) {
        bound.put(entry.getKey(), bind(entry.getValue()));
      }
      return Collections.unmodifiableMap(bound);
    }
    if (value instanceof Value.Code code) {
      Expression expression = new Expression(code.text());
      expressions.put(expression, code);
      return expression;
    }
    return value instanceof Value.Columns columns ? columns.schema() : null;
  }

  private Object expanded(Value.Macros macros) {
    Settings.Pending pending = requireNonNull(settings.pending.get(macros));
    Template template = Template.parse(macros.text());
    String text = template.expand(resolver);
    if (!ContextValues.isKnown(text)) {
      unknown.add(macros);
      if (macros.type() != String.class) {
        return pending.standIn();
      }
    }
    try {
      return parse(
          macros.type(),
          macros.editor() == Editor.SQL
              ? template.expandSql(macro -> ContextValues.withStandIns(resolver.resolve(macro)))
              : ContextValues.withStandIns(text),
          macros.min(),
          macros.max());
    } catch (IllegalArgumentException e) {
      problems.add(macros.position(), pending.key() + ": " + e.getMessage());
      unknown.add(macros);
      return pending.standIn();
    }
  }
}
