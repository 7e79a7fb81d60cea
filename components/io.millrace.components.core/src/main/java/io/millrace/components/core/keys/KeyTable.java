package io.millrace.components.core.keys;

import io.millrace.api.data.DataType;
import java.util.Arrays;
import java.util.List;

/**
 * Numbers distinct keys 0, 1, 2 and so on in the order in which they are added. What belongs to a
 * key is the caller's to keep, in arrays by that id. Once nothing more is added, many threads may
 * call {@link #find}.
 */
public final class KeyTable {
  /** What {@link #find} gives for a key that was never added. */
  public static final int ABSENT = -1;

  /** A holder should spill at this size whatever the budget, since arrays end at 2 GB. */
  public static final long MOST_BYTES = 1L << 30;

  private static final int FIRST_CAPACITY = 16;

  /** Up to this size the slots are kept nearly empty, so that most keys are in their first. */
  private static final int SPARSE_SLOTS = 4096;

  private static final int SPARSENESS = 16;

  private final int width;
  private final KeyTails tails = new KeyTails();

  /** Open addressing, at most half full. A slot is 32 bits of hash above id + 1, or 0 if free. */
  private long[] slots = new long[SPARSENESS * FIRST_CAPACITY];

  private long[] words;
  private int size;

  public KeyTable(List<DataType> types) {
    width = Keys.widthOf(types);
    words = new long[FIRST_CAPACITY * width];
  }

  /** Makes room for so many keys at once, which is quicker than growing step by step. */
  public void expect(int keys) {
    if (2L * keys >= slots.length) {
      resize(Math.multiplyExact(4, Integer.highestOneBit(keys)));
    }
    words = Arrays.copyOf(words, Math.max(words.length, Math.multiplyExact(keys, width)));
  }

  /** The most heap that one key takes, apart from text of more than 15 bytes. */
  public static long bytesPerKey(List<DataType> types) {
    return 32 + 16L * Keys.widthOf(types);
  }

  /**
   * Returns each row's id, adding the keys that are new. A row is the first with its key if its id
   * is the table's size before the call plus the number of such rows before it.
   */
  public int[] add(Keys keys) {
    return search(keys, true);
  }

  /** Returns each row's id, or {@link #ABSENT}. */
  public int[] find(Keys keys) {
    return search(keys, false);
  }

  public int size() {
    return size;
  }

  /** The heap that the table holds. Growing briefly takes as much again. */
  public long bytes() {
    return 8L * slots.length + 8L * words.length + tails.bytes();
  }

  /**
   * Guesses each row's id from its hash and then compares the keys, in loops without branches, so
   * that the cache misses overlap. Only new keys and wrong guesses are then sought one by one.
   */
  private int[] search(Keys keys, boolean adding) {
    int[] ids = new int[keys.size()];
    int[] wrong = new int[ids.length];
    tryFirstSlots(keys, ids, wrong);
    tryLaterSlots(keys, ids, wrong);
    for (int word = 0; word < width; word++) {
      compare(ids, word, keys.words()[word], wrong);
    }
    boolean hasTails = keys.hasTails();
    for (int row = 0; row < ids.length; row++) {
      boolean absent = ids[row] == ABSENT;
      if (absent ? adding : wrong[row] != 0 || (hasTails && !tails.matches(ids[row], keys, row))) {
        ids[row] = seek(keys, row, adding);
      }
    }
    return ids;
  }

  private void tryFirstSlots(Keys keys, int[] ids, int[] wrong) {
    int mask = slots.length - 1;
    for (int row = 0; row < ids.length; row++) {
      int hash = (int) keys.hash(row);
      long entry = slots[hash & mask];
      ids[row] = idIn(entry);
      wrong[row] = (hashIn(entry) ^ hash) & ~(ids[row] >> 31);
    }
  }

  /** Goes on where the first slot has another hash. Its neighbours are in the cache by now. */
  private void tryLaterSlots(Keys keys, int[] ids, int[] wrong) {
    for (int row = 0; row < ids.length; row++) {
      if (wrong[row] != 0) {
        int hash = (int) keys.hash(row);
        ids[row] = idIn(slots[slotFrom(hash + 1, hash)]);
        wrong[row] = 0;
      }
    }
  }

  /** Returns the next slot that is free or has this hash. */
  private int slotFrom(int start, int hash) {
    int mask = slots.length - 1;
    int slot = start & mask;
    while (slots[slot] != 0 && hashIn(slots[slot]) != hash) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  private void compare(int[] ids, int word, long[] sought, int[] wrong) {
    for (int row = 0; row < ids.length; row++) {
      int id = ids[row] & ~(ids[row] >> 31); // For ABSENT, any id will do.
      long difference = words[id * width + word] ^ sought[row];
      wrong[row] |= (int) (difference | difference >>> 32);
    }
  }

  private int seek(Keys keys, int row, boolean adding) {
    int slot = slotOf(keys, row);
    return slots[slot] == 0 && adding ? insert(slot, keys, row) : idIn(slots[slot]);
  }

  /** Returns the slot that holds the key, or else the free one where it belongs. */
  private int slotOf(Keys keys, int row) {
    int hash = (int) keys.hash(row);
    int slot = slotFrom(hash, hash);
    while (slots[slot] != 0 && !matches(idIn(slots[slot]), keys, row)) {
      slot = slotFrom(slot + 1, hash);
    }
    return slot;
  }

  private boolean matches(int id, Keys keys, int row) {
    for (int word = 0; word < width; word++) {
      if (words[id * width + word] != keys.words()[word][row]) {
        return false;
      }
    }
    return !keys.hasTails() || tails.matches(id, keys, row);
  }

  private int insert(int slot, Keys keys, int row) {
    int id = size++;
    slots[slot] = keys.hash(row) << 32 | size;
    if (id * width == words.length) {
      words = Arrays.copyOf(words, Math.multiplyExact(2, words.length));
    }
    for (int word = 0; word < width; word++) {
      words[id * width + word] = keys.words()[word][row];
    }
    if (keys.hasTails()) {
      tails.add(id, keys, row);
    }
    if (size * (slots.length < SPARSE_SLOTS ? SPARSENESS : 2) >= slots.length) {
      resize(Math.multiplyExact(2, slots.length));
    }
    return id;
  }

  private void resize(int slotCount) {
    long[] old = slots;
    slots = new long[slotCount];
    int mask = slots.length - 1;
    for (long entry : old) {
      if (entry != 0) {
        int slot = hashIn(entry) & mask;
        while (slots[slot] != 0) {
          slot = (slot + 1) & mask;
        }
        slots[slot] = entry;
      }
    }
  }

  private static int idIn(long entry) {
    return (int) entry - 1;
  }

  private static int hashIn(long entry) {
    return (int) (entry >>> 32);
  }
}
