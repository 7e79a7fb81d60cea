package io.millrace.components.hbase.layout;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.api.data.ValueException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Joins the parts of a row key so that no two lists of parts give one key. */
interface KeyJoin {
  /** The reject code of a key that other values could give too. */
  String AMBIGUOUS = "AMBIGUOUS_KEY";

  /**
   * Appends a part, after all before it.
   *
   * @throws ValueException if the key could not be taken apart again
   */
  void append(int index, ByteSink part, ByteSink key);

  /** Returns the parts, or null if no parts give this key. */
  @Nullable List<byte[]> split(byte[] key);

  /** Text, with a backslash before each separator and backslash inside a part. */
  record Escaped(byte separator) implements KeyJoin {
    private static final byte ESCAPE = '\\';

    @Override
    public void append(int index, ByteSink part, ByteSink key) {
      if (index > 0) {
        key.add(separator);
      }
      for (int i = 0; i < part.size(); i++) {
        byte next = part.array()[i];
        if (next == separator || next == ESCAPE) {
          key.add(ESCAPE);
        }
        key.add(next);
      }
    }

    @Override
    public @Nullable List<byte[]> split(byte[] key) {
      List<byte[]> parts = new ArrayList<>();
      ByteSink part = new ByteSink();
      for (int i = 0; i < key.length; i++) {
        if (key[i] == separator) {
          parts.add(part.copy());
          part.clear();
        } else if (key[i] != ESCAPE) {
          part.add(key[i]);
        } else if (++i < key.length && (key[i] == separator || key[i] == ESCAPE)) {
          part.add(key[i]);
        } else {
          return null;
        }
      }
      parts.add(part.copy());
      return parts;
    }
  }

  /**
   * Text as it is, which is how Sqoop joins. Such keys stay apart while only one part can hold the
   * separator.
   *
   * @param free the index of that part
   */
  record Plain(byte separator, int count, int free) implements KeyJoin {
    @Override
    public void append(int index, ByteSink part, ByteSink key) {
      for (int i = 0; index != free && i < part.size(); i++) {
        if (part.array()[i] == separator) {
          throw new ValueException(
              AMBIGUOUS,
              ValueException.quote(new String(part.copy(), UTF_8))
                  + " holds the separator "
                  + (char) separator
                  + ", so another row could get the same row key; set escapeKey: true, or another keySeparator");
        }
      }
      if (index > 0) {
        key.add(separator);
      }
      key.add(part.array(), 0, part.size());
    }

    @Override
    public @Nullable List<byte[]> split(byte[] key) {
      int[] separators = IntStream.range(0, key.length).filter(i -> key[i] == separator).toArray();
      int surplus = separators.length - (count - 1);
      if (surplus < 0) {
        return null;
      }
      List<byte[]> parts = new ArrayList<>();
      int start = 0;
      for (int index = 0; index < count; index++) {
        int end =
            index == count - 1 ? key.length : separators[index + (index < free ? 0 : surplus)];
        parts.add(Arrays.copyOfRange(key, start, end));
        start = end + 1;
      }
      return parts;
    }
  }

  /**
   * Parts end to end. One of variable width, unless it is the last, ends in 00 01 and has 00 FF for
   * each 00 of its own, which keeps the parts' order.
   */
  record Binary(int[] widths) implements KeyJoin {
    private static final byte END = 1;
    private static final byte ZERO = -1;

    private boolean isMarked(int index) {
      return widths[index] == Codec.VARIABLE && index < widths.length - 1;
    }

    @Override
    public void append(int index, ByteSink part, ByteSink key) {
      if (!isMarked(index)) {
        key.add(part.array(), 0, part.size());
        return;
      }
      for (int i = 0; i < part.size(); i++) {
        key.add(part.array()[i]);
        if (part.array()[i] == 0) {
          key.add(ZERO);
        }
      }
      key.add(0);
      key.add(END);
    }

    @Override
    public @Nullable List<byte[]> split(byte[] key) {
      List<byte[]> parts = new ArrayList<>();
      int at = 0;
      for (int index = 0; index < widths.length; index++) {
        ByteSink part = new ByteSink();
        if (isMarked(index)) {
          at = readMarked(key, at, part);
        } else {
          int length = index == widths.length - 1 ? key.length - at : widths[index];
          part.add(key, at, Math.min(length, key.length - at));
          at += length;
        }
        if (at > key.length) {
          return null;
        }
        parts.add(part.copy());
      }
      return parts;
    }

    /** Returns where the next part starts, which is past the key's end if this one is broken. */
    private static int readMarked(byte[] key, int start, ByteSink part) {
      for (int at = start; at < key.length - 1; at++) {
        if (key[at] != 0) {
          part.add(key[at]);
        } else if (key[++at] == ZERO) {
          part.add(0);
        } else {
          return key[at] == END ? at + 1 : Integer.MAX_VALUE;
        }
      }
      return Integer.MAX_VALUE;
    }
  }
}
