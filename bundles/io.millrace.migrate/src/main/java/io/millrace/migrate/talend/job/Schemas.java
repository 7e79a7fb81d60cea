package io.millrace.migrate.talend.job;

import io.millrace.migrate.Entries;
import io.millrace.migrate.talend.item.Field;
import io.millrace.model.project.Project;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes Talend's schemas, and their date patterns. */
public final class Schemas {
  private static final Pattern LETTERS = Pattern.compile("'[^']*'|([A-Za-z])\\1*");

  private Schemas() {}

  /** Columns whose dates are never text. */
  public static Map<String, Object> plain(List<Field> fields) {
    Map<String, Object> schema = new LinkedHashMap<>();
    fields.forEach(field -> schema.put(field.name(), field.declaration()));
    return schema;
  }

  /**
   * Columns that are read from text.
   *
   * @param sources where each stands in a document
   */
  public static Map<String, Object> parsed(
      Step step, List<Field> fields, Map<String, String> sources) {
    Map<String, Object> schema = new LinkedHashMap<>();
    for (Field field : fields) {
      String source = sources.get(field.name());
      Entries column =
          new Entries()
              .set("type", field.declaration())
              .set("pattern", pattern(step, field, true))
              .set("source", field.name().equals(source) ? null : source);
      schema.put(field.name(), column.toMap().size() == 1 ? field.declaration() : column.toMap());
    }
    return schema;
  }

  public static Object parsed(Step step) {
    return stored(step, parsed(step, step.node().columns(), Map.of()));
  }

  /** A source's schema, or the name of its file if it came from Talend's repository. */
  public static Object stored(Step step, Map<String, Object> schema) {
    if (schema.isEmpty()) {
      step.todo("it has no columns in Talend");
    }
    if (schema.isEmpty()
        || !step.runs()
        || !step.parameters().get("SCHEMA:SCHEMA_TYPE").equals("REPOSITORY")) {
      return schema;
    }
    String[] origin = step.parameters().get("SCHEMA:REPOSITORY_SCHEMA_TYPE").split(" - ", 2);
    String name =
        origin.length > 1 && !origin[1].equals("metadata")
            ? origin[1]
            : step.job().shared().labelOf(origin[0]);
    return step.job().shared().file(Project.SCHEMAS, name.isEmpty() ? step.id() : name, schema);
  }

  /** The patterns by which a node writes its dates. */
  public static Map<String, String> patterns(Step step) {
    Map<String, String> patterns = new LinkedHashMap<>();
    for (Field field : step.node().columns()) {
      Field own = Field.find(step.input().columns(), field.name());
      String pattern = pattern(step, field, false);
      if (pattern != null && own != null && own.isDate()) {
        patterns.put(field.name(), pattern);
      }
    }
    return patterns;
  }

  /**
   * Turns a SimpleDateFormat pattern into a column's. For reading, a lone digit may stand for two.
   */
  public static @Nullable String pattern(Step step, Field field, boolean reading) {
    if (!field.isDate() || Java.withoutComments(field.pattern()).isEmpty()) {
      return null;
    }
    String pattern = Java.constant(field.pattern());
    if (pattern == null) {
      step.todo("Java computes the date pattern of " + field.name() + "; write it into the schema");
      return null;
    }
    String letters = pattern.replaceAll("'[^']*'", "");
    if (letters.matches(".*[zZXuF].*")) {
      step.todo(
          "the date pattern of "
              + field.name()
              + ", "
              + pattern
              + ", has a zone or a day's number; use an instant or a string there");
    } else if (reading && !letters.isEmpty() && !letters.matches(".*[yY].*")) {
      step.todo(
          "the date pattern of "
              + field.name()
              + ", "
              + pattern
              + ", has no year; use a time or a string there");
    } else if (reading && letters.contains("m") && !letters.matches(".*[HhKk].*")) {
      step.todo(
          "the date pattern of "
              + field.name()
              + ", "
              + pattern
              + ", has minutes (mm) but no hour, so Talend read every date as January; MM is the month");
    }
    Matcher runs = LETTERS.matcher(pattern);
    String changed =
        runs.replaceAll(
            run ->
                Matcher.quoteReplacement(reading ? lenient(run, pattern, letters) : run.group()));
    return changed.isEmpty() ? null : changed;
  }

  private static String lenient(MatchResult run, String pattern, String letters) {
    String text =
        letters.contains("a") || run.group(1) == null
            ? run.group()
            : run.group().replace('h', 'H').replace('Y', 'y');
    boolean apart =
        (run.start() == 0 || !Character.isLetter(pattern.charAt(run.start() - 1)))
            && (run.end() == pattern.length() || !Character.isLetter(pattern.charAt(run.end())));
    return apart && text.matches("dd|MM|HH|hh") ? text.substring(1) : text;
  }
}
