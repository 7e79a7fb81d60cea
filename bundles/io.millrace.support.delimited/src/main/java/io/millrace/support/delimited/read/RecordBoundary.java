package io.millrace.support.delimited.read;

import io.millrace.support.delimited.value.Words;

/** Finds where the last whole record of some text ends. This is the serial part of reading. */
final class RecordBoundary {
  private RecordBoundary() {}

  /**
   * Returns the position after the last record that is certain to have ended, or {@code start}.
   *
   * @param start where a record starts
   */
  static int last(Syntax syntax, byte[] data, int start, int end) {
    // A final CR may be half of a line end.
    int certain = end > start && data[end - 1] == '\r' && syntax.usualLineEnds ? end - 1 : end;
    if (syntax.simple) {
      return fromBehind(syntax, data, start, afterLastBreak(data, start, certain));
    }
    RecordScanner scanner = new RecordScanner(syntax, data, start, certain);
    int last = start;
    // Next to the end, a line end could still turn out to be the start of a separator.
    int safe = certain - (syntax.usualLineEnds ? 0 : syntax.separator.length);
    while (scanner.hasNext()) {
      scanner.skip();
      last = scanner.ranOut() || scanner.position() > safe ? last : scanner.position();
    }
    return last;
  }

  /**
   * Walks back over the runs of quotes. An even run changes nothing. An odd run where a field can
   * start either opens or closes one. Any other odd run closes a field or is plain text, so what
   * follows it is outside quotes for certain; in real files, the nearest run is such a one.
   */
  private static int fromBehind(Syntax syntax, byte[] data, int start, int end) {
    if (syntax.quote == Syntax.NONE) {
      return end;
    }
    // The last line end on this side of the quotes, and on the other; neither is known as outside.
    int sameSide = start;
    int otherSide = start;
    int at = end;
    while (at > start) {
      int runEnd = afterLastQuote(syntax.quote, data, start, at);
      if (sameSide == start) {
        int lineEnd = afterLastBreak(data, runEnd, at);
        sameSide = lineEnd > runEnd ? lineEnd : start;
      }
      at = runEnd;
      while (at > start && data[at - 1] == syntax.quote) {
        at--;
      }
      if ((runEnd - at) % 2 == 0) {
        continue;
      }
      if (fieldCanStart(syntax, data, start, at)) {
        int swapped = sameSide;
        sameSide = otherSide;
        otherSide = swapped;
      } else if (sameSide > start) {
        return sameSide;
      } else {
        otherSide = start;
      }
    }
    return sameSide;
  }

  private static boolean fieldCanStart(Syntax syntax, byte[] data, int start, int position) {
    int at = position;
    while (syntax.trim && at > start && syntax.isPadding(data[at - 1])) {
      at--;
    }
    return at == start || data[at - 1] == syntax.separator[0] || isBreak(data[at - 1]);
  }

  private static int afterLastQuote(int quote, byte[] data, int start, int end) {
    long quotes = Words.repeat(quote);
    int at = end;
    while (at - Long.BYTES >= start
        && Words.matches(Words.get(data, at - Long.BYTES), quotes) == 0) {
      at -= Long.BYTES;
    }
    while (at > start && data[at - 1] != quote) {
      at--;
    }
    return at;
  }

  private static int afterLastBreak(byte[] data, int start, int end) {
    int at = end;
    while (at > start && !isBreak(data[at - 1])) {
      at--;
    }
    return at;
  }

  private static boolean isBreak(byte value) {
    return value == '\n' || value == '\r';
  }
}
