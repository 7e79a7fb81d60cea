package io.millrace.review.lineage;

import io.millrace.api.lineage.Use;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;

/**
 * Where a column's values come from, or what decides on a flow's rows.
 *
 * @param steps what was done on the way, in order, such as {@code calc.total = row.a * row.b}
 * @param doubts why there may be more origins than these, or fewer
 */
public record Trail(Set<Origin> origins, Set<String> steps, Set<String> doubts) {
  static final Trail NONE = new Trail(Set.of(), Set.of(), Set.of());

  static Trail from(Origin origin) {
    return new Trail(Set.of(origin), Set.of(), Set.of());
  }

  static Trail step(String step) {
    return new Trail(Set.of(), Set.of(step), Set.of());
  }

  static Trail doubt(String doubt) {
    return new Trail(Set.of(), Set.of(), Set.of(doubt));
  }

  static Trail sum(Collection<Trail> trails) {
    if (trails.size() == 1) {
      return trails.iterator().next();
    }
    Trail sum = new Trail(new LinkedHashSet<>(), new LinkedHashSet<>(), new LinkedHashSet<>());
    for (Trail trail : trails) {
      sum.origins.addAll(trail.origins);
      sum.steps.addAll(trail.steps);
      sum.doubts.addAll(trail.doubts);
    }
    return sum;
  }

  Trail plus(Trail other) {
    return sum(List.of(this, other));
  }

  Trail then(Use use) {
    return map(origin -> origin.then(use));
  }

  /** Of a trail that stands for all columns, that of one. */
  Trail narrowedTo(String column) {
    return map(
        origin ->
            origin.field().equals(Origin.ALL)
                ? new Origin(origin.dataset(), column, origin.use())
                : origin);
  }

  private Trail map(UnaryOperator<Origin> change) {
    Set<Origin> changed = new LinkedHashSet<>();
    origins.forEach(origin -> changed.add(change.apply(origin)));
    return new Trail(changed, steps, doubts);
  }

  /** The origins as phrases, such as {@code computed from orders.a, orders.b}. */
  public List<String> phrases() {
    Map<String, StringJoiner> byVerb = new LinkedHashMap<>();
    for (Origin origin : origins) {
      byVerb
          .computeIfAbsent(origin.verb(), verb -> new StringJoiner(", ", verb + " ", ""))
          .add(origin.name());
    }
    return byVerb.values().stream().map(StringJoiner::toString).toList();
  }
}
