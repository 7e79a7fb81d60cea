package io.millrace.studio.forms.data;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.millrace.api.Link;
import io.millrace.api.Output;
import io.millrace.api.data.Schema;
import io.millrace.api.expression.Expression;
import io.millrace.api.expression.Script;
import io.millrace.api.settings.Editor;
import io.millrace.model.catalogue.ComponentType;
import io.millrace.model.catalogue.SettingInfo;
import io.millrace.model.catalogue.Shape;
import io.millrace.model.check.CheckedJob;
import io.millrace.model.job.JobComponent;
import io.millrace.model.plan.Parameter;
import io.millrace.model.plan.Step;
import io.millrace.model.plan.Value;
import io.millrace.model.yaml.Node;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the settings of one component can name, by the latest check.
 *
 * @param checked null outside a job
 * @param id null for the job's own settings
 */
public record Scope(@Nullable CheckedJob checked, @Nullable String id) {
  public static final Scope NONE = new Scope(null, null);

  public Scope of(String other) {
    return new Scope(checked, other);
  }

  public @Nullable JobComponent component() {
    return checked == null || id == null ? null : checked.job().components().get(id);
  }

  public @Nullable ComponentType type() {
    JobComponent component = component();
    return component == null ? null : component.type();
  }

  public @Nullable Step step() {
    return checked == null || id == null ? null : checked.steps().get(id);
  }

  public Collection<Step> steps() {
    return checked == null ? List.of() : checked.steps().values();
  }

  public Collection<Parameter> parameters() {
    return checked == null ? List.of() : checked.job().contexts().parameters().values();
  }

  /** The columns that {@code from} brings; none if they are not known. */
  public Schema input() {
    Step step = step();
    return step == null ? Schema.EMPTY : requireNonNullElse(step.input(), Schema.EMPTY);
  }

  public Schema output(String name) {
    Step step = step();
    return step == null ? Schema.EMPTY : requireNonNullElse(step.outputs().get(name), Schema.EMPTY);
  }

  /** The columns that a setting may name: the input's, or a source's own. */
  public Schema columns() {
    return input().size() > 0 ? input() : stated();
  }

  /** The first setting that holds a schema, if the component has one. */
  public @Nullable SettingInfo schemaSetting() {
    ComponentType type = type();
    return type == null
        ? null
        : type.settings().settings().stream()
            .filter(setting -> setting.shape() instanceof Shape.Columns)
            .findFirst()
            .orElse(null);
  }

  /** The columns of the component's own schema, built in or from the repository. */
  public Schema stated() {
    SettingInfo setting = schemaSetting();
    return setting == null ? Schema.EMPTY : stated(setting.key());
  }

  public Schema stated(String key) {
    Step step = step();
    return step != null
            && setting(key) != null
            && step.settings().fields().get(key) instanceof Value.Columns columns
        ? columns.schema()
        : Schema.EMPTY;
  }

  /** A setting as the checked text has it. */
  public @Nullable Object setting(String key) {
    JobComponent component = component();
    Node node = component == null ? null : component.keys().get(key);
    return node == null ? null : node.toData();
  }

  /** The name that expressions know a lookup link by. */
  public String variableOf(String link) {
    ComponentType type = type();
    String key = type == null ? null : type.lookupsKey();
    return key != null
            && Plain.map(Plain.map(setting(key)).get(link)).get("as") instanceof String as
        ? as
        : Link.parse(link).component();
  }

  public Schema lookup(String link) {
    Step step = step();
    return step == null ? Schema.EMPTY : requireNonNullElse(step.lookups().get(link), Schema.EMPTY);
  }

  /** The rows that the component's expressions read, by their names there. */
  public Map<String, Schema> variables() {
    Map<String, Schema> variables = new LinkedHashMap<>();
    Step step = step();
    if (step != null) {
      if (input().size() > 0) {
        variables.put(Expression.ROW, input());
      }
      step.lookups().keySet().forEach(link -> variables.put(variableOf(link), lookup(link)));
      if (hasStatements() && output(Output.MAIN).size() > 0) {
        variables.put(Script.OUT, output(Output.MAIN));
      }
      expressions(step.settings())
          .flatMap(code -> code.variables().entrySet().stream())
          .forEach(
              variable ->
                  variables.merge(
                      variable.getKey(),
                      variable.getValue(),
                      (one, other) -> one.size() >= other.size() ? one : other));
    }
    return variables;
  }

  /** A variable's name, and the further names that the component's {@code rowNames} gives it. */
  public List<String> namesOf(String variable) {
    List<String> names = new ArrayList<>(List.of(variable));
    JobComponent component = component();
    if (component != null) {
      component.options().rowNames().entrySet().stream()
          .filter(name -> name.getValue().equals(variable) && !name.getKey().equals(variable))
          .forEach(name -> names.add(name.getKey()));
    }
    return names;
  }

  private boolean hasStatements() {
    ComponentType type = type();
    return type != null
        && type.allSettings().stream().anyMatch(own -> own.editor() == Editor.STATEMENTS);
  }

  public boolean hasExpressions() {
    Step step = step();
    JobComponent component = component();
    return (component != null && component.when() != null)
        || (step != null && expressions(step.settings()).findAny().isPresent());
  }

  /** The other components' IDs. */
  public List<String> others() {
    return steps().stream().map(Step::id).filter(other -> !other.equals(id)).toList();
  }

  /** The other components' outputs, as a link spells them. */
  public List<String> links() {
    return others().stream()
        .flatMap(
            other ->
                requireNonNull(of(other).step()).outputs().keySet().stream()
                    .map(output -> new Link(other, output).toString()))
        .toList();
  }

  private static Stream<Value.Code> expressions(Value value) {
    if (value instanceof Value.Fields record) {
      return record.fields().values().stream().flatMap(Scope::expressions);
    } else if (value instanceof Value.Entries map) {
      return map.entries().values().stream().flatMap(Scope::expressions);
    } else if (value instanceof Value.Items list) {
      return list.items().stream().flatMap(Scope::expressions);
    }
    return value instanceof Value.Code code ? Stream.of(code) : Stream.empty();
  }
}
