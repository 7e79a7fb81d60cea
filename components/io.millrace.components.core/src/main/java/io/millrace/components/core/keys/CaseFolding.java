package io.millrace.components.core.keys;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.api.data.BytesVector;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Vector;
import io.millrace.api.data.VectorBuilder;

/** Keys that are equal for texts that differ only in letter case. */
public final class CaseFolding {
  private CaseFolding() {}

  /** Returns a vector of type bytes. */
  public static Vector of(BytesVector text) {
    VectorBuilder.OfBytes keys =
        (VectorBuilder.OfBytes) VectorBuilder.of(DataType.BYTES, text.size());
    keys.makeRoomForBytes(text.valueBytes(0, text.size()));
    for (int row = 0; row < text.size(); row++) {
      if (text.isNull(row)) {
        keys.addNull();
      } else {
        byte[] folded = foldCase(text, row);
        keys.addStored(folded, 0, folded.length);
      }
    }
    return keys.build();
  }

  /** ASCII needs no decoding. */
  private static byte[] foldCase(BytesVector text, int row) {
    byte[] folded = new byte[text.lengths()[row]];
    int start = text.starts()[row];
    for (int at = 0; at < folded.length; at++) {
      byte next = text.data()[start + at];
      if (next < 0) {
        return foldCase(text.getString(row)).getBytes(UTF_8);
      }
      folded[at] = (byte) Character.toLowerCase(next);
    }
    return folded;
  }

  /** Equal where {@link String#equalsIgnoreCase} is, whatever the machine's locale. */
  private static String foldCase(String text) {
    StringBuilder folded = new StringBuilder(text.length());
    for (int at = 0; at < text.length(); ) {
      int character = text.codePointAt(at);
      at += Character.charCount(character);
      folded.appendCodePoint(Character.toLowerCase(Character.toUpperCase(character)));
    }
    return folded.toString();
  }
}
