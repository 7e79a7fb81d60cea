package io.millrace.migrate.talend.family;

import io.millrace.migrate.Entries;
import io.millrace.migrate.talend.item.Expansion;
import io.millrace.migrate.talend.item.Link;
import io.millrace.migrate.talend.item.Node;
import io.millrace.migrate.talend.job.Flow;
import io.millrace.migrate.talend.job.Java;
import io.millrace.migrate.talend.job.Schemas;
import io.millrace.migrate.talend.job.Shapes;
import io.millrace.migrate.talend.job.Step;
import io.millrace.support.text.Template;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Components that print, warn, stop a job, or catch what others report. */
final class Logs {

  private Logs() {}

  static void register(Families families) {
    families.add("tLogRow", Logs::print);
    families.add(
        "tWarn",
        step ->
            step.action("Warn")
                .set("message", message(step))
                .set("code", step.values().text("CODE")),
        "WARN_MESSAGES:=MESSAGE",
        "WARN_CODE:=CODE");
    families.add(
        "tDie",
        step -> {
          step.parameters().pass("EXIT_JVM");
          if (step.hasInput()) {
            // As a loop, it would stop the job only after these rows' subjob had committed.
            step.filter("JavaRow")
                .set("dieOnError", true)
                .set(
                    "code",
                    "if (true) throw new IllegalStateException("
                        + step.values().java(step.parameters().get("MESSAGE"))
                        + ");");
          } else {
            step.action("Die")
                .set("message", message(step))
                .set("code", step.values().text("CODE"));
          }
        },
        "DIE_MESSAGES:=MESSAGE",
        "DIE_CODE:=CODE");
    families.add("tMsgBox", Logs::dialog, "RESULT");
    families.add(
        "tAssert",
        step ->
            step.action("Assert")
                .set("condition", step.values().java(step.parameters().get("EXPRESSION")))
                .set("message", step.values().text("DESCRIPTION"))
                .set("dieOnError", false));
    registerMeters(families);
  }

  private static void registerMeters(Families families) {
    families.add("tChronometerStart", step -> step.action("Chronometer"), "STARTTIME");
    families.add(
        "tChronometerStop",
        step -> {
          step.parameters().pass("DISPLAY_READABLE_DURATION", "DISPLAY_COMPONENT_NAME");
          step.action("Chronometer")
              .set(
                  "since",
                  step.is("SINCE_STARTER")
                      ? "${" + step.job().step(step.parameters().get("STARTER")).id() + ".TIME}"
                      : null)
              .set(
                  "caption",
                  step.is("DISPLAY")
                      ? Objects.requireNonNullElse(step.values().text("CAPTION"), step.id())
                      : null);
        },
        "STOPTIME",
        "DURATION");
    families.add(
        "tFlowMeter",
        step -> {
          String label =
              step.links().stream()
                  .filter(Link::carriesRows)
                  .map(Link::label)
                  .findFirst()
                  .orElse(null);
          step.filter("FlowMeter")
              .set(
                  "name",
                  step.parameters().is("USEROWLABEL", true) ? label : step.values().text("LABEL"));
          step.passRowsOn();
        });
    registerEventCatchers(families);
  }

  private static void registerEventCatchers(Families families) {
    families.add(
        "tLogCatcher",
        step -> {
          step.parameters().pass("CATCH_TACTIONFAILURE");
          step.source("LogCatcher")
              .set("warnings", off(step, "CATCH_TWARN"))
              .set("deaths", off(step, "CATCH_TDIE"))
              .set("errors", off(step, "CATCH_JAVA_EXCEPTION"));
          caught(
              step,
              null,
              Map.of(
                  "priority",
                  "\"error\".equals(row.level) ? 6 : 4",
                  "type",
                  "in(row.type, \"Die\", \"Warn\") ? \"t\" + row.type : \"Java Exception\"",
                  "message",
                  "row.message",
                  "code",
                  "coalesce(row.code, 1)"));
        });
    families.add(
        "tAssertCatcher",
        step -> {
          step.parameters().pass("GET_ORIGINAL_EXCEPTION");
          boolean asserts = step.parameters().is("CATCH_TASSERT", true);
          step.source("LogCatcher")
              .set("deaths", off(step, "CATCH_TDIE"))
              .set("errors", off(step, "CATCH_JAVA_EXCEPTION"));
          step.remark(
              "it gives a row for each failure, but none for an assertion that holds, and no exception object");
          caught(
              step,
              "\"error\".equals(row.level)" + (asserts ? " || \"Assert\".equals(row.type)" : ""),
              Map.of(
                  "language",
                  "\"java\"",
                  "status",
                  "\"Failed\"",
                  "description",
                  "row.message",
                  "substatus",
                  "\"Assert\".equals(row.type) ? \"Test logically failed\" : \"Job execution error\""));
        });
    registerFigureCatchers(families);
  }

  private static void registerFigureCatchers(Families families) {
    families.add(
        "tStatCatcher",
        step -> {
          step.source("StatCatcher");
          boolean split =
              step.job().design().find(Expansion.JOB_BEGINS + "_" + step.node().name()) != null;
          caught(
              step,
              split ? "row.origin != null || \"end\".equals(row.event)" : null,
              Map.of(
                  "message_type",
                  "row.event",
                  "message",
                  "row.outcome",
                  "duration",
                  "row.duration"));
        });
    families.add(
        Expansion.JOB_BEGINS,
        step -> {
          Map<String, String> row = common(step);
          row.putAll(
              Map.of(
                  "moment",
                  "new Date()",
                  "origin",
                  "null",
                  "message_type",
                  "\"begin\"",
                  "context",
                  Template.escape(Java.quote(step.job().contexts().defaultName()))));
          Map<String, String> values = new LinkedHashMap<>();
          step.node()
              .columns()
              .forEach(
                  field -> values.put(field.name(), row.getOrDefault(field.name(), field.unset())));
          step.source("FixedFlowInput")
              .set("schema", Schemas.plain(step.node().columns()))
              .set("values", values);
        });
    families.add(
        "tFlowMeterCatcher",
        step -> {
          step.source("FlowMeterCatcher");
          caught(step, null, Map.of("label", "row.name", "count", "row.rows"));
        });
  }

  /** No run can wait for a click, so an answer that the job reads comes from a parameter. */
  private static void dialog(Step step) {
    step.parameters().pass("ANSWER_MASK");
    String key = step.node().name() + "_RESULT";
    if (step.job().design().nodes().stream()
        .flatMap(Node::texts)
        .noneMatch(text -> text.contains('"' + key))) {
      step.action("Warn").set("message", message(step));
      step.remark("its message is printed, and no dialog waits for a click");
      return;
    }
    boolean typed = step.parameters().get("BUTTONS").equals("question");
    String answer = step.id() + "Answer";
    Entries keys = step.action("SetGlobalVar");
    step.job()
        .contexts()
        .ask(
            answer,
            step.is("ANSWER_MASK"),
            message(step) + (typed ? "" : " (the button's number, from 0)"));
    keys.set("values", Map.of(key, "context." + answer));
    step.remark("no dialog asks; give the answer with --set " + answer + "=...");
  }

  private static @Nullable Boolean off(Step step, String name) {
    return step.parameters().is(name, true) ? null : false;
  }

  private static String message(Step step) {
    return Objects.requireNonNullElse(step.values().text("MESSAGE"), step.id());
  }

  private static void print(Step step) {
    step.parameters()
        .pass(
            "PRINT_UNIQUE", "PRINT_LABEL", "PRINT_UNIQUE_LABEL", "BASIC_MODE", "USE_FIXED_LENGTH");
    Shapes.prepareSink(step);
    Flow passed = step.input();
    Text.asWritten(step);
    Entries keys = step.sink("LogRow");
    boolean header = step.is("PRINT_HEADER");
    boolean names = step.is("PRINT_COLNAMES");
    boolean own = step.is("PRINT_UNIQUE_NAME");
    if (step.is("VERTICAL")) {
      keys.set("format", "vertical");
    } else if (!step.is("TABLE_PRINT")) {
      keys.set("format", "plain")
          .set("separator", step.values().separator("FIELDSEPARATOR"))
          .set("header", header ? null : false);
      if (names || own) {
        step.remark("it prints the values without the names that Talend put before them");
      }
    }
    keys.set("patterns", Schemas.patterns(step));
    if (passed.equals(step.input())) {
      step.output("FLOW", new Flow(step.id(), passed.columns()));
    }
  }

  private static Map<String, String> common(Step step) {
    Map<String, String> java = new HashMap<>();
    Stream.of("pid", "root_pid", "father_pid").forEach(column -> java.put(column, "pid"));
    java.put("system_pid", "ProcessHandle.current().pid()");
    java.put("project", "projectName");
    java.put("job", "jobName");
    java.put("job_repository_id", Template.escape(Java.quote(step.job().item().id())));
    java.put("job_version", Java.quote(step.job().item().version()));
    return java;
  }

  /** Gives a catcher's rows Talend's columns. */
  private static void caught(Step step, @Nullable String filter, Map<String, String> own) {
    Map<String, String> java = common(step);
    java.putAll(own);
    java.put("moment", "new Date(row.moment.getTime())");
    java.put("origin", "row.origin");
    java.put(
        "context",
        "coalesce(row.context, "
            + Template.escape(Java.quote(step.job().contexts().defaultName()))
            + ")");
    step.output(
        Shapes.reshape(step, new Flow(step.id(), List.of()), step.node().columns(), java, filter));
  }
}
