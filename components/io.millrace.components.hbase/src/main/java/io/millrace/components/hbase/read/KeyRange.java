package io.millrace.components.hbase.read;

import io.millrace.components.hbase.layout.ShellText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Row keys from one up to, but not including, another. An empty end is open. */
record KeyRange(byte[] start, byte[] stop) {
  static KeyRange of(@Nullable String start, @Nullable String stop, @Nullable String prefix) {
    byte[] common = bytes(prefix);
    return new KeyRange(bytes(start), bytes(stop)).within(new KeyRange(common, after(common)));
  }

  private static byte[] bytes(@Nullable String text) {
    return ShellText.parse(Objects.requireNonNullElse(text, ""));
  }

  /** The least key past all that have a prefix. */
  private static byte[] after(byte[] prefix) {
    int length = prefix.length;
    while (length > 0 && prefix[length - 1] == (byte) 0xFF) {
      length--;
    }
    byte[] after = Arrays.copyOf(prefix, length);
    if (length > 0) {
      after[length - 1]++;
    }
    return after;
  }

  private KeyRange within(KeyRange other) {
    return new KeyRange(
        Arrays.compareUnsigned(start, other.start) > 0 ? start : other.start,
        other.stop.length > 0 && endsAfter(other.stop) ? other.stop : stop);
  }

  private boolean endsAfter(byte[] key) {
    return stop.length == 0 || Arrays.compareUnsigned(stop, key) > 0;
  }

  /** The pieces between ascending keys, without the empty ones. */
  List<KeyRange> cutAt(List<byte[]> keys) {
    List<KeyRange> pieces = new ArrayList<>();
    byte[] open = {};
    for (int i = 0; i <= keys.size(); i++) {
      KeyRange piece =
          within(
              new KeyRange(i == 0 ? open : keys.get(i - 1), i == keys.size() ? open : keys.get(i)));
      if (piece.endsAfter(piece.start)) {
        pieces.add(piece);
      }
    }
    return pieces;
  }
}
