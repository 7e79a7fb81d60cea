package io.millrace.support.delimited.read;

import io.millrace.support.delimited.value.Words;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/**
 * The positions of the bytes that may be special, in order. They are found a window at a time, with
 * next to no branches, so that a scanner need not look at any other byte.
 */
final class Marks {
  private static final int WINDOW = 4096;
  private static final int BLOCK = Long.SIZE;

  /** Multiplying by this gathers the high bits of a word's bytes in its top byte. */
  private static final long GATHER = 0x0002040810204081L;

  private final byte[] data;
  private final int end;
  private final long separators;
  private final long quotes;

  /** For a syntax that is not simple, 1 for each byte value that is special. */
  private final byte @Nullable [] special;

  /** The window's bytes as words, and then for each word one bit for each of its bytes. */
  private final long[] words;

  private final int[] positions;
  private int scanned;
  private int count;
  private int index;

  Marks(Syntax syntax, byte[] data, int start, int end) {
    this.data = data;
    this.end = end;
    scanned = start;
    positions = new int[Math.min(WINDOW, end - start) + BLOCK];
    words = new long[syntax.simple ? positions.length / Long.BYTES : 0];
    separators = Words.repeat(syntax.separator[0]);
    quotes = syntax.quote == Syntax.NONE ? separators : Words.repeat(syntax.quote);
    special = syntax.simple ? null : specialBytes(syntax);
  }

  private static byte[] specialBytes(Syntax syntax) {
    byte[] special = new byte[256];
    for (int value = 0; value < special.length; value++) {
      special[value] = (byte) (syntax.isSpecial((byte) value) ? 1 : 0);
    }
    return special;
  }

  /** Takes the next position, which is the end once there are no more. */
  int next() {
    if (index == count) {
      refill();
    }
    return positions[index++];
  }

  /** The window's positions, of which those from {@link #index} to {@link #count} are not taken. */
  int[] positions() {
    return positions;
  }

  int index() {
    return index;
  }

  /** Leaves out the end, which is no byte. */
  int count() {
    return positions[0] == end ? 0 : count;
  }

  void takeUpTo(int newIndex) {
    index = newIndex;
  }

  /** Drops the positions before this one. */
  void skipTo(int position) {
    int at;
    do {
      at = next();
    } while (at < position);
    index--;
  }

  /** Starts again, no earlier than at first. */
  void restart(int position) {
    scanned = position;
    index = count;
  }

  private void refill() {
    count = 0;
    index = 0;
    while (count == 0 && scanned < end) {
      int limit = Math.min(end, scanned + WINDOW);
      count = special == null ? findByWords(scanned, limit) : findByBytes(special, scanned, limit);
      scanned = limit;
    }
    // Where nothing was found, the end is the one position.
    positions[count] = end;
    count = Math.max(1, count);
  }

  /** The JIT turns a loop of this shape, over longs and in place, into vector instructions. */
  private static void toBits(long[] words, int count, long separators, long quotes) {
    for (int word = 0; word < count; word++) {
      words[word] = (Words.matchesOrBreaks(words[word], separators, quotes) * GATHER) >>> 56;
    }
  }

  /**
   * The array has a block to spare after the end. Do not split this method: being over 325 bytes
   * long keeps the JIT from compiling a copy of it into every caller of {@link #next}, which takes
   * half a second.
   */
  private int findByWords(int from, int limit) {
    int bytes = (limit - from + BLOCK - 1) & -BLOCK;
    ByteBuffer.wrap(data, from, bytes)
        .order(ByteOrder.LITTLE_ENDIAN)
        .asLongBuffer()
        .get(words, 0, bytes / Long.BYTES);
    toBits(words, bytes / Long.BYTES, separators, quotes);
    int[] listed = positions;
    int found = 0;
    for (int at = from, word = 0; at < limit; at += BLOCK, word += Long.BYTES) {
      long bits =
          words[word] | words[word + 1] << 8 | words[word + 2] << 16 | words[word + 3] << 24;
      bits |=
          words[word + 4] << 32
              | words[word + 5] << 40
              | words[word + 6] << 48
              | words[word + 7] << 56;
      bits &= -1L >>> Math.max(0, at + BLOCK - limit);
      int next = found;
      found += Long.bitCount(bits);
      // Listing four bits a round, wanted or not, is cheaper than a mispredicted loop.
      while (bits != 0) {
        listed[next] = at + Long.numberOfTrailingZeros(bits);
        bits &= bits - 1;
        listed[next + 1] = at + Long.numberOfTrailingZeros(bits);
        bits &= bits - 1;
        listed[next + 2] = at + Long.numberOfTrailingZeros(bits);
        bits &= bits - 1;
        listed[next + 3] = at + Long.numberOfTrailingZeros(bits);
        bits &= bits - 1;
        next += 4;
      }
    }
    return found;
  }

  private int findByBytes(byte[] isSpecial, int from, int limit) {
    int found = 0;
    for (int at = from; at < limit; at++) {
      positions[found] = at;
      found += isSpecial[data[at] & 0xFF];
    }
    return found;
  }
}
