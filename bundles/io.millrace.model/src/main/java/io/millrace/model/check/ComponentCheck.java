package io.millrace.model.check;

import static java.util.Objects.requireNonNullElse;

import io.millrace.api.Link;
import io.millrace.api.Output;
import io.millrace.api.RejectSchema;
import io.millrace.api.control.Trait;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.model.Problems;
import io.millrace.model.catalogue.ComponentType;
import io.millrace.model.catalogue.Role;
import io.millrace.model.job.JobComponent;
import io.millrace.model.job.Wire;
import io.millrace.model.plan.Step;
import io.millrace.model.plan.Triggers;
import io.millrace.model.plan.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Plans one component under the default context and each named set, and makes its step. */
final class ComponentCheck {
  private final JobComponent component;
  private final ComponentType type;
  private final Settings settings;
  private final Inputs inputs;
  private final Problems problems;

  private final Map<String, Flow> outputs = new LinkedHashMap<>();
  private final IdentityHashMap<Value, CheckPlanner.Declaration> declarations =
      new IdentityHashMap<>();
  private final IdentityHashMap<Value, Value.Statements> scripts = new IdentityHashMap<>();
  private final Set<ChildFinder.Request> children = new LinkedHashSet<>();
  private final Set<String> counters = new LinkedHashSet<>();
  private final Map<String, DataType> published = new LinkedHashMap<>();
  private final Set<String> libraries = new LinkedHashSet<>();
  private boolean sequential;

  ComponentCheck(
      JobComponent component,
      ComponentType type,
      Settings settings,
      Inputs inputs,
      Problems problems) {
    this.component = component;
    this.type = type;
    this.settings = settings;
    this.inputs = inputs;
    this.problems = problems;
  }

  Settings settings() {
    return settings;
  }

  /** The jobs that it may call, under any context. */
  Set<ChildFinder.Request> children() {
    return children;
  }

  /**
   * Returns the outputs.
   *
   * @param contexts the defaults first
   * @param linked the outputs that other components name
   */
  Map<String, Flow> plan(List<ContextValues> contexts, Set<String> linked) {
    Set<String> reported = new HashSet<>();
    for (ContextValues context : settings.pending.isEmpty() ? contexts.subList(0, 1) : contexts) {
      Problems found = new Problems();
      CheckPlanner planner = new CheckPlanner(component, settings, inputs, context, found);
      planner.plan(type.component());
      context.report(found, reported, problems);
      if (outputs.isEmpty() && type.role().hasRows()) {
        findOutputs(planner, linked, found.count() > 0);
      }
      planner.declarations.keySet().removeAll(declarations.keySet());
      declarations.putAll(planner.declarations);
      scripts.putAll(planner.scripts);
      children.addAll(planner.children);
      counters.addAll(planner.counters);
      published.putAll(planner.values);
      libraries.addAll(planner.libraries);
      sequential |= planner.sequential;
    }
    return outputs;
  }

  private void findOutputs(CheckPlanner planner, Set<String> linked, boolean faulted) {
    boolean doubtful = settings.broken || inputs.doubtful();
    boolean wrong = faulted || !settings.faulty.isEmpty();
    // Without a mistake, it was a stand-in or an unknown input that kept the component from
    // knowing.
    Flow unknown =
        doubtful || wrong
            ? Flow.BROKEN
            : new Flow(null, false, requireNonNullElse(inputs.unknownOrigin(), component.id()));
    for (Map.Entry<String, Schema> output : planner.outputs.entrySet()) {
      Schema schema = output.getValue();
      Flow flow;
      if (isStated(schema)) {
        flow = new Flow(schema, settings.broken, null);
      } else if (type.role().hasInput() && isSame(schema, planner.input())) {
        flow = inputs.main();
      } else if (inputs.unknownOrigin() != null || inputs.main().schema() == null) {
        flow = unknown;
      } else if (planner.guessed && !doubtful && !wrong) {
        flow = unknown;
      } else {
        flow = new Flow(schema, doubtful || planner.guessed, null);
      }
      outputs.put(output.getKey(), flow);
    }
    boolean mayLackOutputs = (planner.hindered || settings.broken) && type.role() == Role.TRANSFORM;
    if (type.role() == Role.SOURCE || (mayLackOutputs && outputs.isEmpty())) {
      outputs.putIfAbsent(Output.MAIN, unknown);
    }
    for (String name : mayLackOutputs ? linked : Set.<String>of()) {
      if (!name.equals(Output.REJECT)) {
        outputs.putIfAbsent(name, unknown);
      }
    }
    outputs.put(Output.REJECT, rejects());
  }

  private boolean isStated(Schema schema) {
    for (Schema stated : settings.schemas) {
      if (isSame(stated, schema)) {
        return true;
      }
    }
    return false;
  }

  @SuppressWarnings("ReferenceEquality") // One that is merely equal may be made of stand-ins.
  private static boolean isSame(Schema first, Schema second) {
    return first == second;
  }

  private Flow rejects() {
    boolean source = type.role() == Role.SOURCE;
    Flow rows = source ? outputs.getOrDefault(Output.MAIN, Flow.BROKEN) : inputs.main();
    Schema schema = rows.schema();
    if (schema == null) {
      return rows;
    }
    return new Flow(
        source ? RejectSchema.ofSource(schema) : RejectSchema.ofInput(schema),
        rows.doubtful(),
        null);
  }

  Step step(Triggers triggers, boolean jobStatistics) {
    List<Link> from = new ArrayList<>();
    for (Wire wire : component.wires(Wire.Type.ROW)) {
      from.add(wire.source());
    }
    return new Step(
        component.id(),
        type.component().getClass(),
        component.position(),
        from,
        triggers,
        inputs.main().schema(),
        schemas(inputs.lookups()),
        schemas(outputs),
        List.copyOf(counters),
        published,
        List.copyOf(libraries),
        sequential,
        component.has(Trait.CHANGES_CONTEXT),
        component.options().aliases(),
        requireNonNullElse(component.options().statistics(), jobStatistics),
        (Value.Fields) declared(settings.own),
        settings.errors);
  }

  private static Map<String, @Nullable Schema> schemas(Map<String, Flow> flows) {
    Map<String, @Nullable Schema> schemas = new LinkedHashMap<>();
    for (Map.Entry<String, Flow> flow : flows.entrySet()) {
      schemas.put(flow.getKey(), flow.getValue().schema());
    }
    return schemas;
  }

  /** Returns the value with each expression's declaration filled in. */
  private Value declared(Value value) {
    Value.Statements script = scripts.get(value);
    if (script != null) {
      return script;
    }
    CheckPlanner.Declaration declaration = declarations.get(value);
    if (declaration != null && value instanceof Value.Code code) {
      return new Value.Code(
          code.text(), code.positions(), declaration.type(), declaration.variables());
    }
    if (value instanceof Value.Fields record) {
      return new Value.Fields(record.type(), declared(record.fields()));
    }
    if (value instanceof Value.Entries map) {
      return new Value.Entries(declared(map.entries()));
    }
    if (value instanceof Value.Items list) {
      List<Value> items = new ArrayList<>();
      for (Value item : list.items()) {
        items.add(declared(item));
      }
      return new Value.Items(items);
    }
    return value;
  }

  private Map<String, Value> declared(Map<String, Value> values) {
    Map<String, Value> declared = new LinkedHashMap<>();
    for (Map.Entry<String, Value> entry : values.entrySet()) {
      declared.put(entry.getKey(), declared(entry.getValue()));
    }
    return declared;
  }
}
