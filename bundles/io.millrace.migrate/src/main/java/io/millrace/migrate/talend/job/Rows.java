package io.millrace.migrate.talend.job;

import io.millrace.api.expression.Reference;
import io.millrace.migrate.talend.item.Link;
import io.millrace.migrate.talend.item.Reloads;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Knows what the names of Talend's links mean in one node's Java. */
public final class Rows {
  private final Step step;
  private final Map<String, String> variables = new HashMap<>();

  Rows(Step step) {
    this.step = step;
  }

  /** Calls a row by another variable from now on. */
  public void call(String name, String variable) {
    variables.put(name, variable);
  }

  /** Calls the input, and each earlier link whose rows it passes on unchanged, by a variable. */
  public void callInput(String variable) {
    Set<Step> seen = new HashSet<>();
    for (Step at = step; at != null && seen.add(at); ) {
      Link link = at.mainLink();
      at = link == null ? null : step.job().step(link.source());
      if (link != null) {
        variables.putIfAbsent(link.label(), variable);
      }
      at = at != null && at.passesRowsOn() ? at : null;
    }
    variables.putIfAbsent("input_row", variable);
  }

  /** Whether Talend's Java reads the row that comes in. */
  public boolean readsInput(String code) {
    Rows trial = new Rows(step);
    trial.callInput("row");
    return Reference.findAll(trial.rename(code)).stream()
        .anyMatch(reference -> reference.variable().equals("row"));
  }

  /** The column in which a Map hands on one of its inputs' values. */
  public static String carried(Reference earlier) {
    return Reloads.carried(earlier.variable(), earlier.member());
  }

  String rename(String code) {
    return Java.replace(
        code,
        reference -> {
          String variable = variables.get(reference.variable());
          if (variable == null
              && step.hasInput()
              && step.input().names().contains(carried(reference))) {
            return Reference.spell(variables.getOrDefault("input_row", "row"), carried(reference));
          }
          variable = variable == null ? inLoop(reference.variable()) : variable;
          return variable == null ? null : Reference.spell(variable, reference.member());
        });
  }

  /** The body of a loop can read the row that a tFlowToIterate is at. */
  private @Nullable String inLoop(String label) {
    for (Step loop : step.loops()) {
      if (List.of("tFlowToIterate", Reloads.LOOP).contains(loop.node().type())
          && "row".equals(loop.rows().variables.get(label))) {
        return "globals." + loop.id();
      }
    }
    return null;
  }
}
