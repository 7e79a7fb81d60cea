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

  private static final int FIRST_CAPACITY = 256;

  private final int width;
  private final KeyTails tails = new KeyTails();

  /** Open addressing, at most half full. A slot is 32 bits of hash above id + 1, or 0 if free. */
  private long[] slots = new long[2 * FIRST_CAPACITY];

  private long[] words;
  private int size;

  public KeyTable(List<DataType> types) {
    width = Keys.widthOf(types);
    words = new long[FIRST_CAPACITY * width];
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
    int[] ids = guess(keys);
    for (int row = 0; row < ids.length; row++) {
      if (ids[row] == ABSENT || !matches(ids[row], keys, row)) {
        int slot = slotOf(keys, row);
        ids[row] = slots[slot] == 0 ? insert(slot, keys, row) : idIn(slots[slot]);
      }
    }
    return ids;
  }

  /** Returns each row's id, or {@link #ABSENT}. */
  public int[] find(Keys keys) {
    int[] ids = guess(keys);
    for (int row = 0; row < ids.length; row++) {
      if (ids[row] != ABSENT && !matches(ids[row], keys, row)) {
        ids[row] = idIn(slots[slotOf(keys, row)]);
      }
    }
    return ids;
  }

  public int size() {
    return size;
  }

  /** The heap that the table holds. Growing briefly takes as much again. */
  public long bytes() {
    return 8L * slots.length + 8L * words.length + tails.bytes();
  }

  /** Reads each row's first slot in a loop without branches, so that the cache misses overlap. */
  private int[] guess(Keys keys) {
    int[] ids = new int[keys.size()];
    int mask = slots.length - 1;
    for (int row = 0; row < ids.length; row++) {
      ids[row] = idIn(slots[(int) keys.hash(row) & mask]);
    }
    return ids;
  }

  /** Returns the slot that holds the key, or else the free one where it belongs. */
  private int slotOf(Keys keys, int row) {
    int hash = (int) keys.hash(row);
    int mask = slots.length - 1;
    int slot = hash & mask;
    while (slots[slot] != 0
        && (hashIn(slots[slot]) != hash || !matches(idIn(slots[slot]), keys, row))) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  private boolean matches(int id, Keys keys, int row) {
    long[] sought = keys.words();
    long difference = 0;
    for (int i = 0; i < width; i++) {
      difference |= words[id * width + i] ^ sought[row * width + i];
    }
    return difference == 0 && (!keys.hasTails() || tails.matches(id, keys, row));
  }

  private int insert(int slot, Keys keys, int row) {
    int id = size++;
    slots[slot] = keys.hash(row) << 32 | size;
    System.arraycopy(keys.words(), row * width, words, id * width, width);
    if (keys.hasTails()) {
      tails.add(id, keys, row);
    }
    if (2 * size == slots.length) {
      grow();
    }
    return id;
  }

  private void grow() {
    words = Arrays.copyOf(words, Math.multiplyExact(slots.length, width));
    long[] old = slots;
    slots = new long[Math.multiplyExact(2, old.length)];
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
