package io.millrace.migrate.talend.family;

import io.millrace.migrate.Entries;
import io.millrace.migrate.Untranslatable;
import io.millrace.migrate.talend.item.Field;
import io.millrace.migrate.talend.item.Parameters;
import io.millrace.migrate.talend.job.Java;
import io.millrace.migrate.talend.job.Schemas;
import io.millrace.migrate.talend.job.Secrets;
import io.millrace.migrate.talend.job.Step;
import io.millrace.migrate.talend.secret.SecretText;
import io.millrace.support.text.Template;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Components that make rows of what the job says. */
final class Sources {
  private Sources() {}

  static void register(Families families) {
    families.add(
        "tRowGenerator",
        step -> {
          Entries keys =
              step.source("RowGenerator")
                  .set("rows", step.values().needed("NB_ROWS"))
                  .set("schema", Schemas.plain(step.node().columns()));
          Map<String, String> cells = byColumn(step, "VALUES", "ARRAY");
          cells.replaceAll(
              (column, java) ->
                  Java.split(Java.withoutComments(java), ",").size() > 1
                      ? "TalendDataGenerator.oneOf(" + java.replaceFirst(",\\s*$", "") + ")"
                      : java);
          keys.set("values", values(step, column -> cells.getOrDefault(column, "")))
              .set("dieOnError", true);
        });
    families.add("tFixedFlowInput", Sources::fixed);
    families.add(
        "tIterateToFlow",
        step -> {
          Map<String, String> cells = byColumn(step, "MAPPING", "VALUE");
          step.source("IterateToFlow")
              .set("schema", Schemas.plain(step.node().columns()))
              .set("values", values(step, column -> cells.getOrDefault(column, "")));
        });
    families.add(
        "tContextDump",
        step -> {
          step.parameters().pass("HIDE_PASSWORD");
          step.source("JavaInput")
              .set("schema", Schemas.plain(step.node().columns()))
              .set(
                  "code",
                  """
          for (String name : context.stringPropertyNames()) {
            out.key = name;
            out.value = %s;
            emit();
          }"""
                      .formatted(
                          step.job().contexts().secrets().isEmpty()
                              ? "context.getProperty(name)"
                              : "in(name, "
                                  + step.job().contexts().secrets().stream()
                                      .sorted()
                                      .map(Java::quote)
                                      .collect(Collectors.joining(", "))
                                  + ") ? \"******\" : context.getProperty(name)"));
        });
  }

  private static Map<String, String> byColumn(Step step, String table, String cell) {
    Map<String, String> cells = new HashMap<>();
    step.parameters()
        .table(table)
        .forEach(row -> cells.put(row.get("SCHEMA_COLUMN"), row.get(cell)));
    return cells;
  }

  /** Java for each of the node's columns. */
  static Map<String, String> values(Step step, UnaryOperator<String> cells) {
    Map<String, String> values = new LinkedHashMap<>();
    for (Field field : step.node().columns()) {
      String java = step.values().java(cells.apply(field.name()));
      values.put(
          field.name(),
          java.isEmpty()
              ? field.unset()
              : field.type().equals("Character") ? "Objects.toString(" + java + ", null)" : java);
    }
    return values;
  }

  private static void fixed(Step step) {
    List<Field> columns = step.node().columns();
    List<Parameters.Row> table = step.parameters().table("INTABLE");
    step.parameters().pass("USE_SINGLEMODE");
    boolean computed =
        step.is("USE_INTABLE")
            && table.stream()
                .flatMap(row -> row.cells().values().stream())
                .anyMatch(cell -> !isPlain(cell));
    Entries keys = step.source(computed ? "JavaInput" : "FixedFlowInput");
    String repeat = step.values().textUnless("1", "NB_ROWS");
    if (computed) {
      StringBuilder code = new StringBuilder();
      for (Parameters.Row row : table) {
        values(step, row::get)
            .forEach(
                (column, java) ->
                    code.append("out.").append(column).append(" = ").append(java).append(";\n"));
        code.append("emit();\n");
      }
      keys.set("schema", Schemas.plain(columns))
          .set(
              "code",
              repeat == null
                  ? code.toString()
                  : "for (int left = "
                      + step.values().java(step.parameters().get("NB_ROWS"))
                      + "; left > 0; left--) {\n"
                      + code.toString().indent(2)
                      + "}");
      return;
    }
    if (step.is("USE_INTABLE")) {
      keys.set("schema", Schemas.plain(columns))
          .set(
              "rows",
              table.stream()
                  .map(
                      row ->
                          columns.stream()
                              .map(field -> plain(row.get(field.name()), field))
                              .toList())
                  .toList());
    } else if (step.is("USE_INLINECONTENT")) {
      keys.set("schema", Schemas.parsed(step, columns, Map.of()))
          .set("rows", inline(step, columns));
    } else {
      Map<String, String> cells = byColumn(step, "VALUES", "VALUE");
      keys.set("schema", Schemas.plain(columns))
          .set("values", values(step, column -> cells.getOrDefault(column, "")))
          .set("dieOnError", true);
    }
    keys.set("repeat", repeat);
  }

  private static String inline(Step step, String name, String cell) {
    Secrets secrets = step.job().shared().secrets();
    String job = step.job().item().label();
    return isSecret(step, name) && !cell.isEmpty()
        ? "${env:"
            + secrets.variable(
                job + " " + name,
                cell,
                "a " + name + " among the rows of " + step.id() + " in " + job)
            + "}"
        : secrets.inText(cell, job);
  }

  private static boolean isSecret(Step step, String name) {
    return SecretText.isName(name) || step.job().contexts().secrets().contains(name);
  }

  private static boolean isPlain(String java) {
    return Java.literal(java) != null
        || java.strip().matches("|null|true|false|-?(0|[1-9]\\d*)(\\.\\d+)?");
  }

  private static @Nullable String plain(String java, Field field) {
    String literal = Java.literal(java);
    if (literal != null) {
      return Template.escape(literal);
    }
    return !java.matches("|null")
        ? java
        : !field.isPrimitive() ? null : field.isNumber() ? "0" : "false";
  }

  private static List<List<@Nullable String>> inline(Step step, List<Field> columns) {
    String lines = Java.constant(step.parameters().get("ROWSEPARATOR"));
    String separator = Java.constant(step.parameters().get("FIELDSEPARATOR"));
    if (lines == null || lines.isEmpty() || separator == null) {
      throw new Untranslatable("Java computes its separators");
    }
    List<List<@Nullable String>> rows = new ArrayList<>();
    String content = step.parameters().get("INLINECONTENT").replace("\r\n", "\n");
    for (String line : content.split(Pattern.quote(lines.replace("\r\n", "\n")), -1)) {
      String[] cells =
          separator.isEmpty() ? new String[] {line} : line.split(Pattern.quote(separator), -1);
      List<@Nullable String> row = new ArrayList<>();
      for (Field field : columns) {
        String cell = row.size() < cells.length ? cells[row.size()] : null;
        if (cell == null || (cell.isEmpty() && !field.isText())) {
          row.add(plain("", field));
        } else {
          // Such rows often hold a key and its value, for a tContextLoad.
          row.add(
              inline(
                  step,
                  columns.size() == 2 && row.size() == 1 && isSecret(step, cells[0])
                      ? cells[0]
                      : field.name(),
                  cell));
        }
      }
      if (!line.isEmpty()) {
        rows.add(row);
      }
    }
    return rows;
  }
}
