package io.millrace.model;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Collects problems, so that all are shown at once. */
public final class Problems {
  private final List<Problem> found;
  private final @Nullable String component;

  public Problems() {
    this(new ArrayList<>(), null);
  }

  private Problems(List<Problem> found, @Nullable String component) {
    this.found = found;
    this.component = component;
  }

  /** Returns a view that adds to the same list, in a component's name. */
  public Problems about(String id) {
    return new Problems(found, id);
  }

  public void add(Position position, String message) {
    found.add(new Problem(position, component, message));
  }

  public void addAll(List<Problem> problems) {
    found.addAll(problems);
  }

  public int count() {
    return found.size();
  }

  /** Returns each problem once, by file and then from top to bottom. */
  public List<Problem> sorted() {
    if (found.isEmpty()) {
      return List.of();
    }
    Map<String, Problem> distinct = new LinkedHashMap<>();
    for (Problem problem : found) {
      distinct.putIfAbsent(problem.toString(), problem);
    }
    return distinct.values().stream()
        .sorted(
            Comparator.comparing(
                Problem::position,
                Comparator.comparing(Position::file)
                    .thenComparingInt(Position::line)
                    .thenComparingInt(Position::column)))
        .toList();
  }
}
