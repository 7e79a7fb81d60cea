package io.millrace.ojai.driver.embedded;

import io.millrace.ojai.driver.spi.Scan;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table as layers, of which the newest that has a key decides: changes in memory, then changes
 * spilled to disk, then committed segments. Files are only ever written in key order, so a load of
 * any size and order costs a few sequential passes.
 */
final class Table {
  /** The value that hides a key in older layers. */
  static final byte[] DELETED = {};

  /** This many spills of like size are merged into one, which bounds the open files. */
  private static final int FAN_IN = 24;

  /** A commit also rewrites each segment that is at most this many times what it writes. */
  private static final int GROWTH = 4;

  /** One search of a segment takes about as long as reading this many keys in order. */
  private static final int KEYS_PER_SEARCH = 50;

  private static final int FEW_SEARCHES = 1000;

  /** How many times over a table may grow before its filter is made anew. */
  private static final int FILTER_ROOM = 16;

  private Changes buffer = new Changes();

  /** Newest first. The first {@link #own} of them were written here and are not committed. */
  private final List<Segment> segments;

  private int own;
  private long spills;
  private boolean settled = true;

  /** Spares a new key the search of every segment. It is made once those searches cost as much. */
  private @Nullable KeyFilter keys;

  private long vainSearches;

  Table(List<Segment> committed) {
    segments = new ArrayList<>(committed);
  }

  List<Segment> segments() {
    return segments;
  }

  byte @Nullable [] get(byte[] key) {
    long hash = KeyFilter.hash(key);
    if (keys != null && !keys.mightContain(hash)) {
      return null;
    }
    byte[] value = buffer.get(key, hash);
    for (int layer = 0; value == null && layer < segments.size(); layer++) {
      value = segments.get(layer).get(key);
    }
    if (value == null && keys == null) {
      filterIfDue();
    }
    return value == null || value.length == 0 ? null : value;
  }

  private void filterIfDue() {
    vainSearches += segments.size();
    if (vainSearches <= FEW_SEARCHES) {
      return;
    }
    long entries = buffer.size();
    for (Segment segment : segments) {
      entries += segment.stamp().entries();
    }
    if (vainSearches * KEYS_PER_SEARCH > entries) {
      KeyFilter filter = new KeyFilter(FILTER_ROOM * entries);
      try (Scan all = scan(null, null)) {
        all.forEachRemaining(entry -> filter.add(KeyFilter.hash(entry.getKey())));
      }
      keys = filter;
      vainSearches = 0;
    }
  }

  /** Returns the heap that the change takes. */
  long put(byte[] key, byte @Nullable [] value) {
    long hash = KeyFilter.hash(key);
    if (keys != null) {
      keys.add(hash);
      keys = keys.isOutgrown() ? null : keys;
    }
    settled = false;
    return buffer.put(key, hash, value == null ? DELETED : value);
  }

  /** Later changes do not show in the scan. */
  Scan scan(byte @Nullable [] first, byte @Nullable [] last) {
    return new Merge(buffer.inOrder(first, last), segments, first, last, false);
  }

  /** Moves the changes in memory to disk. */
  void spill(Path folder) {
    if (buffer.size() == 0) {
      // Another table is filling the memory now.
      keys = null;
      return;
    }
    int merged = 0;
    for (long count = ++spills; count % FAN_IN == 0; count /= FAN_IN) {
      merged += FAN_IN - 1;
    }
    rewrite(folder, Math.min(merged, own), false);
  }

  /** Makes all changes one durable segment. */
  void settle(Path folder) {
    if (settled) {
      return;
    }
    long entries = buffer.size();
    int merged = 0;
    while (merged < segments.size()
        && (merged < own || segments.get(merged).stamp().entries() <= GROWTH * entries)) {
      entries += segments.get(merged++).stamp().entries();
    }
    rewrite(folder, merged, true);
    keys = null;
    settled = true;
  }

  /** Replaces the buffer and the newest segments with one. */
  private void rewrite(Path folder, int count, boolean durable) {
    List<Segment> merged = segments.subList(0, count);
    Segment written;
    try (Scan entries =
        new Merge(buffer.inOrder(null, null), merged, null, null, count < segments.size())) {
      written = Segment.write(folder, entries, durable);
    }
    int ownMerged = Math.min(own, count);
    merged.subList(0, ownMerged).forEach(Segment::delete);
    merged.clear();
    segments.add(0, written);
    own += 1 - ownMerged;
    buffer = new Changes();
  }

  /** Deletes the files that were written here. */
  void discard() {
    segments.subList(0, own).forEach(Segment::delete);
  }

  void close() {
    segments.subList(0, own).forEach(Segment::release);
  }
}
