package io.millrace.runtime.flow;

import static java.util.Objects.requireNonNull;

import io.millrace.api.Action;
import io.millrace.api.JobException;
import io.millrace.api.Link;
import io.millrace.api.Output;
import io.millrace.api.Planner;
import io.millrace.api.RejectSchema;
import io.millrace.api.RunContext;
import io.millrace.api.Sink;
import io.millrace.api.SinkContext;
import io.millrace.api.Source;
import io.millrace.api.Transform;
import io.millrace.api.control.ChildJob;
import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.api.expression.Expression;
import io.millrace.api.expression.Script;
import io.millrace.api.settings.ErrorSettings;
import io.millrace.runtime.engine.RecordedScope;
import io.millrace.runtime.job.Step;
import io.millrace.runtime.state.Run;
import io.millrace.support.text.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * A component with its settings built, and what its plan declares for them.
 *
 * @param <S> the component's settings record
 */
final class Planned<S extends Record> implements Planner {
  private final Step<S> step;
  private final Run run;
  private final S settings;
  private final ErrorSettings errorSettings;
  private final Map<String, Schema> outputs = new LinkedHashMap<>();
  private final Map<String, Schema> lookups = new HashMap<>();
  private final List<String> problems = new ArrayList<>();
  private final List<ChildJob> children = new ArrayList<>();
  private final List<String> libraries = new ArrayList<>();
  private Schema input = Schema.EMPTY;
  private final @Nullable RecordedScope recording;
  private boolean sequential;

  Planned(Step<S> step, Run run) {
    this.step = step;
    this.run = run;
    recording = run.engine() == null ? null : RecordedScope.recording(run.scope());
    io.millrace.runtime.job.Scope scope = recording == null ? run.scope() : recording;
    settings = step.settings(scope);
    errorSettings = step.errorSettings(scope);
  }

  /**
   * Calls the component's plan, if all that it reads has a schema.
   *
   * @param upstream the components planned before
   * @return whether it was called
   */
  boolean plan(Map<String, Planned<?>> upstream) {
    for (String link : step.lookups()) {
      Schema schema = schemaOf(link, upstream);
      if (schema == null) {
        return false;
      }
      lookups.put(link, schema);
    }
    for (String link : step.inputs()) {
      Schema schema = schemaOf(link, upstream);
      if (schema == null) {
        return false;
      }
      input = input.size() == 0 ? schema : merge(schema, link);
    }
    step.component().plan(settings, this);
    if (!problems.isEmpty()) {
      throw new JobException(String.join("; ", problems));
    }
    return true;
  }

  /** Calls the component's plan with no columns, and passes over the problems that it finds. */
  void planAlone() {
    step.component().plan(settings, this);
  }

  private static @Nullable Schema schemaOf(String text, Map<String, Planned<?>> upstream) {
    Link link = Link.parse(text);
    Planned<?> producer = upstream.get(link.component());
    return producer == null ? null : producer.output(link.output());
  }

  /** Rows of several links may be null wherever those of one may. */
  private Schema merge(Schema other, String link) {
    List<Column> columns = new ArrayList<>();
    for (int index = 0; index < input.size() && input.size() == other.size(); index++) {
      Column first = input.column(index);
      Column second = other.column(index);
      if (first.name().equals(second.name()) && first.type().equals(second.type())) {
        columns.add(second.required() ? first : first.asOptional());
      }
    }
    if (columns.size() != input.size()) {
      throw new JobException(
          "from: "
              + link
              + " has the columns "
              + other
              + ", but the links before it have "
              + input);
    }
    return new Schema(columns);
  }

  /** Returns an output's schema, or null if it is not known yet. */
  @Nullable Schema output(String name) {
    if (!name.equals(Output.REJECT) || outputs.containsKey(name)) {
      return outputs.get(name);
    }
    if (!(step.component() instanceof Source)) {
      return RejectSchema.ofInput(input);
    }
    Schema main = outputs.get(Output.MAIN);
    return main == null ? null : RejectSchema.ofSource(main);
  }

  @Override
  public void output(String name, Schema schema) {
    outputs.put(name, schema);
  }

  Step<S> step() {
    return step;
  }

  ErrorSettings errorSettings() {
    return errorSettings;
  }

  /** What a task needs to build the settings again. There is one only under an engine. */
  RecordedScope recording() {
    return requireNonNull(recording);
  }

  /** Those of its input, lookups and outputs. */
  List<Schema> schemas() {
    List<Schema> all = new ArrayList<>(outputs.values());
    all.addAll(lookups.values());
    all.add(input);
    return all;
  }

  BuiltStep<S> built() {
    return BuiltStep.of(step, settings, errorSettings);
  }

  boolean needsOneThread() {
    return sequential || step.impureCall() != null;
  }

  Source.Rows openSource(RunContext context) throws Exception {
    return ((Source<S>) step.component()).open(settings, context);
  }

  Transform.Operator openTransform(RunContext context) throws Exception {
    return ((Transform<S>) step.component()).open(settings, context);
  }

  Sink.Writer<?> openSink(SinkContext context) throws Exception {
    return ((Sink<S>) step.component()).open(settings, context);
  }

  void runAction(RunContext context) throws Exception {
    ((Action<S>) step.component()).run(settings, context);
  }

  @Override
  public Schema input() {
    return input;
  }

  @Override
  public Schema lookup(String link) {
    return requireNonNull(lookups.get(link), link);
  }

  @Override
  public DataType expression(
      Expression expression, @Nullable DataType type, Map<String, Schema> variables) {
    if (type != null) {
      return type;
    }
    Column column = expression.asColumnOf(variables);
    return column == null ? DataType.OBJECT : column.type();
  }

  @Override
  public void problem(String message, Object... path) {
    StringJoiner where = new StringJoiner(".", "", ": ").setEmptyValue("");
    for (Object key : path) {
      where.add(key.toString());
    }
    problems.add(where + message);
  }

  @Override
  public int column(Schema schema, String name, Object... path) {
    int index = schema.indexOf(name);
    if (index < 0) {
      problem("there is no column '" + name + "'" + Names.hint(name, schema.names()), path);
    }
    return index;
  }

  @Override
  public boolean isKnown(Object... path) {
    return true;
  }

  @Override
  public boolean hasContext(String name) {
    return run.job().parameters().containsKey(name);
  }

  @Override
  public void counter(String name) {
    run.tally(step.id()).counter(name);
  }

  @Override
  public void value(String name, DataType type) {
    run.tally(step.id()).publish(name, null);
  }

  @Override
  public void globalKey(String key, String name) {
    run.tally(step.id()).globalKey(key, name);
  }

  @Override
  public void script(Script script) {
    // Its code came with the settings.
  }

  @Override
  public void childJob(ChildJob call, Object... path) {
    children.add(call);
  }

  @Override
  public void library(String name) {
    libraries.add(name);
  }

  @Override
  public boolean isRunning() {
    return true;
  }

  List<ChildJob> children() {
    return children;
  }

  List<String> libraries() {
    return libraries;
  }

  @Override
  public void sequential() {
    sequential = true;
  }
}
