package io.millrace.support.delimited.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.support.delimited.Dialect;
import io.millrace.support.delimited.read.ReadOptions.EmptyAs;
import java.util.ArrayList;
import java.util.List;

/** A dialect in the form that scanning needs. */
final class Syntax {
  /** Equals no byte. */
  static final int NONE = Integer.MAX_VALUE;

  private static final List<String> USUAL_SEPARATORS = List.of(",", ";", "\t", "|");

  final Dialect dialect;
  final byte[] separator;
  final byte[] lineSeparator;
  final byte[] nullText;
  final int quote;
  final int escape;
  final boolean usualLineEnds;
  final boolean trim;
  final boolean bareEmptyIsNull;
  final boolean quotedEmptyIsNull;

  /** Whether one ASCII separator, the quote and line breaks are all that is special. */
  final boolean simple;

  Syntax(Dialect dialect, ReadOptions options) {
    this(dialect, options, options.trim());
  }

  Syntax(Dialect dialect, ReadOptions options, boolean trim) {
    this.dialect = dialect;
    separator = dialect.separator().getBytes(UTF_8);
    lineSeparator = dialect.lineSeparator().getBytes(UTF_8);
    nullText = dialect.nullText().getBytes(UTF_8);
    quote = dialect.quote().isEmpty() ? NONE : dialect.quote().charAt(0);
    escape = dialect.escape().isEmpty() ? NONE : dialect.escape().charAt(0);
    usualLineEnds = dialect.hasUsualLineEnds();
    this.trim = trim;
    quotedEmptyIsNull = options.emptyAs() == EmptyAs.NULLS;
    bareEmptyIsNull =
        quotedEmptyIsNull
            || (options.emptyAs() == EmptyAs.AUTO && (quote != NONE || nullText.length == 0));
    simple = separator.length == 1 && escape == NONE && usualLineEnds;
  }

  /** One syntax for each separator that a file may have, the likeliest first. */
  static List<Syntax> candidates(ReadOptions options) {
    Dialect dialect = options.dialect();
    List<Syntax> candidates = new ArrayList<>();
    candidates.add(new Syntax(dialect, options));
    if (options.detectSeparator()) {
      String taken =
          dialect.separator()
              + dialect.quote()
              + dialect.escape()
              + dialect.lineSeparator()
              + dialect.nullText();
      for (String separator : USUAL_SEPARATORS) {
        if (!taken.contains(separator)) {
          candidates.add(new Syntax(dialect.withSeparator(separator), options));
        }
      }
    }
    return candidates;
  }

  boolean isSpecial(byte value) {
    return value == separator[0]
        || value == quote
        || value == escape
        || value == lineSeparator[0]
        || value == '\n'
        || value == '\r';
  }

  /** Whether a byte is padding, and not part of the syntax. */
  boolean isPadding(byte value) {
    return (value == ' ' || value == '\t') && !isSpecial(value);
  }

  boolean separatorAt(byte[] data, int at, int end) {
    return data[at] == separator[0] && (separator.length == 1 || holds(data, at, end, separator));
  }

  /** The length of the line end that starts here, or 0. */
  int lineEndAt(byte[] data, int at, int end) {
    if (!usualLineEnds) {
      return holds(data, at, end, lineSeparator) ? lineSeparator.length : 0;
    }
    if (data[at] == '\r') {
      return at + 1 < end && data[at + 1] == '\n' ? 2 : 1;
    }
    return data[at] == '\n' ? 1 : 0;
  }

  /** Where the next line starts, quotes or not; or -1 if this line does not end. */
  int nextLine(byte[] data, int from, int end) {
    for (int at = from; at < end; at++) {
      int length = lineEndAt(data, at, end);
      if (length > 0) {
        return at + length;
      }
    }
    return -1;
  }

  /** Counts the line ends in a range, of which a CR before an LF beyond it is none. */
  int countLines(byte[] data, int from, int end) {
    int lines = 0;
    for (int at = from; (at = nextLine(data, at, end)) >= 0; ) {
      boolean halved = usualLineEnds && data[at - 1] == '\r' && data[at] == '\n';
      lines += halved ? 0 : 1;
    }
    return lines;
  }

  /** Whether a range holds only white space, or the Ctrl-Z with which DOS ends a file. */
  boolean isBlank(byte[] data, int from, int end) {
    for (int at = from; at < end; at++) {
      if (!isPadding(data[at]) && data[at] != '\n' && data[at] != '\r' && data[at] != 0x1A) {
        return false;
      }
    }
    return true;
  }

  private static boolean holds(byte[] data, int at, int end, byte[] wanted) {
    if (wanted.length > end - at) {
      return false;
    }
    for (int i = 0; i < wanted.length; i++) {
      if (data[at + i] != wanted[i]) {
        return false;
      }
    }
    return true;
  }
}
