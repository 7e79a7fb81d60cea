package io.millrace.migrate.talend.family;

import io.millrace.api.expression.Reference;
import io.millrace.migrate.Entries;
import io.millrace.migrate.talend.item.Field;
import io.millrace.migrate.talend.item.Node;
import io.millrace.migrate.talend.item.Parameters;
import io.millrace.migrate.talend.item.Reloads;
import io.millrace.migrate.talend.job.Flow;
import io.millrace.migrate.talend.job.Java;
import io.millrace.migrate.talend.job.Schemas;
import io.millrace.migrate.talend.job.Shapes;
import io.millrace.migrate.talend.job.Step;
import io.millrace.migrate.talend.job.Values;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Components that order a run, repeat parts of it, or start other programs. */
final class Control {
  private Control() {}

  static void register(Families families) {
    families.add("tPrejob", step -> step.action("Prejob"));
    families.add("tPostjob", step -> step.action("Postjob"));
    families.add(
        "tParallelize",
        step -> {
          Code.nothing(
              step, "Talend ran the subjobs that follow side by side. Here they take turns.");
          step.remark("its branches take turns, each on all threads");
        });

    families.add("tLoop", Control::loop, "CURRENT_VALUE", "CURRENT_ITERATION");
    families.add(
        "tInfiniteLoop",
        step ->
            repeat(
                step,
                "while (true) {\n  emit();\n  Thread.sleep("
                    + step.values().java(step.parameters().get("WAIT_MS"))
                    + ");\n}"),
        "CURRENT_ITERATION");
    families.add(
        "tForeach",
        step ->
            step.source("Foreach")
                .set(
                    "values",
                    step.parameters().column("VALUES", "VALUE").stream()
                        .map(step.values()::of)
                        .toList()),
        "CURRENT_VALUE");
    families.add("tFlowToIterate", Control::flowToIterate, "CURRENT_ITERATION");
    families.add(Reloads.LOOP, Control::reload);
    families.add(
        "tContextLoad",
        step -> {
          step.parameters().pass("DISABLE_ERROR", "DISABLE_WARNINGS", "DISABLE_INFO");
          step.sink("ContextLoad")
              .set("unknown", level(step, "LOAD_NEW_VARIABLE"))
              .set("missing", level(step, "NOT_LOAD_OLD_VARIABLE"));
        });
    families.add(
        "tSleep", step -> step.action("Sleep").set("seconds", step.values().needed("PAUSE")));
    families.add("tSystem", Control::system, "EXIT_VALUE", "OUTPUT", "ERROROUTPUT");
  }

  private static void flowToIterate(Step step) {
    Map<String, String> columns = new LinkedHashMap<>();
    if (!step.parameters().is("DEFAULT_MAP", true)) {
      step.parameters().table("MAP").forEach(row -> columns.put(row.get("KEY"), row.get("VALUE")));
    }
    String iteration = step.node().name() + "_CURRENT_ITERATION";
    if (step.job().design().nodes().stream()
        .flatMap(Node::texts)
        .anyMatch(text -> text.contains(iteration))) {
      countRows(step, iteration);
      columns.put(Java.quote(iteration), iteration);
    }
    Entries keys = step.filter(step.followsSideEffects() ? "RowLoop" : "FlowToIterate");
    step.passRowsOn();
    Map<String, String> values = new LinkedHashMap<>();
    columns.forEach(
        (key, column) ->
            values.put(
                key(step, key),
                step.followsSideEffects() ? boxed(step, Java.row(column)) : column));
    keys.set(step.followsSideEffects() ? "globalMap" : "keys", values);
  }

  /** Adds a column to the input that counts from 1. */
  private static void countRows(Step step, String column) {
    Shapes.Helper map = Shapes.helper(step, "Map", "Count", step.input());
    Entries count =
        new Entries().set("type", "int").set("initial", "0").set("value", "vars.count + 1");
    Entries output =
        new Entries().set("allOf", List.of("row")).set("columns", Map.of(column, "vars.count"));
    map.keys()
        .set("vars", Map.of("count", count.toMap()))
        .set("outputs", Map.of("main", output.toMap()));
    step.input(new Flow(map.id(), step.input().columns()).with(Field.of(column, "Integer")));
  }

  private static void reload(Step step) {
    Entries keys = step.filter("RowLoop").set("dieOnError", true);
    step.passRowsOn();
    Map<String, String> values = new LinkedHashMap<>();
    for (Parameters.Row row : step.parameters().table("KEYS")) {
      if (!row.get("VALUE").isEmpty()) {
        values.put(key(step, row.get("KEY")), boxed(step, step.values().java(row.get("VALUE"))));
      }
    }
    keys.set("globalMap", values);
    if (!step.parameters().get("LIST").isEmpty()) {
      collect(step, keys);
    }
  }

  private static void collect(Step step, Entries keys) {
    Field number = Field.of(step.parameters().get("NUMBER"), "Long");
    List<Field> found = step.node().columns(Reloads.FOUND);
    keys.set("collect", step.job().step(step.parameters().get("LIST")).id())
        .set("schema", Schemas.plain(found))
        .set("number", number.name())
        .when(step.is("CACHE"), "cache");
    step.output(
        Reloads.NUMBERED, new Flow(step.id() + ".numbered", step.input().columns()).with(number));
    step.output(Reloads.FOUND, new Flow(step.id() + ".found", found).with(number));
  }

  private static String key(Step step, String java) {
    String key = Java.constant(java);
    if (key == null) {
      step.todo("Java computes its key " + java + " of globalMap");
    }
    return key == null ? java : key;
  }

  /** A date's column becomes a java.util.Date only where it goes through Java. */
  private static String boxed(Step step, String java) {
    Reference plain = Java.reference(java);
    Field column = plain == null ? null : Field.find(step.input().columns(), plain.member());
    return column != null && column.isDate() ? "(Object) " + java : java;
  }

  private static String level(Step step, String setting) {
    String level = step.parameters().get(setting);
    if (level.equals("Error")) {
      return step.is("DIEONERROR") ? "fail" : "warn";
    }
    return level.equals("Warning") && !step.is("DISABLE_WARNINGS") ? "warn" : "ignore";
  }

  private static void loop(Step step) {
    Values values = step.values();
    if (step.is("WHILELOOP")) {
      repeat(
          step,
          "for (%s; %s; %s) {\n  emit();\n}"
              .formatted(
                  Stream.of("DECLARATION", "CONDITION", "ITERATION")
                      .map(step.parameters()::get)
                      .map(
                          code -> values.java(Objects.requireNonNullElse(Java.literal(code), code)))
                      .toArray()));
      return;
    }
    step.parameters().pass("INCREASE");
    step.source("Loop")
        .set("start", values.textUnless("1", "FROM"))
        .set("end", values.needed("TO"))
        .set("step", values.textUnless("1", "STEP"));
  }

  private static void repeat(Step step, String code) {
    step.source("JavaInput")
        .set("schema", Map.of("CURRENT_ITERATION", "int required"))
        .set("code", code.replace("emit();", "out.CURRENT_ITERATION++;\n  emit();"));
  }

  /** Java cuts a command at its spaces, and so does this. */
  private static void system(Step step) {
    Values values = step.values();
    Entries keys = step.action("System");
    List<String> command =
        step.parameters().column("ARRAY_COMMAND", "VALUE").stream().map(values::of).toList();
    if (!step.is("USE_ARRAY_COMMAND")) {
      String line = values.needed("COMMAND");
      if (line.contains("${java:")) {
        step.todo("Java computes its command; write that as a list of arguments");
      }
      command = line.contains("${java:") ? List.of(line) : List.of(line.strip().split("\\s+", -1));
    }
    Map<String, String> environment = new LinkedHashMap<>();
    step.parameters()
        .table("PARAMS")
        .forEach(row -> environment.put(values.of(row.get("NAME")), values.of(row.get("VALUE"))));
    keys.set("command", command)
        .set("directory", step.is("ROOTDIR") ? values.path("DIRECTORY") : null)
        .set("environment", environment)
        .set("output", stream(step, "OUTPUT"))
        .set("errorOutput", stream(step, "ERROROUTPUT"))
        .set("dieOnError", false);
  }

  private static @Nullable String stream(Step step, String setting) {
    String way = step.parameters().get(setting);
    return !way.contains("RETRIEVE") ? null : way.contains("CONSOLE") ? "both" : "capture";
  }
}
