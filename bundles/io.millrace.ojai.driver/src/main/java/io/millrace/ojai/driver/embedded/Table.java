package io.millrace.ojai.driver.embedded;

import com.google.common.hash.BloomFilter;
import com.google.common.hash.Funnels;
import io.millrace.ojai.driver.spi.Scan;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A table as layers, of which the newest that has a key decides: changes in memory, then changes
 * spilled to disk, then committed segments. Files are only ever written in key order, so a load of
 * any size and order costs a few sequential passes.
 */
final class Table {
  /** The value that hides a key in older layers. */
  static final byte[] DELETED = {};

  private static final int ENTRY_OVERHEAD = 80;

  /** This many spills of like size are merged into one, which bounds the open files. */
  private static final int FAN_IN = 24;

  /** A commit also rewrites each segment that is at most this many times what it writes. */
  private static final int GROWTH = 4;

  private static final long MOST_FILTERED_KEYS = 30_000_000;
  private static final int HEAP_BYTES_PER_FILTERED_KEY = 16;

  private final NavigableMap<byte[], byte[]> buffer = new TreeMap<>(Arrays::compareUnsigned);

  /** Newest first. The first {@link #own} of them were written here and are not committed. */
  private final List<Segment> segments;

  private int own;
  private long spills;
  private boolean settled = true;

  /** Spares a new key the search of every spill. Null if it would not cover all of them. */
  private @Nullable BloomFilter<byte[]> spilledKeys;

  Table(List<Segment> committed) {
    segments = new ArrayList<>(committed);
  }

  List<Segment> segments() {
    return segments;
  }

  byte @Nullable [] get(byte[] key) {
    byte[] value = buffer.get(key);
    int layer = spilledKeys == null || spilledKeys.mightContain(key) ? 0 : own;
    while (value == null && layer < segments.size()) {
      value = segments.get(layer++).get(key);
    }
    return value == null || value.length == 0 ? null : value;
  }

  /** Returns the heap that the change takes. */
  long put(byte[] key, byte @Nullable [] value) {
    byte[] stored = value == null ? DELETED : value;
    buffer.put(key, stored);
    settled = false;
    return (long) ENTRY_OVERHEAD + key.length + stored.length;
  }

  /** Later changes do not show in the scan. */
  Scan scan(byte @Nullable [] first, byte @Nullable [] last) {
    NavigableMap<byte[], byte[]> changes = first == null ? buffer : buffer.tailMap(first, true);
    return new Merge(new TreeMap<>(changes), segments, first, last, false);
  }

  /** Moves the changes in memory to disk. */
  void spill(Path folder) {
    if (buffer.isEmpty()) {
      return;
    }
    if (own == 0) {
      long keys = Runtime.getRuntime().maxMemory() / HEAP_BYTES_PER_FILTERED_KEY;
      spilledKeys =
          BloomFilter.create(Funnels.byteArrayFunnel(), Math.min(keys, MOST_FILTERED_KEYS), 0.005);
    }
    if (spilledKeys != null) {
      buffer.keySet().forEach(spilledKeys::put);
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
    spilledKeys = null;
    settled = true;
  }

  /** Replaces the buffer and the newest segments with one. */
  private void rewrite(Path folder, int count, boolean durable) {
    List<Segment> merged = segments.subList(0, count);
    Segment written;
    try (Scan entries = new Merge(buffer, merged, null, null, count < segments.size())) {
      written = Segment.write(folder, entries, durable);
    }
    int ownMerged = Math.min(own, count);
    merged.subList(0, ownMerged).forEach(Segment::delete);
    merged.clear();
    segments.add(0, written);
    own += 1 - ownMerged;
    buffer.clear();
  }

  /** Deletes the files that were written here. */
  void discard() {
    segments.subList(0, own).forEach(Segment::delete);
  }

  void close() {
    segments.subList(0, own).forEach(Segment::release);
  }
}
