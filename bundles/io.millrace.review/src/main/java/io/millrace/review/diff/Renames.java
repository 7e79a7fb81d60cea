package io.millrace.review.diff;

import static java.util.Objects.requireNonNull;

import io.millrace.model.job.Job;
import io.millrace.model.job.JobComponent;
import io.millrace.model.job.Wire;
import io.millrace.review.JobTree;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds a component that is gone under one ID and there under another. */
final class Renames {
  /** The least share of their settings that the two have in common. */
  private static final double ALIKE = 0.5;

  private Renames() {}

  /** Returns the likeliest old and new ID, or null. */
  static Map.@Nullable Entry<String, String> next(Job before, Job after) {
    Map<String, Set<Object>> added = marksOfOnly(after, before);
    Map.Entry<String, String> best = null;
    double bestShare = 0;
    for (Map.Entry<String, Set<Object>> gone : marksOfOnly(before, after).entrySet()) {
      for (Map.Entry<String, Set<Object>> come : added.entrySet()) {
        double share =
            typeOf(before, gone.getKey()).equals(typeOf(after, come.getKey()))
                ? share(gone.getValue(), come.getValue())
                : 0;
        if (share >= ALIKE && share > bestShare) {
          best = Map.entry(gone.getKey(), come.getKey());
          bestShare = share;
        }
      }
    }
    return best;
  }

  private static String typeOf(Job job, String id) {
    return requireNonNull(job.components().get(id)).typeName();
  }

  private static double share(Set<Object> first, Set<Object> second) {
    int size = first.size() + second.size();
    return size == 0 ? 1 : 2.0 * first.stream().filter(second::contains).count() / size;
  }

  /** For each component that the other job lacks: its values, its readers and its place. */
  private static Map<String, Set<Object>> marksOfOnly(Job job, Job other) {
    Map<String, Set<Object>> marks = new LinkedHashMap<>();
    for (JobComponent component : job.components().values()) {
      if (!other.components().containsKey(component.id()) && JobComponent.isId(component.id())) {
        Set<Object> own = new HashSet<>();
        Map<String, @Nullable Object> keys = JobTree.of(component);
        keys.remove("type");
        addLeaves("", keys, own);
        Optional.ofNullable(job.layout().get(component.id())).ifPresent(own::add);
        marks.put(component.id(), own);
      }
    }
    for (JobComponent reader : job.components().values()) {
      for (Wire wire : reader.wires()) {
        marks
            .getOrDefault(wire.source().component(), new HashSet<>())
            .add(List.of(wire.type(), reader.id()));
      }
    }
    return marks;
  }

  private static void addLeaves(String path, @Nullable Object value, Set<Object> leaves) {
    if (value instanceof Map<?, ?> map) {
      map.forEach((key, entry) -> addLeaves(path + "." + key, entry, leaves));
    } else {
      leaves.add(Arrays.asList(path, value));
    }
  }
}
