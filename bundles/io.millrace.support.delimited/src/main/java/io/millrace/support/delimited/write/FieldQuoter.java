package io.millrace.support.delimited.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.api.data.ValueException;
import io.millrace.support.delimited.Dialect;
import io.millrace.support.delimited.value.TextBuffer;
import io.millrace.support.delimited.value.Words;

/** Writes a field's text so that a reader of the dialect gets the same text back. */
final class FieldQuoter {
  /** The {@code errorCode} of a value that the dialect cannot spell. */
  static final String NEEDS_QUOTES = "NEEDS_QUOTES";

  private static final int NONE = Integer.MAX_VALUE;

  private final byte[] separator;
  private final byte[] lineSeparator;
  private final byte[] nullText;
  private final boolean breaksEndRecords;
  private final int quote;
  private final int escape;
  private final boolean always;

  /** Whether a search of whole words finds every byte that matters. */
  private final boolean plain;

  /** For each byte value, whether it can start something special. */
  private final boolean[] suspect = new boolean[256];

  private final long separators;
  private final long quotes;

  FieldQuoter(Dialect dialect, boolean always) {
    separator = dialect.separator().getBytes(UTF_8);
    lineSeparator = dialect.lineSeparator().getBytes(UTF_8);
    nullText = dialect.nullText().getBytes(UTF_8);
    breaksEndRecords = dialect.hasUsualLineEnds();
    quote = dialect.quote().isEmpty() ? NONE : dialect.quote().charAt(0);
    escape = dialect.escape().isEmpty() ? NONE : dialect.escape().charAt(0);
    this.always = always && quote != NONE;
    plain = !this.always && separator[0] >= 0 && escape == NONE && breaksEndRecords;
    for (int special : new int[] {separator[0], lineSeparator[0], quote, escape, '\n', '\r'}) {
      suspect[special & 0xFF] = true;
    }
    separators = Words.repeat(separator[0]);
    quotes = quote == NONE ? separators : Words.repeat(quote);
  }

  /**
   * Appends a field.
   *
   * @throws ValueException if it needs quotes and the dialect has none
   */
  void write(byte[] data, int start, int length, TextBuffer out) {
    int end = start + length;
    boolean likeNull = length == nullText.length && startsWith(nullText, data, start, end);
    if (quote == NONE) {
      writeUnquoted(data, start, end, likeNull, out);
    } else if (always || likeNull || length == 0 || nextSpecial(data, start, end) < end) {
      writeQuoted(data, start, end, out);
    } else {
      out.append(data, start, length);
    }
  }

  /**
   * Copies a text and up to a word beyond it, and returns whether it can stand as it is. False may
   * also mean that this way cannot tell.
   */
  boolean copyPlain(byte[] data, int start, int length, byte[] out, int at) {
    if (!plain
        || length == 0
        || length == nullText.length
        || start + length + Long.BYTES > data.length) {
      return false;
    }
    long found = 0;
    long latest = 0;
    int done = 0;
    do {
      long word = Words.get(data, start + done);
      Words.set(out, at + done, word);
      found |= latest;
      latest = Words.matchesOrBreaks(word, separators, quotes);
      done += Long.BYTES;
    } while (done < length);
    return (found | latest << (8 * (done - length))) == 0;
  }

  private void writeQuoted(byte[] data, int start, int end, TextBuffer out) {
    byte[] text = out.reserve(2 * (end - start) + 2);
    int size = out.size();
    text[size++] = (byte) quote;
    for (int at = start; at < end; at++) {
      byte next = data[at];
      if (next == quote || next == escape) {
        text[size++] = (byte) (escape == NONE ? quote : escape);
      }
      text[size++] = next;
    }
    text[size++] = (byte) quote;
    out.setSize(size);
  }

  private void writeUnquoted(byte[] data, int start, int end, boolean likeNull, TextBuffer out) {
    int special = nextSpecial(data, start, end);
    if (special < end ? escape == NONE : likeNull && start < end) {
      throw new ValueException(
          NEEDS_QUOTES,
          ValueException.quote(new String(data, start, end - start, UTF_8))
              + (special < end
                  ? " holds a separator or line break; set quote or escape"
                  : " would be read back as null; set quote or another nullText"));
    }
    int copied = start;
    for (; special < end; special = nextSpecial(data, special + 1, end)) {
      out.append(data, copied, special - copied);
      out.append((byte) escape);
      copied = special;
    }
    out.append(data, copied, end - copied);
  }

  private int nextSpecial(byte[] data, int from, int end) {
    int at = from;
    while (at < end && !(suspect[data[at] & 0xFF] && isSpecial(data, at, end))) {
      at++;
    }
    return at;
  }

  private boolean isSpecial(byte[] data, int at, int end) {
    byte next = data[at];
    if (next == '\n' || next == '\r') {
      return breaksEndRecords || quote != NONE || startsWith(lineSeparator, data, at, end);
    }
    return next == quote
        || next == escape
        || startsWith(separator, data, at, end)
        || (!breaksEndRecords && startsWith(lineSeparator, data, at, end));
  }

  /** Also true of a part at the field's end: {@code a|} before {@code ||} would be cut short. */
  private static boolean startsWith(byte[] wanted, byte[] data, int at, int end) {
    int same = 0;
    while (same < wanted.length && at + same < end) {
      if (data[at + same] != wanted[same]) {
        return false;
      }
      same++;
    }
    return true;
  }
}
