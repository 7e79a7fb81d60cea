package io.millrace.review.lineage;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.millrace.api.Link;
import io.millrace.api.Output;
import io.millrace.api.data.Schema;
import io.millrace.api.settings.Editor;
import io.millrace.model.catalogue.ComponentType;
import io.millrace.model.check.CheckedJob;
import io.millrace.model.check.SecretFinder;
import io.millrace.model.plan.Parameter;
import io.millrace.model.plan.Plan;
import io.millrace.model.plan.Step;
import io.millrace.model.plan.Subjob;
import io.millrace.review.Redactor;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Follows a job's components in running order. */
final class JobTrace {
  private static final Set<Editor> MOVES_DATA =
      EnumSet.of(Editor.PATH, Editor.SQL, Editor.JOB, Editor.STATEMENTS);

  private final CheckedJob job;
  private final Plan plan;
  private final Redactor redactor;
  private final Map<Link, Traced> flows = new HashMap<>();
  private final Map<String, List<Traced>> kept = new HashMap<>();
  private final Map<String, List<Traced>> keptLastTime;
  private final Map<Dataset, Schema> inputs = new LinkedHashMap<>();
  private final Map<Dataset, Traced> outputs = new LinkedHashMap<>();

  private JobTrace(CheckedJob job, Map<String, List<Traced>> keptLastTime) {
    this.job = job;
    this.keptLastTime = keptLastTime;
    plan = requireNonNull(job.plan(), "the job has problems");
    redactor = new Redactor(job);
  }

  /**
   * A RowLoop gives rows that a later subjob, its loop, keeps. So the job is followed again, once
   * for each level of such loops.
   */
  static Lineage of(CheckedJob job, Map<String, String> context) {
    Map<String, List<Traced>> known = Map.of();
    for (int passesLeft = job.subjobs().size(); ; passesLeft--) {
      JobTrace trace = new JobTrace(job, known);
      Lineage lineage = trace.run(context);
      if (passesLeft == 0 || trace.kept.equals(known)) {
        return lineage;
      }
      known = trace.kept;
    }
  }

  private Lineage run(Map<String, String> given) {
    Map<String, String> context = new HashMap<>();
    for (Parameter parameter : plan.parameters()) {
      String value = given.getOrDefault(parameter.name(), parameter.defaultValue());
      if (value != null && !parameter.secret() && !SecretFinder.isSecretName(parameter.name())) {
        context.put(parameter.name(), value);
      }
    }
    List<String> untraced = new ArrayList<>();
    for (Subjob subjob : plan.subjobs()) {
      for (String id : subjob.steps()) {
        Step step = requireNonNull(job.steps().get(id));
        ComponentType type = requireNonNull(requireNonNull(job.job().components().get(id)).type());
        if (type.role().hasRows()) {
          new StepTrace(step, type, new BoundSettings(step.settings(), context, redactor), this)
              .finish();
        } else if (type.allSettings().stream().anyMatch(key -> MOVES_DATA.contains(key.editor()))) {
          untraced.add(id + " (" + type.name() + ")");
        }
      }
    }
    return new Lineage(plan.name(), inputs, outputs, untraced);
  }

  Traced flow(Link link) {
    return flows.getOrDefault(link, Traced.EMPTY);
  }

  void add(Link link, Traced flow) {
    flows.put(link, flow);
  }

  void reads(Dataset dataset, @Nullable Schema schema) {
    inputs.put(dataset, requireNonNullElse(schema, Schema.EMPTY));
  }

  void writes(Dataset dataset, Traced columns) {
    outputs.put(dataset, columns);
  }

  void keep(String name, Traced flow) {
    kept.computeIfAbsent(name, key -> new ArrayList<>()).add(flow);
  }

  Traced recall(String name, String reader, @Nullable Schema schema) {
    Traced unknown =
        new Traced(
            Map.of(Origin.ALL, Trail.doubt("only a run knows what " + reader + " reads")),
            Trail.NONE);
    return Traced.union(
        kept.getOrDefault(name, keptLastTime.getOrDefault(name, List.of(unknown))).stream()
            .map(flow -> flow.renamed(schema))
            .toList());
  }

  Trail step(String column, String how) {
    return Trail.step(column + " = " + Redactor.oneLine(redactor.text(how)));
  }

  Trail parameter(String name) {
    return plan.steps().stream().anyMatch(Step::changesContext)
        ? Trail.doubt("the job may change context." + name)
        : Trail.NONE;
  }

  /** A loop's current row or a published value. A counter comes from no column. */
  Trail global(String component, String name) {
    Step step = job.steps().get(component);
    if (name.startsWith("NB_") || step == null) {
      return Trail.NONE;
    }
    Trail column = flow(new Link(component, Output.MAIN)).columns().get(name);
    return column != null ? column : Trail.doubt(component + " publishes " + name);
  }
}
