package io.millrace.ojai.driver.embedded;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.AbstractIterator;
import java.io.EOFException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import org.h2.mvstore.Cursor;
import org.h2.mvstore.MVMap;
import org.h2.mvstore.MVStore;
import org.h2.mvstore.MVStoreException;
import org.jspecify.annotations.Nullable;
import org.ojai.store.exceptions.StoreException;

/** An MVStore file of one map, which is written once and closed when its last user lets go. */
final class Segment {
  private static final String MAP = "documents";
  private static final Pattern FILE_NAME = Pattern.compile("segment-[0-9a-f]{16}\\.mv");
  private static final int UNSAVED_BYTES = 2 << 20;
  private static final int SMALL_ENTRY_BYTES = 1024;
  private static final int SPILL_CACHE_MB = 1;
  private static final int CACHE_MB =
      (int) Math.max(1, Math.min(32, Runtime.getRuntime().maxMemory() >> 25));

  private final Path file;
  private final Stamp stamp;
  private final MVStore store;
  private final MVMap<byte[], byte[]> map;
  private final AtomicInteger users = new AtomicInteger(1);

  /** What the catalog knows of a segment. MVStore itself would take a cut file for an older one. */
  record Stamp(String file, long entries, long bytes) {}

  private Segment(Path folder, Stamp stamp, int cacheMb) {
    this.stamp = stamp;
    file = folder.resolve(stamp.file());
    if (!FILE_NAME.matcher(stamp.file()).matches() || file.toFile().length() != stamp.bytes()) {
      throw damaged(null);
    }
    MVStore opened = null;
    try {
      opened = builder(file, cacheMb).readOnly().open();
      store = opened;
      map = openMap(opened);
    } catch (MVStoreException e) {
      if (opened != null) {
        opened.closeImmediately();
      }
      throw damaged(e);
    }
    if (map.sizeAsLong() != stamp.entries()) {
      store.closeImmediately();
      throw damaged(null);
    }
  }

  static Segment open(Path folder, Stamp stamp) {
    return new Segment(folder, stamp, CACHE_MB);
  }

  /** Writes entries that come in key order to a new file. */
  static Segment write(Path folder, Iterator<Map.Entry<byte[], byte[]>> entries, boolean durable) {
    long unique = System.nanoTime() ^ ThreadLocalRandom.current().nextLong();
    String name = "segment-" + HexFormat.of().toHexDigits(unique) + ".mv";
    Path file = folder.resolve(name);
    try {
      Files.createFile(file);
      long count = fill(builder(file, SPILL_CACHE_MB).open(), entries);
      if (durable) {
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
          channel.force(true);
        }
      }
      return new Segment(
          folder, new Stamp(name, count, Files.size(file)), durable ? CACHE_MB : SPILL_CACHE_MB);
    } catch (IOException | MVStoreException e) {
      throw Folder.failure("write", file, e);
    }
  }

  private static long fill(MVStore store, Iterator<Map.Entry<byte[], byte[]>> entries) {
    try {
      MVMap<byte[], byte[]> map = openMap(store);
      while (entries.hasNext()) {
        Map.Entry<byte[], byte[]> entry = entries.next();
        // Appending is far faster, but fills a page by count alone, whatever the size.
        if (entry.getKey().length + entry.getValue().length <= SMALL_ENTRY_BYTES) {
          map.append(entry.getKey(), entry.getValue());
        } else {
          map.put(entry.getKey(), entry.getValue());
        }
        if (store.getUnsavedMemory() > UNSAVED_BYTES) {
          store.commit();
        }
      }
      long count = map.flushAndGetRoot().root.getTotalCount();
      store.commit();
      store.close();
      return count;
    } finally {
      store.closeImmediately();
    }
  }

  private static MVStore.Builder builder(Path file, int cacheMb) {
    return new MVStore.Builder()
        .fileName(file.toString())
        .autoCommitDisabled()
        .autoCommitBufferSize(0)
        .cacheSize(cacheMb)
        .cacheConcurrency(1);
  }

  private static MVMap<byte[], byte[]> openMap(MVStore store) {
    return store.openMap(
        MAP,
        new MVMap.Builder<byte[], byte[]>()
            .singleWriter()
            .keyType(CheckedBytes.TYPE)
            .valueType(CheckedBytes.TYPE));
  }

  private StoreException damaged(@Nullable MVStoreException cause) {
    if (cause != null
        && cause.getCause() instanceof IOException e
        && !(e instanceof EOFException)) {
      return Folder.failure("read", file, cause);
    }
    return new StoreException(
        file
            + " is missing or damaged; restore the store's folder from a backup, or load the table anew",
        cause);
  }

  Stamp stamp() {
    return stamp;
  }

  byte @Nullable [] get(byte[] key) {
    try {
      return map.get(key);
    } catch (MVStoreException e) {
      throw damaged(e);
    }
  }

  Iterator<Map.Entry<byte[], byte[]>> from(byte @Nullable [] first) {
    return new AbstractIterator<>() {
      private @Nullable Cursor<byte[], byte[]> cursor;

      @Override
      protected Map.@Nullable Entry<byte[], byte[]> computeNext() {
        try {
          if (cursor == null) {
            cursor = map.cursor(first);
          }
          return cursor.hasNext() ? Map.entry(cursor.next(), cursor.getValue()) : endOfData();
        } catch (MVStoreException e) {
          throw damaged(e);
        }
      }
    };
  }

  Seeker seeker() {
    return new Seeker();
  }

  /** Finds keys that come in rising order, by stepping to those that are near. */
  final class Seeker {
    private static final int MOST_STEPS = 8;

    private Iterator<Map.Entry<byte[], byte[]>> rest = Collections.emptyIterator();

    /**
     * The first entry that is not below the last key; null before the first key, and at the end.
     */
    private Map.@Nullable Entry<byte[], byte[]> head;

    private boolean ended;

    byte @Nullable [] get(byte[] key) {
      for (int steps = 0; !ended; steps++) {
        int order = head == null ? -1 : Arrays.compareUnsigned(head.getKey(), key);
        if (order >= 0) {
          return order == 0 ? requireNonNull(head).getValue() : null;
        }
        if (head == null || steps == MOST_STEPS) {
          rest = from(key);
        }
        ended = !rest.hasNext();
        head = ended ? null : rest.next();
      }
      return null;
    }
  }

  Segment retain() {
    users.incrementAndGet();
    return this;
  }

  void release() {
    if (users.decrementAndGet() == 0) {
      store.closeImmediately();
    }
  }

  /** A scan that still holds the segment reads on. */
  void delete() {
    release();
    tryToDelete(file);
  }

  static List<String> filesIn(Path folder) {
    String[] names = folder.toFile().list((parent, name) -> FILE_NAME.matcher(name).matches());
    return names == null ? List.of() : List.of(names);
  }

  static void deleteAllBut(Path folder, Set<String> live) {
    for (String name : filesIn(folder)) {
      if (!live.contains(name)) {
        tryToDelete(folder.resolve(name));
      }
    }
  }

  /** What cannot be deleted now is left to the next writer. */
  private static void tryToDelete(Path file) {
    file.toFile().delete();
  }
}
