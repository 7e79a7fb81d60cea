package io.millrace.review.lineage;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.millrace.api.Component;
import io.millrace.api.Link;
import io.millrace.api.Output;
import io.millrace.api.RejectSchema;
import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.api.expression.Expression;
import io.millrace.api.expression.Script;
import io.millrace.api.lineage.OutputTracer;
import io.millrace.api.lineage.Tracer;
import io.millrace.api.lineage.Use;
import io.millrace.model.catalogue.ComponentType;
import io.millrace.model.catalogue.Role;
import io.millrace.model.plan.Step;
import io.millrace.model.plan.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out one component's outputs from its input, its schemas and what it says. */
final class StepTrace extends Statements implements Tracer {
  private final Step step;
  private final ComponentType type;
  private final JobTrace job;
  private final Traced input;
  private final Variables variables;
  private final Map<String, Statements> outputs = new HashMap<>();
  private final List<Trail> lookupRows = new ArrayList<>();
  private final Dataset dataset;
  private Value.@Nullable Statements script;
  private @Nullable String keptAs;

  StepTrace(Step step, ComponentType type, BoundSettings settings, JobTrace job) {
    this.step = step;
    this.type = type;
    this.job = job;
    input = Traced.union(step.from().stream().map(job::flow).toList());
    variables = new Variables(step.id(), job);
    variables.bind(Expression.ROW, input);
    dataset = Dataset.of(step, type.name(), settings);
    for (Value value : step.settings().fields().values()) {
      script = value instanceof Value.Statements statements ? statements : script;
    }
    ask(type.component(), settings.record());
  }

  private <S extends Record> void ask(Component<S> component, Object settings) {
    component.trace(component.settings().cast(settings), this);
  }

  /** Adds the component's outputs, and what it reads or writes, to the job. */
  void finish() {
    Map<String, @Nullable Schema> schemas = new LinkedHashMap<>(step.outputs());
    Schema rejects = schemas.remove(Output.REJECT);
    Traced rejected = input;
    for (Map.Entry<String, @Nullable Schema> output : schemas.entrySet()) {
      Traced flow =
          switch (type.role()) {
            case SOURCE -> read(output.getValue());
            case TRANSFORM -> make(output.getKey(), output.getValue());
            default -> input;
          };
      job.add(new Link(step.id(), output.getKey()), flow);
      rejected = type.role() == Role.SOURCE ? flow : rejected;
    }
    job.add(new Link(step.id(), Output.REJECT), rejects(rejected, rejects));
    if (keptAs != null) {
      job.keep(keptAs, input);
    } else if (type.role() == Role.SINK) {
      job.writes(dataset, make(Output.MAIN, null));
    }
  }

  private Traced read(@Nullable Schema schema) {
    if (recalled != null) {
      return job.recall(recalled, step.id(), schema);
    }
    Map<String, Trail> traced = new LinkedHashMap<>();
    for (Column column :
        schema == null ? List.of(Column.of(Origin.ALL, DataType.OBJECT)) : schema.columns()) {
      List<Making> makings = columns.get(column.name());
      traced.put(
          column.name(),
          makings != null
              ? made(column.name(), makings)
              : script != null
                  ? scripted(script)
                  : Trail.from(new Origin(dataset, column.sourceName(), Use.IDENTITY)));
    }
    if (!dataset.namespace().isEmpty()) {
      job.reads(dataset, schema);
    }
    return new Traced(traced, Trail.NONE);
  }

  private Traced make(String output, @Nullable Schema schema) {
    Statements own = outputs.getOrDefault(output, new Statements());
    Traced kept = own.recalled == null ? null : job.recall(own.recalled, step.id(), schema);
    Map<String, Trail> known =
        kept == null
            ? passed(own.passed == null ? this : own)
            : new LinkedHashMap<>(kept.columns());
    for (Statements said : List.of(this, own)) {
      said.columns.forEach((name, makings) -> known.put(name, made(name, makings)));
    }
    List<Trail> deciding = new ArrayList<>(List.of(input.rows()));
    deciding.addAll(lookupRows);
    deciding.add(kept == null ? Trail.NONE : kept.rows());
    for (Statements said : List.of(this, own)) {
      said.rows.forEach(making -> deciding.add(origins(making).then(making.use())));
    }
    Traced flow = new Traced(known, Trail.sum(deciding));
    if (schema == null || kept != null) {
      return flow;
    }
    Map<String, Trail> traced = new LinkedHashMap<>();
    for (Column column : schema.columns()) {
      boolean declared =
          columns.containsKey(column.name()) || own.columns.containsKey(column.name());
      Trail trail = flow.column(column.name());
      traced.put(
          column.name(),
          declared
              ? requireNonNull(trail)
              : undeclared(column, trail, passed == null && own.passed == null));
    }
    return new Traced(traced, flow.rows());
  }

  private Map<String, Trail> passed(Statements said) {
    Map<String, Trail> copies = new LinkedHashMap<>();
    for (String variable : requireNonNullElse(said.passed, List.of(Expression.ROW))) {
      variables
          .flow(variable)
          .columns()
          .forEach(
              (name, trail) ->
                  copies.merge(
                      name,
                      trail,
                      (first, next) -> name.equals(Origin.ALL) ? first.plus(next) : first));
    }
    copies.keySet().removeAll(said.except);
    return copies;
  }

  private Trail undeclared(Column column, @Nullable Trail namesake, boolean byDefault) {
    String name = step.id() + "." + column.name();
    if (script != null && isNamedIn(script, column)) {
      Trail before = script.script().originOf(column) == null ? null : namesake;
      return requireNonNullElse(before, Trail.NONE).plus(scripted(script)).then(Use.TRANSFORMATION);
    }
    if (script != null
        ? script.script().originOf(column) == null
        : namesake == null && !byDefault) {
      return job.step(name, "null");
    }
    if (namesake == null) {
      return Trail.sum(input.columns().values())
          .then(Use.TRANSFORMATION)
          .plus(Trail.doubt(step.id() + " does not say how it makes " + column.name()));
    }
    int index = byDefault ? input().indexOf(column.name()) : -1;
    return index < 0 || input().column(index).type().equals(column.type())
        ? namesake
        : namesake.then(Use.TRANSFORMATION).plus(job.step(name, "converted to " + column.type()));
  }

  private static Stream<Expression> partsOf(Value.Statements code) {
    return Stream.of(code.start(), code.main(), code.end())
        .filter(Objects::nonNull)
        .map(part -> new Expression(part.text()));
  }

  private static boolean isNamedIn(Value.Statements code, Column column) {
    return partsOf(code)
        .flatMap(part -> part.references().stream())
        .anyMatch(
            named -> named.variable().equals(Script.OUT) && named.member().equals(column.name()));
  }

  /** Statements are not followed, so all that they read counts for each column that they name. */
  private Trail scripted(Value.Statements code) {
    if (code.script().copy()) {
      variables.bind(Script.OUT, input);
    }
    return Trail.sum(partsOf(code).map(variables::readBy).toList())
        .plus(Trail.doubt("the Java code of " + step.id() + " is not followed"));
  }

  private Trail made(String column, List<Making> makings) {
    List<Trail> trails = new ArrayList<>();
    for (Making making : makings) {
      boolean copy = making.java() != null && variables.isCopy(making.java());
      trails.add(copy ? origins(making) : origins(making).then(making.use()));
      if (!copy && !making.how().isEmpty()) {
        trails.add(job.step(step.id() + "." + column, making.how()));
      }
    }
    return Trail.sum(trails);
  }

  private Trail origins(Making making) {
    if (making.java() != null) {
      return variables.readBy(making.java());
    }
    return Trail.sum(
        making.inputs().stream()
            .map(
                name ->
                    requireNonNullElse(
                        input.column(name),
                        Trail.doubt("only a run knows the column " + name + " of " + step.id())))
            .toList());
  }

  private Traced rejects(Traced flow, @Nullable Schema schema) {
    Map<String, Trail> traced = new LinkedHashMap<>(flow.renamed(schema).columns());
    List<String> names =
        schema == null ? RejectSchema.ofInput(Schema.EMPTY).names() : schema.names();
    int added =
        type.role() == Role.SOURCE && schema != null
            ? RejectSchema.ofSource(Schema.EMPTY).size()
            : RejectSchema.ofInput(Schema.EMPTY).size();
    for (String name : names.subList(names.size() - added, names.size())) {
      Trail reason = job.step(step.id() + "." + name, "of a rejected row");
      boolean raw = name.equals(RejectSchema.RECORD.name());
      traced.put(
          name,
          raw ? Trail.sum(flow.columns().values()).then(Use.TRANSFORMATION).plus(reason) : reason);
    }
    return new Traced(traced, flow.rows());
  }

  @Override
  public Schema input() {
    return requireNonNullElse(step.input(), Schema.EMPTY);
  }

  @Override
  public Schema lookup(String link) {
    return requireNonNullElse(step.lookups().get(link), Schema.EMPTY);
  }

  @Override
  public OutputTracer output(String name) {
    return outputs.computeIfAbsent(name, key -> new Statements());
  }

  @Override
  public void bind(String variable, String link) {
    Traced flow = job.flow(Link.parse(link));
    variables.bind(variable, flow);
    lookupRows.add(flow.rows());
  }

  @Override
  public void define(String variable, String member, Expression value) {
    variables.define(variable, member, value);
  }

  @Override
  public void keeps(@Nullable String name) {
    keptAs = requireNonNullElse(name, step.id());
  }
}
