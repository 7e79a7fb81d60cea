package io.millrace.model.check;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.millrace.api.Component;
import io.millrace.api.JobException;
import io.millrace.api.Output;
import io.millrace.api.Planner;
import io.millrace.api.control.ChildJob;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.api.expression.Expression;
import io.millrace.api.expression.Script;
import io.millrace.model.Position;
import io.millrace.model.Problems;
import io.millrace.model.job.JobComponent;
import io.millrace.model.plan.Call;
import io.millrace.model.plan.Value;
import io.millrace.support.text.Names;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Takes down what one call of a component's {@code plan} declares and objects to.
 *
 * <p>An input whose columns are unknown is passed as an empty schema. What the component then
 * objects to is dropped, and found again when the run plans it with the real columns.
 */
final class CheckPlanner implements Planner {
  /** What an expression must give and may read. */
  record Declaration(DataType type, Map<String, Schema> variables) {}

  final Map<String, Schema> outputs = new LinkedHashMap<>();
  final IdentityHashMap<Value, Declaration> declarations = new IdentityHashMap<>();
  final IdentityHashMap<Value, Value.Statements> scripts = new IdentityHashMap<>();
  final List<ChildFinder.Request> children = new ArrayList<>();
  final Set<String> counters = new LinkedHashSet<>();
  final Map<String, DataType> values = new LinkedHashMap<>();
  final Set<String> libraries = new LinkedHashSet<>();
  boolean sequential;

  /** Whether the component met a mistake or a stand-in, and so may have declared too little. */
  boolean hindered;

  /** Whether a column that it made may have the wrong type, or be missing. */
  boolean guessed;

  private final JobComponent component;
  private final Settings settings;
  private final Inputs inputs;
  private final ContextValues context;
  private final Problems problems;
  private final Binder binder;

  CheckPlanner(
      JobComponent component,
      Settings settings,
      Inputs inputs,
      ContextValues context,
      Problems problems) {
    this.component = component;
    this.settings = settings;
    this.inputs = inputs;
    this.context = context;
    this.problems = problems;
    binder = new Binder(settings, context, problems);
  }

  void plan(Component<?> type) {
    try {
      Value.Fields errors = settings.errors;
      if (errors != null) {
        binder.record(errors);
      }
      plan(type, binder.record(settings.own));
    } catch (JobException | IllegalArgumentException e) {
      problem(String.valueOf(e.getMessage()));
    } catch (RuntimeException | LinkageError e) {
      problem(component.typeName() + " failed to check its settings: " + e);
    }
    String origin = inputs.unknownOrigin();
    if (origin != null && hindered && !inputs.doubtful() && !settings.broken) {
      requireDeclarations(origin);
    }
  }

  private <S extends Record> void plan(Component<S> type, Object bound) {
    type.plan(type.settings().cast(bound), this);
  }

  /** Code is generated before the run, so an expression cannot wait for the columns. */
  private void requireDeclarations(String origin) {
    if (!declarations.keySet().containsAll(binder.expressions().values())) {
      problems.add(
          component.position(),
          "'" + component.id() + "' has expressions, but " + Flow.needsSchema(origin));
    }
  }

  @Override
  public Schema input() {
    return inputs.main().schemaOrEmpty();
  }

  @Override
  public Schema lookup(String link) {
    return inputs.lookups().getOrDefault(link, Flow.BROKEN).schemaOrEmpty();
  }

  @Override
  public void output(String name, Schema schema) {
    if (name.equals(Output.REJECT)) {
      problems.add(
          component.position(), "the output 'reject' is for rejected rows; choose another name");
    } else {
      outputs.put(name, schema);
    }
  }

  @Override
  public DataType expression(
      Expression expression, @Nullable DataType type, Map<String, Schema> variables) {
    Value.Code code = binder.expressions().get(expression);
    if (code != null && code.text().isEmpty()) {
      return type == null ? DataType.OBJECT : type; // It stands in for a missing one.
    }
    ExpressionCheck check =
        new ExpressionCheck(
            expression,
            code == null ? offset -> component.position() : code.positions(),
            variables,
            inputs.unknownOrigin(),
            inputs.doubtful() ? new Problems() : problems);
    DataType given = check.run(type);
    guessed |= given == null;
    DataType result = given == null ? DataType.OBJECT : given;
    if (code != null) {
      declarations.put(code, new Declaration(result, new LinkedHashMap<>(variables)));
    }
    return result;
  }

  @Override
  public void problem(String message, Object... path) {
    report(message, path, false);
  }

  @Override
  public int column(Schema schema, String name, Object... path) {
    int index = schema.indexOf(name);
    if (index < 0) {
      report(
          "there is no column '" + name + "'" + Names.hint(name, schema.names()),
          path,
          path.length > 0 && name.equals(path[path.length - 1]));
    }
    return index;
  }

  private void report(String message, Object[] path, boolean atKey) {
    hindered = true;
    guessed = true;
    if (settings.broken || inputs.doubtful() || inputs.unknownOrigin() != null) {
      return;
    }
    List<Value> values = settings.along(path);
    if (atKey || values.isEmpty() || !binder.isStandIn(values.get(values.size() - 1))) {
      problems.add(positionOf(path, atKey), message);
    }
  }

  @Override
  public boolean isKnown(Object... path) {
    List<Value> values = settings.along(path);
    for (Value outer : values) {
      if (binder.isStandIn(outer)) {
        return false;
      }
    }
    return binder.isKnown(values.isEmpty() ? settings.own : values.get(values.size() - 1));
  }

  @Override
  public boolean hasContext(String name) {
    return context.has(name);
  }

  @Override
  public void counter(String name) {
    counters.add(name);
  }

  @Override
  public void value(String name, DataType type) {
    values.put(name, type);
  }

  @Override
  public void globalKey(String key, String name) {
    // Only a run has a globalMap.
  }

  @Override
  public void script(Script script) {
    Value.Code main = requireNonNull(partOf(script, script.main()));
    scripts.put(
        binder.expressions().get(script.main()),
        new Value.Statements(
            script, partOf(script, script.start()), main, partOf(script, script.end())));
  }

  private Value.@Nullable Code partOf(Script script, @Nullable Expression part) {
    Value.Code code = binder.expressions().get(part);
    if (part == null || code == null) {
      return null;
    }
    new ExpressionCheck(
            part,
            code.positions(),
            script.variables(),
            inputs.unknownOrigin(),
            inputs.doubtful() || settings.broken ? new Problems() : problems)
        .columns();
    return new Value.Code(code.text(), code.positions(), null, script.variables());
  }

  @Override
  public void childJob(ChildJob call, Object... path) {
    if (!isKnown(path)) {
      return;
    }
    Map<String, Call.Argument> arguments = new LinkedHashMap<>();
    for (Map.Entry<String, String> value : call.context().entrySet()) {
      Object[] place = {ChildJob.CONTEXT_KEY, value.getKey()};
      arguments.put(
          value.getKey(),
          new Call.Argument(positionOf(place, true), isKnown(place) ? value.getValue() : null));
    }
    children.add(new ChildFinder.Request(call, positionOf(path, false), arguments));
  }

  private Position positionOf(Object[] path, boolean atKey) {
    return requireNonNullElse(settings.positionOf(path, atKey), component.position());
  }

  @Override
  public void library(String name) {
    libraries.add(name);
  }

  @Override
  public void sequential() {
    sequential = true;
  }
}
