package io.millrace.model.yaml;

import io.millrace.model.Position;
import org.jspecify.annotations.Nullable;

/** A lone value. */
public record Scalar(Span span, String text, Style style) implements Node {
  /** How a scalar is written. */
  public enum Style {
    PLAIN,
    SINGLE_QUOTED,
    DOUBLE_QUOTED,
    /** On the lines below a {@code |} or {@code >}. */
    BLOCK
  }

  @Override
  public boolean isNull() {
    return style == Style.PLAIN && (text.isEmpty() || text.equals("null") || text.equals("~"));
  }

  @Override
  public String kind() {
    return "a single value";
  }

  @Override
  public @Nullable String toData() {
    return isNull() ? null : text;
  }

  /** The place in the file of an offset in {@link #text}. */
  public Position positionOf(int offset) {
    return span.source().positionOf(sourceOffset(offset));
  }

  /**
   * The offset in the file of an offset in {@link #text}. Folding and indentation change only white
   * space, so the other characters of both are counted off against each other.
   */
  public int sourceOffset(int offset) {
    if (span.alias() || text.isEmpty()) {
      return span.start();
    }
    int before = 0;
    for (int at = 0; at < Math.min(offset, text.length()); at++) {
      before += SourceText.isBlank(text.charAt(at)) ? 0 : 1;
    }
    String source = span.source().text();
    int at =
        switch (style) {
          case PLAIN -> span.start();
          case SINGLE_QUOTED, DOUBLE_QUOTED -> span.start() + 1;
          case BLOCK -> span.source().lineEnd(span.start());
        };
    while (at < span.end()) {
      int width = widthAt(source, at);
      int character = width == 1 ? source.charAt(at) : escaped(source, at, width);
      if (!SourceText.isBlank(character)) {
        before -= Character.charCount(character);
        if (before < 0) {
          return at;
        }
      }
      at += width;
    }
    return span.end();
  }

  /** How many characters of the file make up the character, or the escape, at an offset. */
  private int widthAt(String source, int at) {
    if (at + 1 >= span.end()) {
      return 1;
    }
    if (style == Style.SINGLE_QUOTED) {
      return source.charAt(at) == '\'' ? 2 : 1;
    }
    if (style != Style.DOUBLE_QUOTED || source.charAt(at) != '\\') {
      return 1;
    }
    return switch (source.charAt(at + 1)) {
      case 'x' -> 4;
      case 'u' -> 6;
      case 'U' -> 10;
      default -> 2;
    };
  }

  /** The character that an escape stands for, as far as being blank and its length go. */
  private static int escaped(String source, int at, int width) {
    if (width > 2) {
      return Integer.parseInt(source, at + 2, at + width, 16);
    }
    char letter = source.charAt(at + 1);
    return letter == 't' || letter == 'n' || letter == 'r' ? ' ' : letter;
  }
}
