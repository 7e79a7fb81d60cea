package io.millrace.ojai.driver.embedded;

import com.google.common.collect.AbstractIterator;
import io.millrace.ojai.driver.spi.Entries;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A table's changes in memory, as a hash table over blocks of bytes. An object for each key would
 * keep the garbage collector busier than the load. Blocks are only added to, so what {@link
 * #inOrder} returns is not touched by later changes.
 */
final class Changes {
  private static final int BLOCK_BYTES = 64 << 10;

  /** What a key takes in the hash table and while it is sorted. */
  private static final int INDEX_BYTES = 80;

  private final List<byte[]> blocks = new ArrayList<>();
  private Entries filling = new Entries(0);

  /** Each entry's {@link KeySort#place}. An empty slot holds 0. */
  private long[] places = new long[16];

  private long[] hashes = new long[16];
  private int size;

  int size() {
    return size;
  }

  byte @Nullable [] get(byte[] key, long hash) {
    long place = places[slotOf(key, hash)];
    return place == 0 ? null : Entries.value(blocks.get(KeySort.blockOf(place)), (int) place);
  }

  /** Returns the heap that the change takes. */
  long put(byte[] key, long hash, byte[] value) {
    int slot = slotOf(key, hash);
    if (places[slot] == 0) {
      size++;
    }
    int length = Entries.HEAD + key.length + value.length;
    if (length > filling.room()) {
      filling = new Entries(length > BLOCK_BYTES / 8 ? length : BLOCK_BYTES);
      blocks.add(filling.array());
    }
    places[slot] = KeySort.place(blocks.size() - 1, filling.add(key, value));
    hashes[slot] = hash;
    if (size > places.length / 2) {
      grow();
    }
    return (long) INDEX_BYTES + length;
  }

  private int slotOf(byte[] key, long hash) {
    int mask = places.length - 1;
    int slot = (int) hash & mask;
    while (places[slot] != 0 && (hashes[slot] != hash || compare(places[slot], key) != 0)) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  private void grow() {
    long[] oldPlaces = places;
    long[] oldHashes = hashes;
    places = new long[2 * oldPlaces.length];
    hashes = new long[places.length];
    int mask = places.length - 1;
    for (int old = 0; old < oldPlaces.length; old++) {
      if (oldPlaces[old] != 0) {
        int slot = (int) oldHashes[old] & mask;
        while (places[slot] != 0) {
          slot = (slot + 1) & mask;
        }
        places[slot] = oldPlaces[old];
        hashes[slot] = oldHashes[old];
      }
    }
  }

  void forEachHash(LongConsumer action) {
    for (int slot = 0; slot < places.length; slot++) {
      if (places[slot] != 0) {
        action.accept(hashes[slot]);
      }
    }
  }

  /** The changes from one key to another, both included; null leaves that end open. */
  Iterator<Map.Entry<byte[], byte[]>> inOrder(byte @Nullable [] first, byte @Nullable [] last) {
    long[] chosen =
        Arrays.stream(places)
            .filter(
                place ->
                    place != 0
                        && (first == null || compare(place, first) >= 0)
                        && (last == null || compare(place, last) <= 0))
            .toArray();
    byte[][] held = blocks.toArray(new byte[0][]);
    KeySort.sort(held, chosen);
    return new AbstractIterator<>() {
      private int next;

      @Override
      protected Map.@Nullable Entry<byte[], byte[]> computeNext() {
        if (next == chosen.length) {
          return endOfData();
        }
        long place = chosen[next++];
        byte[] block = held[KeySort.blockOf(place)];
        return Map.entry(Entries.key(block, (int) place), Entries.value(block, (int) place));
      }
    };
  }

  private int compare(long place, byte[] key) {
    byte[] block = blocks.get(KeySort.blockOf(place));
    int at = (int) place;
    return Arrays.compareUnsigned(
        block, at + Entries.HEAD, Entries.keyEnd(block, at), key, 0, key.length);
  }
}
