package io.millrace.ojai.driver.embedded;

import com.google.common.hash.Hashing;

/**
 * A Bloom filter that keeps each key's bits in one cache line. Guava's took a quarter of a load's
 * time.
 */
final class KeyFilter {
  private static final int WORDS_PER_LINE = 8;
  private static final int KEYS_PER_LINE = 20;
  private static final long MOST_LINES =
      Math.min(Runtime.getRuntime().maxMemory() / 8, 1L << 30) / (WORDS_PER_LINE * Long.BYTES);

  private final int lines;
  private final long[] words;
  private long added;

  KeyFilter(long keys) {
    lines = (int) Math.min(MOST_LINES, keys / KEYS_PER_LINE + 1);
    words = new long[lines * WORDS_PER_LINE];
  }

  static long hash(byte[] key) {
    return Hashing.farmHashFingerprint64().hashBytes(key).asLong();
  }

  void add(long hash) {
    added++;
    int line = lineOf(hash);
    for (int word = 0; word < WORDS_PER_LINE; word++) {
      words[line + word] |= bit(hash, word);
    }
  }

  boolean mightContain(long hash) {
    int line = lineOf(hash);
    for (int word = 0; word < WORDS_PER_LINE; word++) {
      if ((words[line + word] & bit(hash, word)) == 0) {
        return false;
      }
    }
    return true;
  }

  /** Whether it holds more keys than it was made for, and the heap has room for a larger one. */
  boolean isOutgrown() {
    return added > (long) lines * KEYS_PER_LINE && lines < MOST_LINES;
  }

  private int lineOf(long hash) {
    return (int) (((hash >>> Integer.SIZE) * lines) >>> Integer.SIZE) * WORDS_PER_LINE;
  }

  /** Each word takes another six bits of the stirred hash. */
  private static long bit(long hash, int word) {
    return 1L << ((hash * 0x9E3779B97F4A7C15L) >>> (16 + 6 * word));
  }
}
