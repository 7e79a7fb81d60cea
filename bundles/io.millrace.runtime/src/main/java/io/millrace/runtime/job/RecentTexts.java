package io.millrace.runtime.job;

import io.millrace.api.data.BytesVector;
import io.millrace.api.data.ShortText;
import org.jspecify.annotations.Nullable;

/**
 * Decodes a vector's texts, and gives the same String for a short one that has just occurred.
 * Codes, states and countries repeat, and decoding them would be most of an expression's work.
 */
final class RecentTexts {
  private static final int SLOT_BITS = 7;
  private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;

  /** A smaller batch has too few repeats to pay for the table. */
  private static final int FEWEST_ROWS = 256;

  private final BytesVector texts;
  private final long[] keys;
  private final @Nullable String[] decoded;
  private int missesLeft;

  RecentTexts(BytesVector texts) {
    this.texts = texts;
    missesLeft = texts.size() < FEWEST_ROWS ? 0 : texts.size() / 8;
    decoded = new String[missesLeft == 0 ? 0 : 1 << SLOT_BITS];
    keys = new long[2 * decoded.length];
  }

  /** Returns a value that is not null. */
  String get(int row) {
    byte[] data = texts.data();
    int start = texts.starts()[row];
    int length = texts.lengths()[row];
    if (missesLeft == 0 || length > ShortText.LONGEST) {
      return texts.getString(row);
    }
    long head = ShortText.head(data, start, length);
    long rest = ShortText.rest(data, start, length);
    int slot = (int) (((head + rest) * MULTIPLIER) >>> (Long.SIZE - SLOT_BITS));
    String text = decoded[slot];
    if (text == null || keys[2 * slot] != head || keys[2 * slot + 1] != rest) {
      missesLeft--;
      text = texts.getString(row);
      decoded[slot] = text;
      keys[2 * slot] = head;
      keys[2 * slot + 1] = rest;
    }
    return text;
  }
}
