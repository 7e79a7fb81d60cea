package io.millrace.ojai.driver.embedded;

import com.google.common.collect.AbstractIterator;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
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

  /** A record is the lengths of its key and value, and then those. */
  private static final int HEAD = 2 * Integer.BYTES;

  /** What a key takes in the hash table and while it is sorted. */
  private static final int INDEX_BYTES = 64;

  private static final int INDEX_BITS = 28;
  private static final VarHandle INT =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);

  private final List<byte[]> blocks = new ArrayList<>();
  private int used;

  /** Where each record lies: its block's number from 1, and its offset. An empty slot holds 0. */
  private long[] places = new long[16];

  private long[] hashes = new long[16];
  private int size;

  int size() {
    return size;
  }

  byte @Nullable [] get(byte[] key, long hash) {
    long place = places[slotOf(key, hash)];
    return place == 0 ? null : valueAt(place);
  }

  /** Returns the heap that the change takes. */
  long put(byte[] key, long hash, byte[] value) {
    int slot = slotOf(key, hash);
    if (places[slot] == 0) {
      size++;
    }
    places[slot] = append(key, value);
    hashes[slot] = hash;
    if (size > places.length / 2) {
      grow();
    }
    return (long) INDEX_BYTES + HEAD + key.length + value.length;
  }

  private int slotOf(byte[] key, long hash) {
    int mask = places.length - 1;
    int slot = (int) hash & mask;
    while (places[slot] != 0 && (hashes[slot] != hash || compare(places[slot], key) != 0)) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  private long append(byte[] key, byte[] value) {
    int length = HEAD + key.length + value.length;
    if (blocks.isEmpty() || length > blocks.get(blocks.size() - 1).length - used) {
      blocks.add(new byte[length > BLOCK_BYTES / 8 ? length : BLOCK_BYTES]);
      used = 0;
    }
    byte[] block = blocks.get(blocks.size() - 1);
    INT.set(block, used, key.length);
    INT.set(block, used + Integer.BYTES, value.length);
    System.arraycopy(key, 0, block, used + HEAD, key.length);
    System.arraycopy(value, 0, block, used + HEAD + key.length, value.length);
    used += length;
    return ((long) blocks.size() << Integer.SIZE) | (used - length);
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
    long[] order = sort(chosen);
    byte[][] held = blocks.toArray(new byte[0][]);
    return new AbstractIterator<>() {
      private int next;

      @Override
      protected Map.@Nullable Entry<byte[], byte[]> computeNext() {
        if (next == order.length) {
          return endOfData();
        }
        long place = chosen[indexIn(order[next++])];
        byte[] block = held[blockNumber(place)];
        int at = (int) place;
        return Map.entry(
            Arrays.copyOfRange(block, at + HEAD, keyEnd(block, at)), valueIn(block, at));
      }
    };
  }

  /**
   * Sorts by four bytes of the keys at a time, packed above each record's index, so that the work
   * is done on primitives. Records that tie are sorted again by their next four.
   */
  private long[] sort(long[] chosen) {
    record Tie(int from, int to, int depth) {}

    long[] order = new long[chosen.length];
    Arrays.setAll(order, index -> index);
    Deque<Tie> ties = new ArrayDeque<>(List.of(new Tie(0, order.length, 0)));
    while (!ties.isEmpty()) {
      Tie tie = ties.pop();
      for (int i = tie.from(); i < tie.to(); i++) {
        int index = indexIn(order[i]);
        order[i] = (piece(chosen[index], tie.depth()) << INDEX_BITS) | index;
      }
      Arrays.sort(order, tie.from(), tie.to());
      for (int from = tie.from(), to = from; from < tie.to(); from = to) {
        while (to < tie.to() && order[to] >> INDEX_BITS == order[from] >> INDEX_BITS) {
          to++;
        }
        if (to - from > 1) {
          ties.push(new Tie(from, to, tie.depth() + Integer.BYTES));
        }
      }
    }
    return order;
  }

  /** Four bytes of a key, then how many of them it has: a key sorts before its own extensions. */
  private long piece(long place, int depth) {
    byte[] block = blocks.get(blockNumber(place));
    int start = (int) place + HEAD + depth;
    int length = Math.min(Integer.BYTES, keyEnd(block, (int) place) - start);
    long piece = 0;
    for (int i = 0; i < Integer.BYTES; i++) {
      piece = (piece << Byte.SIZE) | (i < length ? Byte.toUnsignedInt(block[start + i]) : 0);
    }
    return (piece << 3) | length;
  }

  private static int indexIn(long packed) {
    return (int) (packed & ((1 << INDEX_BITS) - 1));
  }

  private int compare(long place, byte[] key) {
    byte[] block = blocks.get(blockNumber(place));
    int at = (int) place;
    return Arrays.compareUnsigned(block, at + HEAD, keyEnd(block, at), key, 0, key.length);
  }

  private byte[] valueAt(long place) {
    return valueIn(blocks.get(blockNumber(place)), (int) place);
  }

  private static int blockNumber(long place) {
    return (int) (place >>> Integer.SIZE) - 1;
  }

  private static int keyEnd(byte[] block, int at) {
    return at + HEAD + (int) INT.get(block, at);
  }

  private static byte[] valueIn(byte[] block, int at) {
    int start = keyEnd(block, at);
    return Arrays.copyOfRange(block, start, start + (int) INT.get(block, at + Integer.BYTES));
  }
}
