package io.millrace.model.check;

import io.millrace.model.Problem;
import io.millrace.model.Problems;
import io.millrace.model.job.Contexts;
import io.millrace.model.plan.Parameter;
import io.millrace.model.yaml.Scalar;
import io.millrace.support.text.Template;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The parameters' values under the defaults or under one named set, as far as a check can know
 * them. It never learns a secret's, so no message can show one.
 */
final class ContextValues implements Template.Resolver {
  static final int DEEPEST_CHAIN = 64;
  static final int LONGEST_VALUE = 1_000_000;

  /** Stands in a text for what only a run knows. YAML has no such character. */
  private static final String UNKNOWN = "\uFFFF";

  private static final String STAND_IN = "x";

  private final Contexts contexts;
  private final @Nullable String setName;
  private final Map<String, Scalar> stated;
  private final Path root;
  private final Map<String, String> expanded = new HashMap<>();
  private final List<String> inProgress = new ArrayList<>();
  private final Map<String, String> mistakes = new HashMap<>();
  private boolean mayChange;

  private ContextValues(
      Contexts contexts, @Nullable String setName, Map<String, Scalar> values, Path root) {
    this.contexts = contexts;
    this.setName = setName;
    this.root = root;
    stated = new HashMap<>(contexts.defaults());
    stated.putAll(values);
  }

  /** The defaults, and then each named set. */
  static List<ContextValues> all(Contexts contexts, Path root) {
    List<ContextValues> all = new ArrayList<>();
    all.add(new ContextValues(contexts, null, Map.of(), root));
    for (Map.Entry<String, Map<String, Scalar>> set : contexts.sets().entrySet()) {
      all.add(new ContextValues(contexts, set.getKey(), set.getValue(), root));
    }
    return all;
  }

  static boolean isKnown(String text) {
    return !text.contains(UNKNOWN);
  }

  static String withStandIns(String text) {
    return text.replace(UNKNOWN, STAND_IN);
  }

  /** Declares that the job sets parameters itself, so that an empty one is only a placeholder. */
  void mayChange() {
    mayChange = true;
  }

  boolean has(String name) {
    return contexts.parameters().containsKey(name);
  }

  /** The text that gives a parameter its value here, if there is one. */
  @Nullable Scalar stated(String name) {
    return stated.get(name);
  }

  /** Why {@link #valueOf} could not expand a parameter, if it could not. */
  @Nullable String mistake(String name) {
    return mistakes.get(name);
  }

  /** Adds to the problems those that this context brings and that no earlier one did. */
  void report(Problems found, Set<String> reported, Problems problems) {
    for (Problem problem : found.sorted()) {
      if (reported.add(problem.toString())) {
        String where = setName == null ? "" : " (in the context '" + setName + "')";
        problems.add(problem.position(), problem.message() + where);
      }
    }
  }

  /** Expands what it can. A text whose macros are malformed counts as unknown. */
  String expand(String text) {
    try {
      return Template.parse(text).expand(this);
    } catch (IllegalArgumentException reportedElsewhere) {
      return UNKNOWN;
    }
  }

  @Override
  public String resolve(Template.Macro macro) {
    if (macro instanceof Template.File file) {
      file.path().expand(this); // Its path may close a cycle.
    }
    if (!(macro instanceof Template.Name name)) {
      return UNKNOWN;
    }
    if (name.name().equals(Template.PROJECT)) {
      return root.toString();
    }
    Parameter parameter = contexts.parameters().get(name.name());
    String value = valueOf(name.name());
    return parameter == null || parameter.secret() || (mayChange && value.isEmpty())
        ? UNKNOWN
        : value;
  }

  /** A parameter's own text, expanded. Unlike a macro, this gives a secret's too. */
  String valueOf(String name) {
    Scalar text = stated.get(name);
    if (text == null || expanded.containsKey(name)) {
      return expanded.getOrDefault(name, UNKNOWN);
    }
    if (inProgress.contains(name)) {
      List<String> cycle = inProgress.subList(inProgress.indexOf(name), inProgress.size());
      mistakes.put(
          name, "'" + name + "' depends on itself: " + String.join(" -> ", cycle) + " -> " + name);
      return UNKNOWN;
    }
    if (inProgress.size() == DEEPEST_CHAIN) {
      mistakes.put(name, "parameters may refer to each other " + DEEPEST_CHAIN + " deep at most");
      return UNKNOWN;
    }
    inProgress.add(name);
    String value = expand(text.text());
    inProgress.remove(name);
    if (value.length() > LONGEST_VALUE) {
      mistakes.put(name, "'" + name + "' is longer than " + LONGEST_VALUE + " characters");
      value = UNKNOWN;
    }
    expanded.put(name, value);
    return value;
  }
}
