package io.millrace.components.core.map;

import io.millrace.api.Output;
import io.millrace.api.data.Batch;
import io.millrace.api.data.DataType;
import io.millrace.api.data.LongVector;
import io.millrace.api.data.Vector;
import io.millrace.api.spread.Joining;
import io.millrace.components.core.keys.Keys;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Hashes both sides of one lookup's key alike, so that an engine can shuffle the lookup. */
record Seeker(MapPlan plan, int index) {
  static Seeker of(MapPlan plan, String link) {
    return new Seeker(plan, plan.lookups().stream().map(LookupPlan::link).toList().indexOf(link));
  }

  private LookupPlan lookup() {
    return plan.lookups().get(index);
  }

  /** How many lookups must be joined before the key's values can be computed. */
  int depth() {
    int depth = index;
    while (depth > 0 && !reads(plan.lookups().get(depth - 1))) {
      depth--;
    }
    return depth;
  }

  private boolean reads(LookupPlan earlier) {
    return lookup().keys().stream()
        .flatMap(key -> key.value().references().stream())
        .anyMatch(reference -> reference.variable().equals(earlier.name()));
  }

  Joining.@Nullable Key key() {
    if (lookup().keys().isEmpty()) {
      return null;
    }
    Keys keys = new Keys(lookup().keyTypes());
    int[] columns = lookup().keys().stream().mapToInt(LookupPlan.Key::column).toArray();
    return new Joining.Key(
        plan.lookups().subList(0, depth()).stream().map(LookupPlan::link).toList(),
        rows -> hashes(keys.load(rows, columns), null));
  }

  /** Returns what takes the joined rows in place of a {@link Router}. */
  Joined.Receiver to(Output output) {
    Keys keys = new Keys(lookup().keyTypes());
    return rows -> {
      Probe probe = Probe.of(rows, lookup(), plan);
      long[] hashes = hashes(keys.load(probe.keys(), rows.size()), probe.hopeless());
      Vector column = new LongVector(DataType.LONG, hashes.length, null, hashes);
      output.emit(Batch.of(Joining.HASHES, hashes.length, column));
    };
  }

  private static long[] hashes(Keys keys, boolean @Nullable [] skipped) {
    return IntStream.range(0, keys.size())
        .filter(row -> skipped == null || !skipped[row])
        .mapToLong(keys::hash)
        .toArray();
  }
}
