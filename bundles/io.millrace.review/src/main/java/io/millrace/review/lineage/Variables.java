package io.millrace.review.lineage;

import io.millrace.api.expression.Expression;
import io.millrace.api.expression.Reference;
import io.millrace.model.job.Mention;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** What one component's Java can read, and where that comes from. */
final class Variables {
  private static final Pattern GLOBAL_MAP = Pattern.compile("\\bglobalMap\\b");

  private final String component;
  private final JobTrace job;
  private final Map<String, Traced> flows = new HashMap<>();
  private final Map<String, Expression> definitions = new HashMap<>();

  Variables(String component, JobTrace job) {
    this.component = component;
    this.job = job;
  }

  void bind(String variable, Traced flow) {
    flows.put(variable, flow);
  }

  void define(String variable, String member, Expression value) {
    definitions.put(variable + "." + member, value);
  }

  Traced flow(String variable) {
    return flows.getOrDefault(variable, Traced.EMPTY);
  }

  /** Whether some Java is nothing but a column, so that its value is a copy. */
  boolean isCopy(Expression java) {
    Reference only = java.asReferenceTo(flows.keySet());
    return only != null && flow(only.variable()).column(only.member()) != null;
  }

  /** Returns the trails of all that some Java reads. */
  Trail readBy(Expression java) {
    List<Trail> trails = new ArrayList<>();
    collect(java, new HashSet<>(), trails);
    return Trail.sum(trails);
  }

  private void collect(Expression java, Set<String> seen, List<Trail> trails) {
    for (Reference reference : java.references()) {
      String name = reference.variable() + "." + reference.member();
      Expression definition = definitions.get(name);
      Trail column = flow(reference.variable()).column(reference.member());
      if (definition != null && seen.add(name)) {
        collect(definition, seen, trails);
        trails.add(job.step(component + "." + name, definition.text()));
      } else if (column != null) {
        trails.add(column);
      } else if (reference.variable().equals("context")) {
        trails.add(job.parameter(reference.member()));
      } else if (reference.variable().equals(Mention.GLOBALS)) {
        Reference value = Reference.memberAfter("", 0, java.text(), reference.end());
        trails.add(value == null ? Trail.NONE : job.global(reference.member(), value.member()));
      }
    }
    for (Mention macro : Mention.inMacros(java.text())) {
      String member = macro.member();
      trails.add(member == null ? job.parameter(macro.name()) : job.global(macro.name(), member));
    }
    if (GLOBAL_MAP.matcher(java.text()).find()) {
      trails.add(Trail.doubt(component + " uses globalMap"));
    }
  }
}
