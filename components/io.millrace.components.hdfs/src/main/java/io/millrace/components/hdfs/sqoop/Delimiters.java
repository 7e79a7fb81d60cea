package io.millrace.components.hdfs.sqoop;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.millrace.api.Planner;
import io.millrace.api.data.Column;
import io.millrace.api.data.Kind;
import io.millrace.support.delimited.Dialect;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The settings of Sqoop's text, which are named as its flags are. */
interface Delimiters {
  String FIELDS = "What stands between fields, such as \\t or \\001.";
  String LINES = "What ends a record.";
  String ESCAPE =
      "A character, usually a backslash, before itself and the encloser, or without an encloser, before itself and the delimiters.";
  String NULL_STRING = "What stands for null in a text column.";
  String NULL_NON_STRING = "What stands for null in any other column.";
  String AS_TEXT =
      "Columns that the files hold as text whatever their type, as after --map-column-java COLUMN=String.";
  String TEXT_ONLY = "format=text";

  String fieldsTerminatedBy();

  String linesTerminatedBy();

  @Nullable String enclosedBy();

  @Nullable String escapedBy();

  String nullString();

  String nullNonString();

  List<String> asText();

  default String nullText(Column column) {
    Kind kind = column.type().kind();
    return kind == Kind.STRING
            || kind == Kind.DOCUMENT
            || kind == Kind.UUID
            || asText().contains(column.name())
        ? nullString()
        : nullNonString();
  }

  default Dialect dialect() {
    return new Dialect(
        Dialect.unescape(fieldsTerminatedBy()),
        Dialect.unescape(requireNonNullElse(enclosedBy(), "")),
        requireNonNullElse(escapedBy(), ""),
        Dialect.unescape(linesTerminatedBy()),
        "");
  }

  default void checkDelimiters(Planner planner) {
    if (Stream.of("fieldsTerminatedBy", "linesTerminatedBy", "enclosedBy", "escapedBy")
        .allMatch(planner::isKnown)) {
      try {
        dialect();
      } catch (IllegalArgumentException e) {
        planner.problem(
            requireNonNull(e.getMessage())
                .replace("lineSeparator", "linesTerminatedBy")
                .replaceFirst("^separator", "fieldsTerminatedBy")
                .replaceFirst("^quote", "enclosedBy")
                .replaceFirst("^escape", "escapedBy"));
      }
    }
  }
}
