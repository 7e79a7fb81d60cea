package io.millrace.ojai.driver.embedded;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds keys in some of a table's segments. Once searches in vain have cost as much as reading the
 * segments through, it does that, and makes a filter that spares further ones.
 */
final class Lookup {
  /** One search of a segment takes about as long as reading this many keys in order. */
  private static final int KEYS_PER_SEARCH = 50;

  private static final int FEW_SEARCHES = 1000;

  private final int room;
  private @Nullable KeyFilter keys;
  private long vainSearches;

  /** The segments may come to hold {@code room} times their keys before the filter is made anew. */
  Lookup(int room) {
    this.room = room;
  }

  /** Returns the newest value, which may be {@link Table#DELETED}; null if there is none. */
  byte @Nullable [] find(List<Segment> segments, byte[] key, long hash) {
    if (keys != null && !keys.mightContain(hash)) {
      return null;
    }
    for (Segment segment : segments) {
      byte[] value = segment.get(key);
      if (value != null) {
        return value;
      }
    }
    vainSearches += segments.size();
    if (keys == null && vainSearches > FEW_SEARCHES) {
      filterIfDue(segments);
    }
    return null;
  }

  private void filterIfDue(List<Segment> segments) {
    long entries = segments.stream().mapToLong(segment -> segment.stamp().entries()).sum();
    if (vainSearches * KEYS_PER_SEARCH > entries) {
      KeyFilter filter = new KeyFilter(room * entries);
      for (Segment segment : segments) {
        segment.from(null).forEachRemaining(entry -> filter.add(KeyFilter.hash(entry.getKey())));
      }
      keys = filter;
    }
  }

  /** Called with the hash of each key that joins the segments. */
  void add(long hash) {
    if (keys != null) {
      keys.add(hash);
      if (keys.isOutgrown()) {
        forget();
      }
    }
  }

  void forget() {
    keys = null;
    vainSearches = 0;
  }
}
