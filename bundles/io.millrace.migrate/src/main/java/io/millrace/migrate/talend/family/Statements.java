package io.millrace.migrate.talend.family;

import io.millrace.api.expression.Reference;
import io.millrace.migrate.Untranslatable;
import io.millrace.migrate.talend.item.Field;
import io.millrace.migrate.talend.item.Parameters;
import io.millrace.migrate.talend.job.Flow;
import io.millrace.migrate.talend.job.Java;
import io.millrace.migrate.talend.job.Schemas;
import io.millrace.migrate.talend.job.Shapes;
import io.millrace.migrate.talend.job.Step;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The database components that run SQL of the job's own. */
final class Statements {
  private Statements() {}

  static void register(Families families) {
    families.add(
        Connections.VENDORS + "Row",
        Statements::run,
        "QUERY:=QUERY",
        "NB_LINE_INSERTED:NB_LINE_AFFECTED",
        "NB_LINE_UPDATED:NB_LINE_AFFECTED",
        "NB_LINE_DELETED:NB_LINE_AFFECTED");
    families.add(Connections.VENDORS + "SP", Statements::call);
  }

  private static void run(Step step) {
    step.parameters().pass("IDENTITY_INSERT");
    if (step.is("USE_PREPAREDSTATEMENT")) {
      Map<String, String> values = new HashMap<>();
      step.parameters()
          .table("SET_PREPAREDSTATEMENT_PARAMETERS")
          .forEach(row -> values.put(row.get("PARAMETER_INDEX"), row.get("PARAMETER_VALUE")));
      prepared(step, () -> step.values().sql("QUERY"), values, step.is("DIE_ON_ERROR"));
      return;
    }
    Databases.connect(step, step.action("JdbcRow"))
        .set("sql", step.values().sql("QUERY"))
        .set("dieOnError", step.is("DIE_ON_ERROR") ? null : false);
    if (!step.hasInput() && !step.readers().isEmpty() && !step.node().columns().isEmpty()) {
      step.remark("the components that its rows led to run after it");
    }
  }

  /**
   * Binds each question mark to a column, which a helper computes where the input lacks it.
   *
   * @param values Java, by the mark's number
   */
  private static void prepared(
      Step step, Supplier<String> sql, Map<String, String> values, boolean dies) {
    if (step.hasInput()) {
      step.output("FLOW", step.input());
      step.passRowsOn();
      step.rows().callInput("row");
    } else {
      Shapes.Helper once = Shapes.helper(step, "FixedFlowInput", "Once", null);
      once.keys().set("schema", Map.of("once", "int")).set("rows", List.of(List.of("1")));
      step.input(new Flow(once.id(), List.of(Field.of("once", "Integer"))));
    }
    List<Field> columns = new ArrayList<>(step.input().columns());
    Map<String, String> computed = new HashMap<>();
    Map<String, String> bound = new HashMap<>();
    new TreeMap<>(values)
        .forEach(
            (number, code) -> {
              String java = step.values().java(code);
              Reference plain = Java.reference(java);
              boolean column = plain != null && plain.variable().equals("row");
              String name = plain != null && column ? plain.member() : "parameter" + number;
              if (!column) {
                columns.add(Field.of(name, typeOf(step, number)));
                computed.put(name, java);
              }
              bound.put(number, ":" + name);
            });
    step.input(Shapes.reshape(step, step.input(), columns, computed, null));
    AtomicInteger marks = new AtomicInteger();
    Databases.connect(step, step.transform("JdbcRowOutput"))
        .when(dies, "dieOnError")
        .set(
            "sql",
            Pattern.compile("'[^']*'|\\?")
                .matcher(sql.get())
                .replaceAll(
                    mark ->
                        Matcher.quoteReplacement(
                            mark.group().equals("?")
                                ? bound.getOrDefault(String.valueOf(marks.incrementAndGet()), "?")
                                : mark.group())));
  }

  private static String typeOf(Step step, String number) {
    return step.parameters().table("SET_PREPAREDSTATEMENT_PARAMETERS").stream()
        .filter(row -> row.get("PARAMETER_INDEX").equals(number))
        .map(
            row ->
                row.get("PARAMETER_TYPE")
                    .replaceFirst("^Int$", "Integer")
                    .replaceFirst("^Time(stamp)?$", "Date"))
        .findFirst()
        .orElse("String");
  }

  private static void call(Step step) {
    List<Parameters.Row> arguments = step.parameters().table("SP_ARGS");
    String name = step.values().needed("SP_NAME");
    boolean function = step.is("IS_FUNCTION");
    if (arguments.stream().anyMatch(argument -> !argument.get("TYPE").equals("IN"))
        || (function && !arguments.isEmpty())) {
      throw new Untranslatable(
          "it takes values back from " + name + "; select them with a JdbcInput");
    }
    String type = step.node().type();
    if (function) {
      List<Field> result =
          List.of(new Flow("", step.node().columns()).column(step.parameters().get("RETURN")));
      Databases.connect(step, step.source("JdbcInput"))
          .set("query", "SELECT " + name + "()" + (type.contains("Oracle") ? " FROM DUAL" : ""))
          .set("bindBy", "position")
          .set("schema", Schemas.plain(result));
      Shapes.give(step, new Flow(step.id(), result), Map.of());
      return;
    }
    String marks = String.join(", ", Collections.nCopies(arguments.size(), "?"));
    String sql =
        type.matches("t(MSSql|Sybase).*")
            ? "EXEC " + name + " " + marks
            : "CALL " + name + "(" + marks + ")";
    if (!step.hasInput() && arguments.isEmpty()) {
      Databases.connect(step, step.action("JdbcRow")).set("sql", sql.strip());
      return;
    }
    Map<String, String> values = new HashMap<>();
    arguments.forEach(
        argument ->
            values.put(
                String.valueOf(values.size() + 1),
                step.hasInput() ? Java.row(argument.get("COLUMN")) : "null"));
    prepared(step, () -> sql, values, true);
  }
}
