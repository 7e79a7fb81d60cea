package io.millrace.components.formats.lines;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.api.Planner;
import io.millrace.api.data.Schema;
import io.millrace.api.data.ValueException;
import io.millrace.components.formats.fields.Splitter;
import io.millrace.components.formats.fields.TextTable;
import io.millrace.components.formats.rows.Ascii;
import io.millrace.components.formats.rows.Headings;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Takes the groups of a regular expression's first match, or of each, as fields. */
final class RegexSplitter implements Splitter {
  static final String HELP =
      "A Java regular expression, which is looked for anywhere in the text. A column is the group of its name or source if all have one, and else the groups count in order.";

  /** A match may look at this many characters, and this many more for each one of the text. */
  private static final long STEPS = 20_000_000;

  private static final long STEPS_PER_CHARACTER = 100;

  private final Text text = new Text();
  private final Matcher matcher;
  private final int width;
  private final List<String> names;
  private final boolean skipUnmatched;
  private final boolean eachMatch;

  RegexSplitter(String regex, Schema schema, boolean skipUnmatched, boolean eachMatch) {
    this.eachMatch = eachMatch;
    this.skipUnmatched = skipUnmatched;
    matcher = Pattern.compile(regex).matcher("");
    width = schema.size();
    names = groupNames(regex, schema);
  }

  /**
   * Each column's group, or none if they count in order. A group's name cannot hold an underscore.
   */
  private static List<String> groupNames(String regex, Schema schema) {
    List<String> groups =
        Pattern.compile("(?<!\\\\)\\(\\?<([a-zA-Z][a-zA-Z0-9]*)>")
            .matcher(regex)
            .results()
            .map(found -> found.group(1))
            .toList();
    List<Integer> found =
        schema.columns().stream().map(column -> Headings.find(column, groups)).toList();
    return found.contains(-1) ? List.of() : found.stream().map(groups::get).toList();
  }

  static void check(String regex, Schema schema, Planner planner) {
    try {
      int groups =
          planner.isKnown("regex")
              ? Pattern.compile(regex).matcher("").groupCount()
              : schema.size();
      if (groups < schema.size()) {
        planner.problem(
            "the regex has " + groups + " groups for " + schema.size() + " columns", "regex");
      }
    } catch (PatternSyntaxException e) {
      planner.problem(
          "not a regular expression: " + e.getDescription() + " at character " + (e.getIndex() + 1),
          "regex");
    }
  }

  @Override
  public void split(byte[] data, int start, int end, long line, TextTable table) {
    boolean ascii = Ascii.isAll(data, start, end);
    text.reset(new String(data, start, end - start, ascii ? ISO_8859_1 : UTF_8));
    matcher.reset(text);
    if (!find()) {
      if (skipUnmatched) {
        return;
      }
      throw new ValueException("NO_MATCH", "the text does not match the regex");
    }
    do {
      table.addRow(line);
      takeGroups(start, ascii, table);
    } while (eachMatch && find());
  }

  private void takeGroups(int start, boolean ascii, TextTable table) {
    for (int field = 0; field < width; field++) {
      int from = names.isEmpty() ? matcher.start(field + 1) : matcher.start(names.get(field));
      int to = names.isEmpty() ? matcher.end(field + 1) : matcher.end(names.get(field));
      if (from >= 0 && ascii) {
        table.slice(field, start + from, to - from);
      } else if (from >= 0) {
        table.set(field, text.value.substring(from, to));
      }
    }
  }

  private boolean find() {
    try {
      return matcher.find();
    } catch (StackOverflowError e) {
      throw tooCostly();
    }
  }

  private static ValueException tooCostly() {
    return new ValueException(
        "REGEX_TOO_COSTLY",
        "the regex takes too many steps on this text; avoid a repeat inside a repeat");
  }

  /** Counts what a match looks at, since some expressions take years on some texts. */
  private static final class Text implements CharSequence {
    private String value = "";
    private long stepsLeft;

    void reset(String newValue) {
      value = newValue;
      stepsLeft = STEPS + STEPS_PER_CHARACTER * value.length();
    }

    @Override
    public char charAt(int index) {
      if (--stepsLeft < 0) {
        throw tooCostly();
      }
      return value.charAt(index);
    }

    @Override
    public int length() {
      return value.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return value.substring(start, end);
    }

    @Override
    public String toString() {
      return value;
    }
  }
}
