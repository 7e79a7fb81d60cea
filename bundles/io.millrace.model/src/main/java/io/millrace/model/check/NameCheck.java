package io.millrace.model.check;

import static java.util.Objects.requireNonNull;

import io.millrace.api.Output;
import io.millrace.api.data.DataType;
import io.millrace.api.expression.Expression;
import io.millrace.api.expression.Reference;
import io.millrace.model.Problems;
import io.millrace.model.job.Job;
import io.millrace.model.job.JobComponent;
import io.millrace.model.job.Mention;
import io.millrace.model.job.Wire;
import io.millrace.model.plan.Step;
import io.millrace.model.plan.Subjob;
import io.millrace.model.yaml.Scalar;
import io.millrace.support.text.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Checks the parameters and the values of other components that macros and expressions name. */
final class NameCheck {
  private static final List<String> COUNTERS =
      List.of("NB_LINE", "NB_LINE_REJECTED", "ERROR_MESSAGE");

  private final Job job;
  private final List<Subjob> subjobs;
  private final Map<String, Step> steps;
  private final Flows flows;
  private final Map<String, Integer> subjobIndexes = new HashMap<>();

  NameCheck(Job job, List<Subjob> subjobs, Map<String, Step> steps, Flows flows) {
    this.job = job;
    this.subjobs = subjobs;
    this.steps = steps;
    this.flows = flows;
    for (int index = 0; index < subjobs.size(); index++) {
      for (String id : subjobs.get(index).steps()) {
        subjobIndexes.put(id, index);
      }
    }
  }

  /**
   * Checks a component that runs.
   *
   * @param settings null if its type is unknown
   */
  void check(JobComponent component, @Nullable Settings settings, Problems problems) {
    Scope scope = new Scope(component.id(), problems);
    for (Wire loop : component.wires(Wire.Type.FOR_EACH)) {
      if (loop.source().output().equals(Output.MAIN)) {
        flows.flowOf(loop, problems);
      }
    }
    Scalar parallel = component.options().parallel();
    if (parallel != null) {
      scope.macros(parallel);
    }
    Scalar when = component.when();
    if (when != null && when.text().isBlank()) {
      problems.add(when.position(), "'when' needs a condition");
    } else if (when != null) {
      new ExpressionCheck(new Expression(when.text()), when::positionOf, Map.of(), null, problems)
          .run(DataType.BOOLEAN);
      scope.expression(when);
    }
    if (settings != null) {
      for (Scalar template : settings.templates) {
        if (settings.unquotable.contains(template)) {
          Problems hidden = new Problems();
          new Scope(component.id(), hidden).macros(template);
          if (hidden.count() > 0) {
            problems.add(
                template.position(),
                "a macro in this secret names nothing; write $${ for a plain ${");
          }
        } else {
          scope.macros(template);
        }
        for (Map.Entry<Integer, String> java : Mention.javaMacros(template.text()).entrySet()) {
          scope.references(template, " ".repeat(java.getKey()) + java.getValue());
        }
      }
      for (Scalar expression : settings.expressions) {
        scope.expression(expression);
      }
    }
  }

  /** What one component can see. */
  private final class Scope {
    private final String reader;
    private final int subjob;
    private final Problems problems;

    Scope(String reader, Problems problems) {
      this.reader = reader;
      this.problems = problems;
      subjob = requireNonNull(subjobIndexes.get(reader));
    }

    void macros(Scalar text) {
      for (Mention mention : Mention.inMacros(text.text())) {
        if (mention.member() == null) {
          Macros.checkParameter(job, text, mention, problems);
        } else {
          global(text, mention, false);
        }
      }
    }

    void expression(Scalar java) {
      if (Macros.parse(java, false, problems) != null) {
        macros(java);
      }
      references(java, java.text());
    }

    /** Checks Java that stands in a text at the same offsets as in {@code code}. */
    void references(Scalar java, String code) {
      Set<String> parameters = job.contexts().parameters().keySet();
      for (Reference reference : Mention.references(code)) {
        if (reference.variable().equals(Mention.GLOBALS)) {
          global(java, Mention.ofGlobal(java.text(), reference), true);
        } else if (reference.variable().equals(Mention.CONTEXT)
            && !parameters.contains(reference.member())) {
          problems.add(
              java.positionOf(Mention.memberOffset(java.text(), reference)),
              Macros.unknownParameter(reference.member(), parameters));
        }
      }
    }

    private void global(Scalar text, Mention mention, boolean inJava) {
      String id = mention.name();
      String member = mention.member();
      String mistake = unavailable(mention, inJava);
      if (mistake != null) {
        problems.add(text.positionOf(mention.nameOffset()), mistake);
      } else if (member == null) {
        problems.add(
            text.positionOf(mention.nameOffset()),
            "name one of the values of '" + id + "', such as globals." + id + ".NB_LINE");
      } else {
        mistake = unknownMember(id, member, inJava);
        if (mistake != null) {
          problems.add(text.positionOf(mention.memberOffset()), mistake);
        }
      }
    }

    private @Nullable String unavailable(Mention mention, boolean inJava) {
      String id = mention.name();
      if (!job.components().containsKey(id)) {
        return id.equals(Mention.CONTEXT) && !inJava
            ? "a macro names a parameter by itself: ${" + mention.member() + "}"
            : "there is no component '" + id + "'" + Names.hint(id, job.components().keySet());
      }
      Integer own = subjobIndexes.get(id);
      if (own == null) {
        return "'" + id + "' never runs, because it or what it depends on is deactivated";
      }
      if (own == subjob) {
        return "'" + id + "' has not run yet: its values exist only once this subjob has ended";
      }
      return own > subjob
          ? "'" + id + "' has not run yet; give '" + reader + "' the trigger 'after: " + id + "'"
          : null;
    }

    private boolean collects(String loop) {
      Step own = steps.get(reader);
      return own != null && loop.equals(own.triggers().forEach());
    }

    private @Nullable String unknownMember(String id, String member, boolean inJava) {
      Step step = steps.get(id);
      if (step == null) {
        return null;
      }
      List<String> valid = new ArrayList<>(COUNTERS);
      valid.addAll(step.counters());
      valid.addAll(step.values().keySet());
      if (valid.contains(member)) {
        return null;
      }
      Flow rows = flows.mainOf(id);
      boolean isColumn = rows.schemaOrEmpty().indexOf(member) >= 0;
      if (subjobs.get(subjob).loops().contains(id) || collects(id)) {
        String origin = rows.origin();
        if (origin != null && inJava) {
          return "this reads a column, but " + Flow.needsSchema(origin);
        }
        if (isColumn || rows.doubtful() || origin != null) {
          return null;
        }
        valid.addAll(0, rows.schemaOrEmpty().names());
      } else if (isColumn) {
        return "the column '" + member + "' has a value only under 'forEach: " + id + "'";
      }
      return "'" + id + "' has no value '" + member + "'" + Names.hint(member, valid);
    }
  }
}
