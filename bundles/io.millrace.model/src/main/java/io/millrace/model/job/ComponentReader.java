package io.millrace.model.job;

import io.millrace.api.Link;
import io.millrace.model.Problems;
import io.millrace.model.catalogue.Catalogue;
import io.millrace.model.catalogue.ComponentType;
import io.millrace.model.catalogue.SettingInfo;
import io.millrace.model.yaml.Expect;
import io.millrace.model.yaml.Keys;
import io.millrace.model.yaml.Mapping;
import io.millrace.model.yaml.Node;
import io.millrace.model.yaml.Pair;
import io.millrace.model.yaml.Scalar;
import io.millrace.support.text.Names;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads a component's type, links and triggers, and checks that its keys exist. */
public final class ComponentReader {
  private final Catalogue catalogue;
  private final Problems jobProblems;

  public ComponentReader(Catalogue catalogue, Problems problems) {
    this.catalogue = catalogue;
    jobProblems = problems;
  }

  /** Reads one pair of {@code components}. */
  public JobComponent read(Pair pair) {
    String id = pair.name();
    Problems problems = jobProblems.about(id);
    if (!JobComponent.isId(id)) {
      problems.add(pair.key().position(), "the ID '" + id + "' " + JobComponent.ID_RULE);
    }
    Collection<Pair> pairs = Expect.pairs(pair.value(), "the component '" + id + "'", problems);
    Keys keys = new Keys(pair.value() instanceof Mapping own ? own.byKey() : Map.of());
    boolean active = Expect.flag(keys.get("active"), true, "'active'", problems);
    if (!active) {
      problems = new Problems(); // Deactivating is how a user sets unfinished work aside.
    }
    Scalar typeName = typeName(pair, pairs, problems);
    Scalar todo = Expect.scalar(keys.get("todo"), "'todo'", problems);
    if (todo != null) {
      problems.add(todo.position(), todo.text() + " (then remove 'todo')");
    }
    // What an importer has kept of another tool's component needs no second message.
    ComponentType type =
        typeName == null ? null : type(typeName, todo == null ? problems : new Problems());
    if (type != null) {
      List<String> valid = new ArrayList<>();
      for (SettingInfo setting : type.allSettings()) {
        valid.add(setting.key());
      }
      valid.addAll(JobComponent.KEYS);
      keys = Expect.keys(pairs, valid, type.name(), problems);
    }
    return new JobComponent(
        id,
        pair,
        typeName == null ? "" : typeName.text(),
        type,
        Expect.text(keys.get("label"), "'label'", problems),
        active,
        wires(keys, type, problems),
        when(keys, problems),
        ComponentOptions.read(keys, problems),
        keys);
  }

  private static @Nullable Scalar typeName(
      Pair component, Collection<Pair> pairs, Problems problems) {
    if (!(component.value() instanceof Mapping) && !component.value().isNull()) {
      return null;
    }
    Node stated = component.value().at(List.of("type"));
    if (stated != null && !stated.isNull()) {
      return Expect.scalar(stated, "'type'", problems);
    }
    for (Pair pair : pairs) {
      if (stated == null && Names.nearest(pair.name(), List.of("type")) != null) {
        problems.add(
            pair.key().position(), "'" + pair.name() + "' is not a key; did you mean 'type'?");
        return null;
      }
    }
    problems.add(component.key().position(), "'" + component.name() + "' needs a 'type'");
    return null;
  }

  private @Nullable ComponentType type(Scalar name, Problems problems) {
    ComponentType type = catalogue.find(name.text());
    if (type == null) {
      problems.add(name.position(), catalogue.unknownType(name.text()));
      return null;
    }
    try {
      type.settings().keys();
      return type;
    } catch (IllegalStateException | LinkageError | TypeNotPresentException e) {
      problems.add(name.position(), name.text() + " is declared wrongly: " + e.getMessage());
      return null;
    }
  }

  private static @Nullable Scalar when(Keys keys, Problems problems) {
    Pair pair = keys.pairs().get("when");
    if (pair != null && pair.value().isNull()) {
      problems.add(pair.key().position(), "'when' needs a condition");
    }
    return Expect.scalar(keys.get("when"), "'when'", problems);
  }

  private static List<Wire> wires(Keys keys, @Nullable ComponentType type, Problems problems) {
    List<Wire> wires = new ArrayList<>();
    for (Wire.Type kind : Wire.Type.values()) {
      for (Scalar name :
          kind == Wire.Type.LOOKUP ? lookups(keys, type) : names(keys, kind, problems)) {
        wires.add(new Wire(kind, Link.parse(name.text()), name));
      }
    }
    return wires;
  }

  private static List<Scalar> names(Keys keys, Wire.Type kind, Problems problems) {
    Pair pair = keys.pairs().get(kind.key());
    List<Scalar> names = new ArrayList<>();
    if (pair == null) {
      return names;
    }
    // Were an empty trigger passed over, an error handler would run on every success.
    if (!kind.carriesRows() && Expect.items(pair.value()).isEmpty()) {
      problems.add(pair.key().position(), "'" + kind.key() + "' needs the ID of a component");
    }
    for (Node item : Expect.items(pair.value())) {
      if (item instanceof Scalar name) {
        names.add(name);
      } else {
        problems.add(item.position(), "'" + kind.key() + "' takes an ID, or a list of IDs");
      }
    }
    return names;
  }

  private static List<Scalar> lookups(Keys keys, @Nullable ComponentType type) {
    String key = type == null ? Wire.Type.LOOKUP.key() : type.lookupsKey();
    List<Scalar> names = new ArrayList<>();
    if (key != null && keys.get(key) instanceof Mapping lookups) {
      for (Pair lookup : lookups.pairs()) {
        names.add(lookup.key());
      }
    }
    return names;
  }
}
