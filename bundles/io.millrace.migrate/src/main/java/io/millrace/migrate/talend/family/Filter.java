package io.millrace.migrate.talend.family;

import io.millrace.migrate.Entries;
import io.millrace.migrate.Untranslatable;
import io.millrace.migrate.talend.item.Field;
import io.millrace.migrate.talend.item.Parameters;
import io.millrace.migrate.talend.job.Flow;
import io.millrace.migrate.talend.job.Java;
import io.millrace.migrate.talend.job.Shapes;
import io.millrace.migrate.talend.job.Step;
import io.millrace.support.text.Template;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** tFilterRow, whose table of conditions becomes one expression. */
final class Filter {
  private Filter() {}

  static void translate(Step step) {
    Entries keys = step.filter("FilterRow");
    step.passRowsOn();
    List<String> parts = new ArrayList<>();
    List<String> failures = new ArrayList<>();
    for (Parameters.Row row : step.parameters().table("CONDITIONS")) {
      parts.add(condition(step, row));
      failures.add(row.get("INPUT_COLUMN") + " " + row.get("OPERATOR") + " " + row.get("RVALUE"));
    }
    String advanced =
        step.is("USE_ADVANCED")
            ? step.values().java(Java.withoutComments(step.parameters().get("ADVANCED_COND")))
            : "";
    if (!advanced.isEmpty()) {
      parts.add(advanced);
      failures.add("advanced condition");
    }
    String operator = step.parameters().get("LOGICAL_OP").equals("||") ? " || " : " && ";
    keys.set(
            "condition",
            parts.isEmpty()
                ? "true"
                : parts.stream()
                    .map(
                        part ->
                            parts.size() > 1 && part.matches("(?s).*(\\?|\\|\\||&&).*")
                                ? "(" + part + ")"
                                : part)
                    .collect(Collectors.joining(operator)))
        .set("dieOnError", true);
    Shapes.give(step, new Flow(step.id(), step.input().columns()), Map.of());
    if (step.readers().stream().anyMatch(link -> link.connector().equals("REJECT"))) {
      String message = Template.escape(Java.quote(String.join(operator, failures) + " failed"));
      step.output(
          "REJECT",
          Shapes.reshape(
              step,
              new Flow(step.id() + ".else", step.input().columns()),
              step.node().columns("REJECT"),
              Map.of("errorMessage", message),
              null));
    }
  }

  /** A null fails every comparison but that with null. */
  private static String condition(Step step, Parameters.Row row) {
    Field field = step.input().column(row.get("INPUT_COLUMN"));
    String column = Java.row(field.name());
    String operator = row.get("OPERATOR");
    String value = step.values().java(row.get("RVALUE"));
    if (!row.get("FUNCTION").isEmpty()) {
      return row.get("FUNCTION")
          .replace("$source", column)
          .replace("$operator", operator)
          .replace("$target", value);
    }
    if (value.isEmpty()) {
      throw new Untranslatable("its condition on " + field.name() + " has no value");
    }
    if (value.equals("null")) {
      return column + " " + operator + " null";
    }
    String guard = field.isPrimitive() ? "" : column + " != null && ";
    if (field.isText()
        && operator.equals("==")
        && value.startsWith("\"")
        && Java.literal(value) != null) {
      return value + ".equals(" + column + ")";
    }
    if (field.type().equals("Boolean")) {
      return guard + column + " " + operator + " " + value.replaceFirst("^\"(true|false)\"$", "$1");
    }
    if (field.isWhole() && value.matches("-?\\d{1,9}")) {
      return guard + column + " " + operator + " " + value;
    }
    return guard
        + (field.isNumber()
                ? "toDecimal(%s).compareTo(toDecimal(%s)) %s 0"
                : "%s.compareTo(%s) %s 0")
            .formatted(
                column,
                field.type().equals("Character") ? "String.valueOf(" + value + ")" : value,
                operator);
  }
}
