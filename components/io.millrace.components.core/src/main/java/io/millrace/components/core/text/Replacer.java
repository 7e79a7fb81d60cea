package io.millrace.components.core.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.api.data.BytesVector;
import io.millrace.support.delimited.value.TextBuffer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** One rule of a {@link Replace}. Threads may share it. */
final class Replacer {
  private static final String LETTER = "[\\p{L}\\p{M}\\p{N}_]";

  /** Bytes without which a value cannot match; none if the rule has no such. */
  private final byte[] needed;

  private final @Nullable Pattern pattern;
  private final String replacement;

  private Replacer(String needed, @Nullable Pattern pattern, String replacement) {
    this.needed = needed.getBytes(UTF_8);
    this.pattern = pattern;
    this.replacement = replacement;
  }

  /**
   * Compiles a rule.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  static Replacer of(Replace.Rule rule) {
    String search = rule.search();
    if (search.isEmpty() && rule.match() != Replace.Match.VALUE) {
      throw new IllegalArgumentException(
          "search is empty; to replace empty values, add match: value");
    }
    if (rule.match() == Replace.Match.TEXT && !rule.ignoreCase()) {
      return new Replacer(search, null, rule.with());
    }
    int flags = rule.ignoreCase() ? Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE : 0;
    if (rule.match() == Replace.Match.REGEX) {
      return new Replacer("", regex(rule, flags), rule.with());
    }
    String quoted = Pattern.quote(search);
    String regex =
        rule.match() == Replace.Match.WORD
            ? "(?<!" + LETTER + ")" + quoted + "(?!" + LETTER + ")"
            : rule.match() == Replace.Match.VALUE ? "\\A" + quoted + "\\z" : quoted;
    return new Replacer(
        rule.ignoreCase() ? "" : search,
        Pattern.compile(regex, flags),
        Matcher.quoteReplacement(rule.with()));
  }

  private static Pattern regex(Replace.Rule rule, int flags) {
    try {
      Pattern pattern = Pattern.compile(rule.search(), flags);
      // Java finds a mistake in a replacement only at a match, and this always has one.
      Pattern.compile("|" + rule.search(), flags).matcher("").replaceFirst(rule.with());
      return pattern;
    } catch (PatternSyntaxException e) {
      throw new IllegalArgumentException("this is no regular expression: " + e.getDescription(), e);
    } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
      throw new IllegalArgumentException(
          "with does not suit this search: " + e.getMessage() + ". Write \\$ for a dollar sign", e);
    }
  }

  BytesVector apply(BytesVector values) {
    byte[] data = values.data();
    byte[] literal = replacement.getBytes(UTF_8);
    Matcher matcher = pattern == null ? null : pattern.matcher("");
    TextBuffer text = new TextBuffer((int) values.valueBytes(0, values.size()));
    int[] starts = new int[values.size()];
    int[] lengths = new int[values.size()];
    for (int row = 0; row < starts.length; row++) {
      if (values.isNull(row)) {
        continue;
      }
      starts[row] = text.size();
      int from = values.starts()[row];
      int to = from + values.lengths()[row];
      int found = needed.length == 0 ? from : Slices.indexOf(data, from, to, needed);
      if (found >= 0 && matcher != null) {
        text.append(matcher.reset(values.getString(row)).replaceAll(replacement));
      } else {
        for (; found >= 0; found = Slices.indexOf(data, from, to, needed)) {
          text.append(data, from, found - from);
          text.append(literal);
          from = found + needed.length;
        }
        text.append(data, from, to - from);
      }
      lengths[row] = text.size() - starts[row];
    }
    return new BytesVector(
        values.type(), starts.length, values.nulls(), text.array(), starts, lengths);
  }
}
