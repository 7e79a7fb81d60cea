package io.millrace.migrate.talend.family;

import io.millrace.migrate.Entries;
import io.millrace.migrate.talend.item.Field;
import io.millrace.migrate.talend.item.Parameters;
import io.millrace.migrate.talend.job.DatePatterns;
import io.millrace.migrate.talend.job.Flow;
import io.millrace.migrate.talend.job.Java;
import io.millrace.migrate.talend.job.Schemas;
import io.millrace.migrate.talend.job.Shapes;
import io.millrace.migrate.talend.job.Step;
import io.millrace.migrate.talend.job.Values;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** The settings that Talend's readers and writers of text share. */
final class Text {
  private Text() {}

  /** Talend's wizard guesses ASCII, which UTF-8 reads alike, and without damage to other bytes. */
  static @Nullable String encoding(Step step, boolean reading) {
    String encoding = step.values().textUnless("UTF-8", "ENCODING");
    return reading && "US-ASCII".equalsIgnoreCase(encoding) ? null : encoding;
  }

  static Entries reader(Step step, String type) {
    Values values = step.values();
    String lines = values.separator(step.is("CSV_OPTION") ? "CSVROWSEPARATOR" : "ROWSEPARATOR");
    if ("0".equals(values.text("LIMIT"))) {
      step.todo("its limit is 0, so Talend read nothing");
    }
    return step.source(type)
        .set("path", values.path("FILENAME", "FILE_NAME"))
        .set("encoding", encoding(step, true))
        .set("lineSeparator", lines == null || lines.matches("|(\\\\r)?\\\\n|\\\\r") ? null : lines)
        .set("skipLines", values.count("HEADER"))
        .set("footerLines", values.count("FOOTER"))
        .set("limit", values.count("LIMIT"))
        .when(step.is("DIE_ON_ERROR"), "dieOnError");
  }

  static void split(Step step, Entries keys) {
    keys.set("rowsPerFile", step.is("SPLIT") ? step.values().needed("SPLIT_EVERY") : null);
  }

  static Entries writer(Step step, String type) {
    Shapes.prepareSink(step);
    asWritten(step);
    return step.sink(type)
        .set("path", step.values().path("FILENAME"))
        .when(step.is("DELETE_EMPTYFILE"), "skipIfEmpty")
        .set("patterns", Schemas.patterns(step));
  }

  /**
   * Gives a writer the values that it would not write as Talend did: a BigDecimal has as many
   * places as its column's precision says, and some date patterns are Java's alone.
   */
  static void asWritten(Step step) {
    Map<String, String> java = new LinkedHashMap<>();
    List<Field> columns = new ArrayList<>();
    for (Field field : step.input().columns()) {
      Field stated =
          Objects.requireNonNullElse(Field.find(step.node().columns(), field.name()), field);
      boolean text = field.isDate() && DatePatterns.needsJava(stated, false);
      if (text) {
        java.put(field.name(), DatePatterns.format(step, stated));
      } else if (stated.type().equals("BigDecimal") && stated.precision() >= 0) {
        java.put(field.name(), "round(" + Java.row(field.name()) + ", " + stated.precision() + ")");
      }
      columns.add(text ? field.asText() : stated);
    }
    step.input(Shapes.reshape(step, step.input(), columns, java, null));
  }

  /** States how numbers are read, where Millrace would go by the values. */
  static void numbers(Step step, Entries keys) {
    boolean own = step.is("ADVANCED_SEPARATOR");
    if (step.node().columns().stream()
        .anyMatch(field -> field.isNumber() && (own || !field.isWhole()))) {
      keys.set("decimalSeparator", own ? step.values().text("DECIMAL_SEPARATOR") : ".");
    }
    if (step.node().columns().stream().anyMatch(Field::isNumber)) {
      keys.set(
          "thousandsSeparator",
          own ? step.values().of(step.parameters().get("THOUSANDS_SEPARATOR")) : "");
    }
  }

  /**
   * Does behind a source what it has no setting for.
   *
   * @param trimmed the columns to trim
   * @param emptyIsNull whether the source gives null where Talend gave the empty string
   */
  static void tidy(Step step, Collection<String> trimmed, boolean emptyIsNull, boolean defaults) {
    Map<String, String> java = new LinkedHashMap<>();
    for (Field field : step.node().columns()) {
      String value = Java.row(field.name());
      if (field.isText() && trimmed.contains(field.name())) {
        value = "trim(" + value + ")";
      }
      String fallback = Java.expression(field.defaultValue());
      if (defaults && field.isText() && fallback.matches("(?s)\".+\"|context\\.\\w+")) {
        value = "coalesce(emptyToNull(" + value + "), " + step.values().java(fallback) + ")";
      } else if (defaults && field.isNumber() && fallback.matches("\"?-?\\d+(\\.\\d+)?\"?")) {
        value =
            "coalesce(toDecimal(" + value + "), toDecimal(\"" + fallback.replace("\"", "") + "\"))";
        if (field.isPrimitive()) {
          step.remark(
              "a row without "
                  + field.name()
                  + " is rejected, where Talend gave it the default "
                  + fallback);
        }
      } else if (field.type().equals("String") && emptyIsNull) {
        value = "coalesce(" + value + ", \"\")";
      }
      if (!value.equals(Java.row(field.name()))) {
        java.put(field.name(), value);
      }
    }
    // In a file of one column, an empty line is a row here.
    List<Field> columns = step.node().columns();
    boolean skips =
        columns.size() == 1
            && step.node().type().equals("tFileInputDelimited")
            && step.is("REMOVE_EMPTY_ROW");
    Shapes.give(
        step,
        new Flow(step.id(), columns),
        java,
        skips ? "!isEmpty(toText(" + Java.row(columns.get(0).name()) + "))" : null);
  }

  /** Those of the columns that the node's regular expression, if it has one, has a group for. */
  static List<Field> withGroups(Step step, List<Field> fields) {
    String regex = Java.constant(step.parameters().get("REGEX"));
    try {
      int groups = regex == null ? 0 : Pattern.compile(regex).matcher("").groupCount();
      return groups == 0 ? fields : fields.subList(0, Math.min(groups, fields.size()));
    } catch (PatternSyntaxException e) {
      return fields; // The check says what is wrong with it.
    }
  }

  /** The columns of a table in which each has a path. */
  static Map<String, String> paths(Step step, String table, UnaryOperator<String> change) {
    Map<String, String> paths = new LinkedHashMap<>();
    for (Parameters.Row row : step.parameters().table(table)) {
      String path = Java.constant(row.get("QUERY"));
      if (path == null && !row.get("QUERY").isEmpty()) {
        step.todo(
            "Java computes the path of "
                + row.get("SCHEMA_COLUMN")
                + "; write it as the column's source");
      } else if (path != null && !path.isBlank()) {
        paths.put(row.get("SCHEMA_COLUMN"), change.apply(path.strip()));
      }
    }
    return paths;
  }
}
