package io.millrace.review.doc;

import static java.util.Objects.requireNonNull;

import io.millrace.model.check.CheckedJob;
import io.millrace.model.job.Job;
import io.millrace.model.job.Wire;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Gives each component a place: the job's own, or else one on a grid below those. */
final class Placement {
  private static final int COLUMN = 168;
  private static final int ROW = 120;

  private final Job job;
  private final Map<String, Job.Point> cells = new LinkedHashMap<>();
  private final Set<Job.Point> taken = new HashSet<>();
  private final Map<String, Integer> columns = new HashMap<>();

  private Placement(Job job) {
    this.job = job;
  }

  static Map<String, Job.Point> of(CheckedJob checked) {
    Job job = checked.job();
    Map<String, Job.Point> places = new HashMap<>(job.layout());
    places.keySet().retainAll(job.components().keySet());
    List<List<String>> groups = new ArrayList<>();
    checked.subjobs().forEach(subjob -> groups.add(subjob.steps()));
    groups.add(job.components().keySet().stream().filter(checked.leftOut()::contains).toList());
    for (List<String> group : groups) {
      int top =
          places.values().stream().mapToInt(place -> place.y() + ROW + ROW / 5).max().orElse(0);
      new Placement(job)
          .arrange(group.stream().filter(id -> !places.containsKey(id)).toList())
          .forEach(
              (id, cell) -> places.put(id, new Job.Point(cell.x() * COLUMN, top + cell.y() * ROW)));
    }
    return places;
  }

  /** Lays a flow out from left to right. Each component comes after those that it reads. */
  private Map<String, Job.Point> arrange(List<String> ids) {
    for (String id : ids) {
      columns.put(id, sources(id).stream().mapToInt(source -> column(source) + 1).max().orElse(0));
    }
    // A short branch, such as a lookup, moves up to its reader.
    Map<String, Integer> latest = new HashMap<>();
    for (int index = ids.size() - 1; index >= 0; index--) {
      String id = ids.get(index);
      columns.put(id, latest.getOrDefault(id, column(id)));
      sources(id).forEach(source -> latest.merge(source, column(id) - 1, Math::min));
    }
    Set<String> entered = new HashSet<>();
    ids.stream().filter(id -> !latest.containsKey(id)).forEach(id -> place(id, entered));
    ids.forEach(id -> place(id, entered));
    return cells;
  }

  private void place(String id, Set<String> entered) {
    if (!entered.add(id)) {
      return;
    }
    List<String> sources = sources(id);
    sources.forEach(source -> place(source, entered));
    Job.Point main = sources.isEmpty() ? null : cells.get(sources.get(0));
    int row = main == null ? 0 : main.y();
    while (!taken.add(new Job.Point(column(id), row))) {
      row++;
    }
    cells.put(id, new Job.Point(column(id), row));
    for (int between = main == null ? column(id) : main.x(); between < column(id); between++) {
      taken.add(new Job.Point(between, row));
    }
  }

  private int column(String id) {
    return columns.getOrDefault(id, 0);
  }

  /** The components of this flow whose rows one takes, its main input first. */
  private List<String> sources(String id) {
    return requireNonNull(job.components().get(id)).wires().stream()
        .filter(wire -> wire.type().carriesRows())
        .sorted(Comparator.comparing(Wire::type))
        .map(wire -> wire.source().component())
        .filter(columns::containsKey)
        .toList();
  }
}
