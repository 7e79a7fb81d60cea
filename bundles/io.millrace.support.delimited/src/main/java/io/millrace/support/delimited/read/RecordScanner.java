package io.millrace.support.delimited.read;

import io.millrace.support.delimited.value.FieldTable;
import java.util.Arrays;

/**
 * Cuts UTF-8 text into records and fields. A field is a slice of the text; one that holds escapes
 * is written out plain after the text, which itself never changes.
 */
final class RecordScanner {
  /** The bytes that an array must have after the text. */
  static final int PADDING = 64;

  private static final int[] NO_CELLS = {};

  /** What is wrong with a record's quotes, the least grave first. */
  enum Flaw {
    NONE,
    TEXT_AFTER_QUOTE,
    /** Text follows a closing quote on a later line, so that it most likely opens another field. */
    CLOSED_BY_ACCIDENT,
    NEVER_CLOSED
  }

  private final Syntax syntax;
  private final int end;
  private final Marks marks;
  private final int firstSpare;

  /** The bytes that end a field with nothing more to check, where the syntax has such. */
  private final int plainSeparator;

  private final int plainLineEnd;

  private byte[] data;
  private int spare;
  private int position;
  private int lines;
  private Flaw flaw = Flaw.NONE;
  private int flawAt;
  private boolean ranOut;

  private int fieldStart;
  private int fieldLength;
  private boolean fieldIsLast;

  /** A scanner that leaves the array alone, and copies it if it needs room. */
  RecordScanner(Syntax syntax, byte[] data, int start, int end) {
    this(syntax, data, start, end, data.length);
  }

  /** A scanner that may write to the array from {@code spare} on. */
  RecordScanner(Syntax syntax, byte[] data, int start, int end, int spare) {
    this.syntax = syntax;
    this.data = data;
    this.end = end;
    this.spare = spare;
    firstSpare = spare;
    position = start;
    marks = new Marks(syntax, data, start, end);
    boolean asItStands = !syntax.trim && syntax.nullText.length == 0 && syntax.bareEmptyIsNull;
    plainSeparator = asItStands && syntax.separator.length == 1 ? syntax.separator[0] : Syntax.NONE;
    plainLineEnd = asItStands && syntax.usualLineEnds ? '\n' : Syntax.NONE;
  }

  boolean hasNext() {
    return position < end;
  }

  /** Where the next record starts. */
  int position() {
    return position;
  }

  /** The line ends passed so far. */
  int lines() {
    return lines;
  }

  /** The array that holds all fields so far. */
  byte[] data() {
    return data;
  }

  Flaw flaw() {
    return flaw;
  }

  /** Where the field with the last record's flaw starts. */
  int flawAt() {
    return flawAt;
  }

  /** Whether the last record ended only because the text did. */
  boolean ranOut() {
    return ranOut;
  }

  /** Moves to another record. Earlier fields are then no longer valid. */
  void seek(int newPosition) {
    position = newPosition;
    spare = firstSpare;
    ranOut = false;
    marks.restart(newPosition);
  }

  /**
   * Reads records for as long as they are plain, of the given width, and within the marks at hand.
   * It is a short cut for calling {@link #scan} that many times.
   *
   * @param starts takes each record's position, and bounds the rows
   * @return the row after the last one read
   */
  int scanPlain(int[] cells, int width, int[] starts, int firstRow) {
    byte[] text = data;
    int[] positions = marks.positions();
    int lastFirstMark = marks.count() - width;
    int mark = marks.index();
    int start = position;
    int row = firstRow;
    while (row < starts.length && mark <= lastFirstMark) {
      int last = plainFields(text, positions, mark, width, start, cells, 2 * width * row);
      if (last < 0) {
        break;
      }
      if (text[last] != plainLineEnd) {
        // The LF is then the next mark, unless it lies past the end.
        if (text[last] != '\r' || text[last + 1] != plainLineEnd || mark == lastFirstMark) {
          break;
        }
        last++;
        mark++;
      }
      starts[row++] = start;
      start = last + 1;
      mark += width;
    }
    marks.takeUpTo(mark);
    position = start;
    lines += row - firstRow;
    return row;
  }

  /** Returns where the last field ends, or -1 if another does not end in a separator. */
  private int plainFields(
      byte[] text,
      int[] positions,
      int firstMark,
      int width,
      int from,
      int[] cells,
      int firstCell) {
    int lastMark = firstMark + width - 1;
    int start = from;
    int mark = firstMark;
    int cell = firstCell;
    while (true) {
      int at = positions[mark];
      cells[cell] = start;
      cells[cell + 1] = lengthOrNull(at - start);
      if (mark == lastMark) {
        return at;
      }
      if (text[at] != plainSeparator) {
        return -1;
      }
      start = at + 1;
      mark++;
      cell += 2;
    }
  }

  private static int lengthOrNull(int length) {
    return length | (length - 1) >> 31;
  }

  /** Passes over a record, and returns how many fields it has. */
  int skip() {
    return scan(NO_CELLS, 0, 0);
  }

  /**
   * Reads a record into the cells of a {@link FieldTable}, as far as they have room.
   *
   * @return how many fields the record has
   */
  int scan(int[] cells, int firstCell, int cellLimit) {
    int cell = firstCell;
    int next = position;
    boolean last;
    flaw = Flaw.NONE;
    do {
      int start = next;
      int at = marks.next();
      int length = at - start;
      byte found = data[at];
      last = found == plainLineEnd;
      if ((last || found == plainSeparator) && at < end) {
        length = lengthOrNull(length);
        next = at + 1;
        lines += last ? 1 : 0;
      } else {
        next = field(start, at, cell < cellLimit);
        start = fieldStart;
        length = fieldLength;
        last = fieldIsLast;
      }
      if (cell < cellLimit) {
        cells[cell] = start;
        cells[cell + 1] = length;
      }
      cell += 2;
    } while (!last);
    position = next;
    return (cell - firstCell) >> 1;
  }

  /** Reads any field, given its first mark, and returns where the next one starts. */
  private int field(int from, int mark, boolean wanted) {
    int start = syntax.trim ? skipPadding(from) : from;
    if (start < end && data[start] == syntax.quote) {
      return quoted(start, mark, wanted);
    }
    int at = mark;
    int delimiter;
    int escapedUntil = start;
    while ((delimiter = delimiterAt(at)) < 0) {
      if (escapesAt(at)) {
        escapedUntil = at + 2;
        marks.skipTo(escapedUntil);
      }
      at = marks.next();
    }
    int stop = at;
    while (syntax.trim && stop > escapedUntil && syntax.isPadding(data[stop - 1])) {
      stop--;
    }
    boolean escaped = escapedUntil > start;
    keep(start, stop, escaped && wanted, false);
    if (isNull(start, stop)) {
      fieldLength = FieldTable.NULL;
    }
    lines += escaped ? syntax.countLines(data, start, stop) : 0;
    return pass(at, delimiter);
  }

  private boolean isNull(int start, int stop) {
    byte[] nullText = syntax.nullText;
    if (start == stop) {
      return syntax.bareEmptyIsNull;
    }
    return stop - start == nullText.length
        && Arrays.equals(data, start, stop, nullText, 0, nullText.length);
  }

  private int quoted(int opening, int mark, boolean wanted) {
    if (mark != opening) {
      marks.skipTo(opening + 1);
    }
    boolean escaped = false;
    boolean mayHoldLines = false;
    int closing = marks.next();
    for (; closing < end; closing = marks.next()) {
      byte found = data[closing];
      if (found == syntax.quote) {
        if (closing + 1 == end || data[closing + 1] != found) {
          break;
        }
        escaped = true;
        marks.next();
      } else if (escapesAt(closing)) {
        escaped = true;
        mayHoldLines = true;
        marks.skipTo(closing + 2);
      } else {
        mayHoldLines |= found != syntax.separator[0] || !syntax.usualLineEnds;
      }
    }
    int linesInside = mayHoldLines ? syntax.countLines(data, opening, closing) : 0;
    lines += linesInside;
    keep(opening + 1, closing, escaped && wanted, true);
    if (fieldLength == 0 && syntax.quotedEmptyIsNull) {
      fieldLength = FieldTable.NULL;
    }
    if (closing == end) {
      noteFlaw(Flaw.NEVER_CLOSED, opening);
      return pass(end, delimiterAt(end));
    }
    return afterQuote(opening, closing, linesInside > 0);
  }

  private int afterQuote(int opening, int closing, boolean multiline) {
    int at;
    int delimiter;
    do {
      at = marks.next();
      delimiter = delimiterAt(at);
    } while (delimiter < 0);
    if (at != closing + 1 && skipPadding(closing + 1) != at) {
      noteFlaw(multiline ? Flaw.CLOSED_BY_ACCIDENT : Flaw.TEXT_AFTER_QUOTE, opening);
    }
    return pass(at, delimiter);
  }

  private void noteFlaw(Flaw found, int at) {
    if (found.compareTo(flaw) > 0) {
      flaw = found;
      flawAt = at;
    }
  }

  /** The length of what ends a field here, or -1 if nothing does. */
  private int delimiterAt(int at) {
    fieldIsLast = true;
    if (at == end) {
      ranOut = true;
      return 0;
    }
    if (syntax.separatorAt(data, at, end)) {
      fieldIsLast = false;
      return syntax.separator.length;
    }
    int length = syntax.lineEndAt(data, at, end);
    return length == 0 ? -1 : length;
  }

  private int pass(int at, int delimiter) {
    if (delimiter > 1) {
      marks.skipTo(at + delimiter);
    }
    lines += fieldIsLast && delimiter > 0 ? 1 : 0;
    return at + delimiter;
  }

  /** Before any but a special character the escape is itself, so that C:\temp stays whole. */
  private boolean escapesAt(int at) {
    return data[at] == syntax.escape && at + 1 < end && syntax.isSpecial(data[at + 1]);
  }

  private int skipPadding(int from) {
    int at = from;
    while (at < end && syntax.isPadding(data[at])) {
      at++;
    }
    return at;
  }

  private void keep(int start, int stop, boolean escaped, boolean quoted) {
    fieldStart = start;
    fieldLength = stop - start;
    if (escaped) {
      unescape(start, stop, quoted ? syntax.quote : Syntax.NONE);
    }
  }

  private void unescape(int start, int stop, int doubled) {
    if (spare + stop - start + Long.BYTES > data.length) {
      // Room for all the remaining text, so that this happens once.
      data = Arrays.copyOf(data, spare + end - start + PADDING);
    }
    int next = spare;
    int at = start;
    while (at < stop) {
      if (data[at] == doubled || escapesAt(at)) {
        at++;
      }
      data[next++] = data[at++];
    }
    fieldStart = spare;
    fieldLength = next - spare;
    spare = next;
  }
}
