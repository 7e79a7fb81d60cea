package io.millrace.model.job;

import io.millrace.api.data.DataType;
import io.millrace.model.Problems;
import io.millrace.model.plan.Parameter;
import io.millrace.model.project.SchemaReader;
import io.millrace.model.yaml.Expect;
import io.millrace.model.yaml.Keys;
import io.millrace.model.yaml.Mapping;
import io.millrace.model.yaml.Node;
import io.millrace.model.yaml.Pair;
import io.millrace.model.yaml.Scalar;
import io.millrace.support.text.Names;
import io.millrace.support.text.Template;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gathers parameters and named sets; what is read later lies over what was read before. */
final class ContextReader {
  private static final List<String> KEYS = List.of("type", "default", "description");
  private static final String SECRET = "secret";

  private final Problems problems;
  private final Contexts contexts =
      new Contexts(new LinkedHashMap<>(), new HashMap<>(), new LinkedHashMap<>());

  ContextReader(Problems problems) {
    this.problems = problems;
  }

  Contexts contexts() {
    return contexts;
  }

  /** Declares the parameters that a text's macros name, as text without a default. */
  void declareMentioned(Scalar template) {
    for (Mention mention : Mention.inMacros(template.text())) {
      String name = mention.name();
      if (mention.member() != null) {
        problems.add(template.position(), "a component's value exists only while its job runs");
      } else if (!name.equals(Template.PROJECT)) {
        contexts
            .parameters()
            .put(
                name, new Parameter(name, DataType.STRING, false, null, null, template.position()));
      }
    }
  }

  void readParameters(@Nullable Node node) {
    for (Pair pair : Expect.pairs(node, "'context'", problems)) {
      if (!pair.hasColon()) {
        problems.add(
            pair.key().position(),
            "a parameter needs a colon and a space; put a value that holds a comma in quotes");
        continue;
      }
      if (pair.name().equals(Template.PROJECT)) {
        problems.add(
            pair.key().position(),
            "${project} is the project's folder; give the parameter another name");
      } else if (!JobComponent.isId(pair.name())) {
        problems.add(pair.key().position(), "a parameter's name " + JobComponent.ID_RULE);
      }
      readParameter(pair);
    }
  }

  private void readParameter(Pair pair) {
    Keys keys =
        pair.value() instanceof Mapping details
            ? Expect.keys(details.pairs(), KEYS, "a parameter", problems)
            : new Keys(Map.of("default", pair));
    Scalar type = Expect.scalar(keys.get("type"), "'type'", problems);
    Scalar value = Expect.scalar(keys.get("default"), "a parameter's default", problems);
    // A misspelt 'secret' is reported, but its value is already kept out of messages.
    boolean secret = type != null && Names.nearest(type.text(), List.of(SECRET)) != null;
    if (type != null && secret && !type.text().equalsIgnoreCase(SECRET)) {
      problems.add(type.position(), "'" + type.text() + "' is not a type; did you mean 'secret'?");
    }
    contexts
        .parameters()
        .put(
            pair.name(),
            new Parameter(
                pair.name(),
                type == null || secret ? DataType.STRING : type(type),
                secret,
                value == null ? null : value.text(),
                Expect.text(keys.get("description"), "'description'", problems),
                pair.key().position()));
    if (value == null) {
      contexts.defaults().remove(pair.name());
    } else {
      contexts.defaults().put(pair.name(), value);
    }
  }

  private DataType type(Scalar type) {
    try {
      return DataType.parse(type.text());
    } catch (IllegalArgumentException e) {
      problems.add(type.position(), SchemaReader.typeMistake(type.text(), e));
      return DataType.STRING;
    }
  }

  /**
   * Reads a {@code contexts} key.
   *
   * @param shared whether other jobs read it too, so that it may have parameters that this one
   *     lacks
   */
  void readSets(@Nullable Node node, boolean shared) {
    for (Pair set : Expect.pairs(node, "'contexts'", problems)) {
      readSet(set.name(), Expect.pairs(set.value(), "a named context", problems), shared);
    }
  }

  void readSet(String name, Collection<Pair> pairs, boolean shared) {
    Map<String, Scalar> values = contexts.sets().getOrDefault(name, new LinkedHashMap<>());
    contexts.sets().put(name, values);
    Set<String> declared = contexts.parameters().keySet();
    Keys keys =
        shared ? only(declared, pairs) : Expect.keys(pairs, declared, "'context'", problems);
    for (Pair pair : keys.pairs().values()) {
      if (pair.value().isNull()) {
        problems.add(
            pair.key().position(),
            "'" + pair.name() + "' has no value; write \"\" for empty text, or leave it out");
      }
      Scalar value = Expect.scalar(pair.value(), "'" + pair.name() + "'", problems);
      if (value != null && declared.contains(pair.name())) {
        values.put(pair.name(), value);
      }
    }
  }

  private static Keys only(Set<String> names, Collection<Pair> pairs) {
    Map<String, Pair> kept = new LinkedHashMap<>();
    for (Pair pair : pairs) {
      if (names.contains(pair.name())) {
        kept.put(pair.name(), pair);
      }
    }
    return new Keys(kept);
  }
}
