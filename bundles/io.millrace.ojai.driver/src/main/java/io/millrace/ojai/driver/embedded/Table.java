package io.millrace.ojai.driver.embedded;

import io.millrace.ojai.driver.spi.Scan;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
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

  /** How many times over the spills may grow before their filter is made anew. */
  private static final int FILTER_ROOM = 16;

  private Changes buffer = new Changes();

  /** Newest first. The first {@link #own} of them were written here and are not committed. */
  private final List<Segment> segments;

  private int own;
  private long spills;
  private boolean settled = true;

  private final Lookup inOwn = new Lookup(FILTER_ROOM);
  private final Lookup inCommitted = new Lookup(1);

  Table(List<Segment> committed) {
    segments = new ArrayList<>(committed);
  }

  List<Segment> segments() {
    return segments;
  }

  byte @Nullable [] get(byte[] key) {
    long hash = KeyFilter.hash(key);
    byte[] value = buffer.get(key, hash);
    if (value == null) {
      value = inOwn.find(segments.subList(0, own), key, hash);
    }
    if (value == null) {
      value = inCommitted.find(segments.subList(own, segments.size()), key, hash);
    }
    return value == null || value.length == 0 ? null : value;
  }

  /** Returns the heap that the change takes. */
  long put(byte[] key, byte @Nullable [] value) {
    settled = false;
    return buffer.put(key, KeyFilter.hash(key), value == null ? DELETED : value);
  }

  /** Later changes do not show in the scan. */
  Scan scan(byte @Nullable [] first, byte @Nullable [] last) {
    return new Merge(buffer.inOrder(first, last), segments, first, last, false);
  }

  /** Moves the changes in memory to disk. */
  void spill(Path folder) {
    if (buffer.size() == 0) {
      // Another table is filling the memory now.
      forgetFilters();
      return;
    }
    buffer.forEachHash(inOwn::add);
    int merged = 0;
    for (long count = ++spills; count % FAN_IN == 0; count /= FAN_IN) {
      merged += FAN_IN - 1;
    }
    rewrite(folder, buffer.inOrder(null, null), Math.min(merged, own), false);
  }

  /** Makes all changes one durable segment. */
  void settle(Path folder) {
    if (!settled) {
      settle(folder, buffer.inOrder(null, null), buffer.size());
    }
  }

  /**
   * Makes a durable segment of the changes on disk and of newer ones.
   *
   * @param changes in key order, and in place of those in memory
   * @param count how many they are at most
   */
  void settle(Path folder, Iterator<Map.Entry<byte[], byte[]>> changes, long count) {
    long entries = count;
    int merged = 0;
    while (merged < segments.size()
        && (merged < own || segments.get(merged).stamp().entries() <= GROWTH * entries)) {
      entries += segments.get(merged++).stamp().entries();
    }
    rewrite(folder, changes, merged, true);
    forgetFilters();
    settled = true;
  }

  private void forgetFilters() {
    inOwn.forget();
    inCommitted.forget();
  }

  /** Replaces the buffer and the newest segments with one, which holds the changes too. */
  private void rewrite(
      Path folder, Iterator<Map.Entry<byte[], byte[]>> changes, int count, boolean durable) {
    List<Segment> merged = segments.subList(0, count);
    Segment written;
    try (Scan entries = new Merge(changes, merged, null, null, count < segments.size())) {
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
