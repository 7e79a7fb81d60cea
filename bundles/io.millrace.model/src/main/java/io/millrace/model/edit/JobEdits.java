package io.millrace.model.edit;

import static java.util.Objects.requireNonNull;

import io.millrace.api.Link;
import io.millrace.model.catalogue.Catalogue;
import io.millrace.model.job.Job;
import io.millrace.model.job.JobComponent;
import io.millrace.model.job.Wire;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Edits of a job file's text, with the guarantees of {@link YamlEdits}. They put new keys where a
 * reader expects them, so {@code layout} stays last.
 */
public final class JobEdits {
  static final String COMPONENTS = "components";
  static final String LAYOUT = "layout";

  private JobEdits() {}

  /** Sets the value at a path from the file's top, such as {@code components, load, table}. */
  public static String set(String text, List<?> path, @Nullable Object value) {
    return update(text, job -> KeyPaths.set(job, path, Data.of(value)));
  }

  /** Makes any number of changes at once; see {@link YamlEdits#update}. */
  public static String update(String text, Consumer<Map<String, @Nullable Object>> change) {
    return YamlEdits.update(
        text,
        job -> {
          Map<String, @Nullable Object> before = requireNonNull(Data.asMap(Data.of(job)));
          change.accept(job);
          job.replaceAll((key, value) -> Data.of(value));
          placeNewKeys(job, before, Job.KEYS);
          Map<String, @Nullable Object> components = Data.mapAt(job, COMPONENTS);
          for (String id : components.keySet()) {
            Map<String, @Nullable Object> old = Data.mapAt(Data.mapAt(before, COMPONENTS), id);
            if (!old.isEmpty()) {
              placeNewKeys(Data.mapAt(components, id), old, JobComponent.KEYS);
            }
          }
        });
  }

  /**
   * Adds a component after the others.
   *
   * @param keys its links and settings
   * @param at its place on the canvas, if it has one
   */
  public static String addComponent(
      String text, String id, String type, Map<String, ?> keys, Job.@Nullable Point at) {
    return update(
        text,
        job -> {
          requireFree(job, id);
          Map<String, @Nullable Object> component = new LinkedHashMap<>(Map.of("type", type));
          component.putAll(keys);
          placeNewKeys(component, Map.of(), JobComponent.KEYS);
          KeyPaths.set(job, List.of(COMPONENTS, id), component);
          if (at != null) {
            KeyPaths.set(job, List.of(LAYOUT, id), at);
          }
        });
  }

  /** Removes components with their places, and the links and triggers that start at them. */
  public static String removeComponents(String text, Collection<String> ids, Catalogue catalogue) {
    return update(
        text,
        job -> {
          Map<String, @Nullable Object> components = Data.mapAt(job, COMPONENTS);
          ids.forEach(components::remove);
          for (String id : components.keySet()) {
            new ComponentData(Data.mapAt(components, id), catalogue)
                .removeWires((type, source) -> ids.contains(source.component()));
          }
          Map<String, @Nullable Object> layout = Data.mapAt(job, LAYOUT);
          if (layout.keySet().removeAll(ids) && layout.isEmpty()) {
            job.remove(LAYOUT);
          }
        });
  }

  /** Renames a component, also in links, triggers, lookups, macros, expressions and the layout. */
  public static String renameComponent(String text, String id, String newId, Catalogue catalogue) {
    if (id.equals(newId)) {
      return text;
    }
    return YamlEdits.update(
        text,
        job -> {
          requireFree(job, newId);
          KeyPaths.rename(job, List.of(COMPONENTS, id), newId);
          Data.rename(Data.mapAt(job, LAYOUT), id, newId);
          Map<String, @Nullable Object> components = Data.mapAt(job, COMPONENTS);
          for (String other : components.keySet()) {
            new ComponentData(Data.mapAt(components, other), catalogue).rename(id, newId);
          }
        });
  }

  /** Adds a link or trigger, unless it is there. A {@code forEach} replaces any other. */
  public static String connect(
      String text, Wire.Type type, Link source, String target, Catalogue catalogue) {
    return update(text, job -> component(job, target, catalogue).addWire(type, source));
  }

  public static String disconnect(
      String text, Wire.Type type, Link source, String target, Catalogue catalogue) {
    return update(
        text,
        job ->
            component(job, target, catalogue)
                .removeWires((own, from) -> own == type && from.equals(source)));
  }

  public static String setActive(String text, Collection<String> ids, boolean active) {
    return update(
        text,
        job -> {
          for (String id : ids) {
            if (active) {
              existing(job, id).remove("active");
            } else {
              existing(job, id).put("active", "false");
            }
          }
        });
  }

  /** Gives components their places on the canvas; the others keep theirs. */
  public static String place(String text, Map<String, Job.Point> places) {
    return update(
        text, job -> places.forEach((id, point) -> KeyPaths.set(job, List.of(LAYOUT, id), point)));
  }

  /** Returns an ID that is not taken: the wanted one, or that with a number at its end. */
  public static String freeId(String wanted, Collection<String> taken) {
    String id = wanted;
    String stem = wanted.replaceFirst("(?<=[^0-9])[0-9]+$", "");
    for (int number = 2; taken.contains(id); number++) {
      id = stem + number;
    }
    return id;
  }

  private static ComponentData component(
      Map<String, @Nullable Object> job, String id, Catalogue catalogue) {
    return new ComponentData(existing(job, id), catalogue);
  }

  private static Map<String, @Nullable Object> existing(
      Map<String, @Nullable Object> job, String id) {
    Map<String, @Nullable Object> component = Data.asMap(Data.mapAt(job, COMPONENTS).get(id));
    if (component == null) {
      throw new IllegalArgumentException("there is no component '" + id + "' with a type");
    }
    return component;
  }

  private static void requireFree(Map<String, @Nullable Object> job, String id) {
    if (!JobComponent.isId(id)) {
      throw new IllegalArgumentException("an ID " + JobComponent.ID_RULE);
    }
    if (Data.mapAt(job, COMPONENTS).containsKey(id)) {
      throw new IllegalArgumentException("there is a component '" + id + "' already");
    }
  }

  /** Moves each new key of the usual order behind the last one that comes before it there. */
  private static void placeNewKeys(
      Map<String, @Nullable Object> map, Map<String, ?> before, List<String> order) {
    for (String key : order) {
      if (map.containsKey(key) && !before.containsKey(key)) {
        Object value = map.remove(key);
        List<String> keys = new ArrayList<>(map.keySet());
        int index = 0;
        for (String earlier : order.subList(0, order.indexOf(key))) {
          index = Math.max(index, keys.indexOf(earlier) + 1);
        }
        Data.insert(map, key.equals(LAYOUT) ? keys.size() : index, key, value);
      }
    }
  }
}
