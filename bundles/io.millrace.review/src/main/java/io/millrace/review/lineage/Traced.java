package io.millrace.review.lineage;

import static java.util.Objects.requireNonNullElse;

import io.millrace.api.data.Schema;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The lineage of a flow, or of what a sink writes.
 *
 * @param columns by name, with {@link Origin#ALL} for those that only a run knows
 * @param rows what decides which rows there are, and their order
 */
public record Traced(Map<String, Trail> columns, Trail rows) {
  static final Traced EMPTY = new Traced(Map.of(), Trail.NONE);

  @Nullable Trail column(String name) {
    Trail all = columns.get(Origin.ALL);
    return columns.getOrDefault(name, all == null ? null : all.narrowedTo(name));
  }

  /** The rows of several flows, one after the other. */
  static Traced union(List<Traced> flows) {
    Map<String, Trail> columns = new LinkedHashMap<>();
    for (Traced flow : flows) {
      for (String name : flow.columns.keySet()) {
        columns.computeIfAbsent(
            name,
            key ->
                Trail.sum(
                    flows.stream()
                        .map(each -> requireNonNullElse(each.column(key), Trail.NONE))
                        .toList()));
      }
    }
    return new Traced(columns, Trail.sum(flows.stream().map(Traced::rows).toList()));
  }

  /** The same columns in order, under a schema's names. */
  Traced renamed(@Nullable Schema schema) {
    if (schema == null) {
      return this;
    }
    List<Trail> inOrder = List.copyOf(columns.values());
    boolean byPosition = !columns.containsKey(Origin.ALL) && inOrder.size() <= schema.size();
    Map<String, Trail> named = new LinkedHashMap<>();
    for (String name : schema.names()) {
      Trail trail =
          byPosition && named.size() < inOrder.size() ? inOrder.get(named.size()) : column(name);
      named.put(name, requireNonNullElse(trail, Trail.NONE));
    }
    return new Traced(named, rows);
  }
}
