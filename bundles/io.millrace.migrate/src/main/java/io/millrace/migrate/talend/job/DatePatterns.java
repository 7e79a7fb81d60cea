package io.millrace.migrate.talend.job;

import io.millrace.migrate.talend.item.Field;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Talend's date patterns are SimpleDateFormat's. A column takes those that mean the same here, and
 * Java does the work of the others.
 */
public final class DatePatterns {
  private static final Pattern LETTERS = Pattern.compile("'[^']*'|([A-Za-z])\\1*");
  private static final Pattern WRITTEN_ALIKE =
      Pattern.compile("yyyy|yy|M{1,4}|dd?|HH?|hh?|mm?|ss?|SSS|a|E{3,4}");

  private DatePatterns() {}

  private static boolean has(Field field) {
    return field.isDate() && !Java.withoutComments(field.pattern()).matches("|\"\"");
  }

  /** Whether the column is a date with a pattern that only Java can follow. */
  public static boolean needsJava(Field field, boolean reading) {
    return has(field) && ofColumn(field, reading) == null;
  }

  /** The column's pattern, or null. For reading, a lone digit may stand for two. */
  public static @Nullable String ofColumn(Field field, boolean reading) {
    String pattern = has(field) ? Java.constant(field.pattern()) : null;
    if (pattern == null
        || LETTERS.matcher(pattern).replaceAll("").matches("(?s).*['\\[\\]{}#].*")) {
      return null;
    }
    List<String> parts =
        LETTERS
            .matcher(pattern)
            .results()
            .filter(run -> run.group(1) != null)
            .map(MatchResult::group)
            .toList();
    if (!parts.stream().allMatch(WRITTEN_ALIKE.asMatchPredicate())
        || (reading && !readAlike(parts))) {
      return null;
    }
    return LETTERS
        .matcher(pattern)
        .replaceAll(run -> Matcher.quoteReplacement(reading ? lenient(run, pattern) : run.group()));
  }

  /** SimpleDateFormat fills in what is missing, and puts a short year into its own century. */
  private static boolean readAlike(List<String> parts) {
    String all = String.join("", parts);
    return parts.contains("yyyy")
        && all.contains("M")
        && all.contains("d")
        && all.contains("h") == all.contains("a")
        && (!all.contains("m") || all.matches(".*[Hh].*"));
  }

  private static String lenient(MatchResult run, String pattern) {
    boolean apart =
        (run.start() == 0 || !Character.isLetter(pattern.charAt(run.start() - 1)))
            && (run.end() == pattern.length() || !Character.isLetter(pattern.charAt(run.end())));
    return apart && run.group().matches("dd|MM|HH|hh") ? run.group().substring(1) : run.group();
  }

  /** Java that reads a column of text by a date's pattern. */
  public static String parse(Step step, Field date, String column) {
    return "isBlank(%s) ? null : TalendDate.parseDate(%s, %1$s.trim())"
        .formatted(Java.row(column), step.values().java(date.pattern()));
  }

  /** Java that writes a date by its pattern. */
  public static String format(Step step, Field date) {
    return "%s == null ? null : TalendDate.formatDate(%s, %1$s)"
        .formatted(
            Java.row(date.name()),
            has(date) ? step.values().java(date.pattern()) : "\"yyyy-MM-dd\"");
  }
}
