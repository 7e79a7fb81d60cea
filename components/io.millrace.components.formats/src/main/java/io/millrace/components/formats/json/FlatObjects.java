package io.millrace.components.formats.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.components.formats.fields.TextTable;
import io.millrace.components.formats.tree.Selection;
import io.millrace.support.delimited.value.TextBuffer;
import io.millrace.support.delimited.value.Words;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A short cut through objects of plain values, which leaves those values where they stand. Any
 * other object, and any mistake, is left to Jackson. The text must end in a brace, or be followed
 * by a line end or zeros.
 */
final class FlatObjects {
  private static final long QUOTES = Words.repeat('"');
  private static final long BACKSLASHES = Words.repeat('\\');
  private static final long FROM_SPACE_TO_HIGH_BIT = Words.repeat(0x80 - ' ');
  private static final int MOST_KEYS = 1000;
  private static final int LONGEST_NUMBER = 100;

  private final Selection selection;
  private final Map<String, Integer> columns;
  private final Map<String, Key> keys = new HashMap<>();
  private final Key objectStart = new Key(new byte[0], -1);
  private final TextBuffer unescaped = new TextBuffer();
  private final boolean spanLines;
  private int attempts;
  private long lineEnds;

  /** A key that has been met, with the one that followed it last. */
  private static final class Key {
    /** With its quotes. */
    final int length;

    /** Its bytes, with zeros after the last. */
    final long[] words;

    final int column;
    @Nullable Key next;
    int lastAttempt;

    Key(byte[] spelling, int column) {
      length = spelling.length;
      words = new long[length / Long.BYTES + 1];
      byte[] padded = Arrays.copyOf(spelling, words.length * Long.BYTES);
      Arrays.setAll(words, index -> Words.get(padded, index * Long.BYTES));
      this.column = column;
    }
  }

  FlatObjects(Selection selection, Map<String, Integer> columns, boolean spanLines) {
    this.selection = selection;
    this.columns = columns;
    this.spanLines = spanLines;
  }

  /** How many have been passed so far, also in objects that were given up. */
  long lineEnds() {
    return lineEnds;
  }

  int afterSpace(byte[] data, int start) {
    for (int at = start; ; at++) {
      byte next = data[at];
      if (next > ' ') {
        return at;
      }
      if (next == '\n' && spanLines) {
        lineEnds++;
      } else if (next != ' '
          && next != '\t'
          && !(next == '\r' && spanLines && data[at + 1] == '\n')) {
        return at;
      }
    }
  }

  /**
   * Reads an object into the table's last row. Like the methods below, it returns the position
   * after what it read, or -1.
   */
  int read(byte[] data, int start, int limit, TextTable table) {
    if (data[start] != '{') {
      return -1;
    }
    attempts++;
    Key key = objectStart;
    for (int at = start; ; ) {
      at = afterSpace(data, at + 1);
      Key next = key.next;
      if (next == null || !holds(data, at, limit, next)) {
        next = learn(data, at, limit);
        key.next = next;
      }
      if (next == null || next.lastAttempt == attempts) {
        return -1;
      }
      key = next;
      key.lastAttempt = attempts;
      at = value(data, afterSpace(data, at + key.length), limit, key.column, table);
      if (at < 0) {
        return -1;
      }
      at = afterSpace(data, at);
      if (data[at] != ',') {
        return data[at] == '}' ? at + 1 : -1;
      }
    }
  }

  private int value(byte[] data, int colon, int limit, int column, TextTable table) {
    if (data[colon] != ':') {
      return -1;
    }
    int at = afterSpace(data, colon + 1);
    return data[at] == '"'
        ? string(data, at + 1, limit, column, table)
        : literal(data, at, limit, column, table);
  }

  private static boolean holds(byte[] data, int at, int limit, Key wanted) {
    if (at + wanted.length >= limit) {
      return false;
    }
    int last = wanted.words.length - 1;
    long rest = (1L << (wanted.length % Long.BYTES * Byte.SIZE)) - 1;
    long differences = (Words.get(data, at + last * Long.BYTES) & rest) ^ wanted.words[last];
    for (int index = 0; index < last; index++) {
      differences |= Words.get(data, at + index * Long.BYTES) ^ wanted.words[index];
    }
    return differences == 0;
  }

  private @Nullable Key learn(byte[] data, int at, int limit) {
    int end = data[at] == '"' ? plainEnd(data, at + 1, limit) : -1;
    if (end < 0 || data[end] != '"' || keys.size() > MOST_KEYS) {
      return null;
    }
    return keys.computeIfAbsent(
        new String(data, at + 1, end - at - 1, UTF_8),
        name -> {
          int column = columns.getOrDefault(name, -1);
          if (column >= 0) {
            selection.sawColumn(column);
          }
          return new Key(Arrays.copyOfRange(data, at, end + 1), column);
        });
  }

  /** The next quote, backslash or control character, or -1. */
  static int plainEnd(byte[] data, int start, int limit) {
    for (int at = start; at < limit; at += Long.BYTES) {
      long special = specials(Words.get(data, at));
      if (special != 0) {
        int end = at + Long.numberOfTrailingZeros(special) / Byte.SIZE;
        return end < limit ? end : -1;
      }
    }
    return -1;
  }

  /** Sets the high bit of the bytes that JSON escapes in a string. */
  private static long specials(long word) {
    long low = word & Words.LOW_BITS;
    long plain =
        ((low ^ QUOTES) + Words.LOW_BITS)
            & ((low ^ BACKSLASHES) + Words.LOW_BITS)
            & (low + FROM_SPACE_TO_HIGH_BIT);
    return ~(plain | word) & Words.HIGH_BITS;
  }

  private int string(byte[] data, int start, int limit, int column, TextTable table) {
    int end = plainEnd(data, start, limit);
    if (end < 0 || data[end] != '"') {
      return escapedString(data, start, limit, column, table);
    }
    if (column >= 0) {
      table.slice(column, start, end - start);
    }
    return end + 1;
  }

  private int escapedString(byte[] data, int start, int limit, int column, TextTable table) {
    unescaped.setSize(0);
    for (int at = start; at >= 0; ) {
      int end = plainEnd(data, at, limit);
      if (end < 0) {
        return -1;
      }
      unescaped.append(data, at, end - at);
      if (data[end] == '"') {
        if (column >= 0) {
          table.copy(column, unescaped.array(), 0, unescaped.size());
        }
        return end + 1;
      }
      at = data[end] == '\\' ? escape(data, end + 1) : -1;
    }
    return -1;
  }

  private int escape(byte[] data, int at) {
    int simple = "\"\\/bfnrt".indexOf(data[at]);
    if (simple >= 0) {
      unescaped.append((byte) "\"\\/\b\f\n\r\t".charAt(simple));
      return at + 1;
    }
    int code = 0;
    for (int digit = 1; digit <= 4; digit++) {
      if (data[at] != 'u' || data[at + digit] < 0 || !HexFormat.isHexDigit(data[at + digit])) {
        return -1;
      }
      code = code << 4 | HexFormat.fromHexDigit(data[at + digit]);
    }
    if (Character.isSurrogate((char) code)) {
      return -1;
    }
    unescaped.append(String.valueOf((char) code));
    return at + 5;
  }

  private static int literal(byte[] data, int start, int limit, int column, TextTable table) {
    int end =
        switch (data[start]) {
          case 'n' -> word(data, start, limit, "null");
          case 't' -> word(data, start, limit, "true");
          case 'f' -> word(data, start, limit, "false");
          default -> number(data, start);
        };
    if (end >= 0 && column >= 0 && data[start] != 'n') {
      table.slice(column, start, end - start);
    }
    return end;
  }

  private static int word(byte[] data, int start, int limit, String word) {
    for (int index = 0; index < word.length(); index++) {
      if (start + index >= limit || data[start + index] != word.charAt(index)) {
        return -1;
      }
    }
    return start + word.length();
  }

  private static int number(byte[] data, int start) {
    int first = data[start] == '-' ? start + 1 : start;
    int end = data[first] == '0' ? first + 1 : digits(data, first);
    if (end >= 0 && data[end] == '.') {
      end = digits(data, end + 1);
    }
    if (end >= 0 && (data[end] == 'e' || data[end] == 'E')) {
      end = digits(data, data[end + 1] == '-' || data[end + 1] == '+' ? end + 2 : end + 1);
    }
    return end - start > LONGEST_NUMBER ? -1 : end;
  }

  private static int digits(byte[] data, int start) {
    int at = start;
    while ((char) (data[at] - '0') <= 9) {
      at++;
    }
    return at == start ? -1 : at;
  }
}
