package io.millrace.components.hdfs.sqoop;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.api.data.ValueException;
import io.millrace.support.delimited.Dialect;
import io.millrace.support.delimited.value.TextBuffer;
import java.util.List;
import java.util.stream.Stream;

/**
 * Encloses and escapes fields by Sqoop's rules. Unlike Sqoop, it counts a carriage return as a line
 * break, which it is to Hadoop's readers.
 */
final class Fields {
  /** The {@code errorCode} of a value that could not be read back. */
  static final String AMBIGUOUS = "AMBIGUOUS_TEXT";

  private final String quote;
  private final String escape;
  private final boolean always;
  private final boolean doublesQuotes;
  private final List<String> delimiters;

  /** For each byte value, whether it can start something special. */
  private final boolean[] suspect = new boolean[256];

  Fields(Delimiters settings, boolean always) {
    Dialect dialect = settings.dialect();
    doublesQuotes = dialect.quote().equals(settings.escapedBy());
    quote = dialect.quote();
    escape = dialect.escape();
    this.always = always && !quote.isEmpty();
    delimiters =
        dialect.hasUsualLineEnds()
            ? List.of(dialect.separator(), "\n", "\r")
            : List.of(dialect.separator(), dialect.lineSeparator());
    Stream.concat(delimiters.stream(), Stream.of(quote, escape))
        .filter(special -> !special.isEmpty())
        .forEach(special -> suspect[special.getBytes(UTF_8)[0] & 0xFF] = true);
  }

  /**
   * Makes a field of the text from {@code start} to the buffer's end.
   *
   * @throws ValueException if the dialect has no way to spell it
   */
  void protect(TextBuffer out, int start) {
    byte[] data = out.array();
    int end = out.size();
    boolean special = false;
    for (int at = start; at < end; at++) {
      special |= suspect[data[at] & 0xFF];
    }
    if (special) {
      String field = spell(new String(data, start, end - start, UTF_8));
      out.setSize(start);
      out.append(field);
    } else if (always) {
      data = out.reserve(2);
      System.arraycopy(data, start, data, start + 1, end - start);
      data[start] = (byte) quote.charAt(0);
      data[end + 1] = data[start];
      out.setSize(end + 2);
    }
  }

  private String spell(String value) {
    boolean delimited = false;
    for (String delimiter : delimiters) {
      delimited |= value.contains(delimiter);
    }
    String text = escape.isEmpty() ? value : value.replace(escape, escape + escape);
    if (quote.isEmpty()) {
      if (delimited && escape.isEmpty()) {
        throw ambiguous(
            value,
            "a delimiter or line break; add --optionally-enclosed-by '\"' --escaped-by '\\\\' (in a job: enclosedBy and escapedBy)");
      }
      for (String delimiter : delimiters) {
        text = text.replace(delimiter, escape + delimiter);
      }
      return text;
    }
    boolean enclose = always || delimited || (doublesQuotes && value.contains(quote));
    if (doublesQuotes) {
      text = text.replace(quote, quote + quote);
    } else if (!escape.isEmpty()) {
      text = text.replace(quote, escape + quote);
    } else if (enclose ? value.contains(quote) : value.startsWith(quote)) {
      throw ambiguous(value, "the encloser; add --escaped-by '\\\\' (in a job: escapedBy)");
    }
    return enclose ? quote + text + quote : text;
  }

  private static ValueException ambiguous(String value, String holds) {
    return new ValueException(AMBIGUOUS, ValueException.quote(value) + " holds " + holds);
  }
}
