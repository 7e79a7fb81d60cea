package io.millrace.model.yaml;

import io.millrace.model.Position;
import java.nio.file.Path;
import java.util.Arrays;

/** A file's text, which turns offsets into lines and columns. */
public final class SourceText {
  private static final String BYTE_ORDER_MARK = "\uFEFF";

  private final Path file;
  private final String text;
  private final int[] lineStarts;

  SourceText(Path file, String text) {
    this.file = file;
    this.text = text;
    int[] starts = new int[64];
    starts[0] = text.startsWith(BYTE_ORDER_MARK) ? 1 : 0;
    int lines = 1;
    for (int at = 0; at < text.length(); at++) {
      char next = text.charAt(at);
      if (next == '\n' || (next == '\r' && !text.startsWith("\n", at + 1))) {
        if (lines == starts.length) {
          starts = Arrays.copyOf(starts, lines * 2);
        }
        starts[lines++] = at + 1;
      }
    }
    lineStarts = Arrays.copyOf(starts, lines);
  }

  public Path file() {
    return file;
  }

  public String text() {
    return text;
  }

  public Position positionOf(int offset) {
    int line = lineIndex(offset);
    int start = Math.min(lineStarts[line], offset);
    return new Position(file, line + 1, text.codePointCount(start, offset) + 1);
  }

  /** The offset at which the line that holds an offset starts. */
  public int lineStart(int offset) {
    return lineStarts[lineIndex(offset)];
  }

  /** The offset of the line break, or the end of the text, that follows an offset. */
  public int lineEnd(int offset) {
    int at = offset;
    while (at < text.length() && text.charAt(at) != '\n' && text.charAt(at) != '\r') {
      at++;
    }
    return at;
  }

  /** The offset at which the following line starts, or the end of the text. */
  public int nextLine(int offset) {
    int next = lineIndex(offset) + 1;
    return next < lineStarts.length ? lineStarts[next] : text.length();
  }

  /** The first offset from the given one that is neither white space nor part of a comment. */
  public int nextToken(int offset) {
    int at = offset;
    while (at < text.length() && (isBlank(text.charAt(at)) || text.charAt(at) == '#')) {
      at = text.charAt(at) == '#' ? lineEnd(at) : at + 1;
    }
    return at;
  }

  /** Whether YAML counts the character as white space. */
  public static boolean isBlank(int character) {
    return character == ' ' || character == '\t' || character == '\n' || character == '\r';
  }

  private int lineIndex(int offset) {
    int found = Arrays.binarySearch(lineStarts, offset);
    return found >= 0 ? found : Math.max(0, -found - 2);
  }
}
