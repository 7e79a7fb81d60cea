package io.millrace.migrate.talend.family;

import io.millrace.migrate.Entries;
import io.millrace.migrate.talend.item.Field;
import io.millrace.migrate.talend.item.Link;
import io.millrace.migrate.talend.item.Parameters;
import io.millrace.migrate.talend.job.Flow;
import io.millrace.migrate.talend.job.Schemas;
import io.millrace.migrate.talend.job.Step;
import io.millrace.migrate.talend.job.Values;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Components that hold Java. */
final class Code {
  private static final String NOTHING = "// This had no code in Talend.";

  private Code() {}

  static void register(Families families) {
    families.add("tJava", Code::once);
    families.add(
        "tJavaRow",
        step -> {
          rows(step, "JavaRow", false).set("code", or(step.values().statements("CODE")));
        });
    families.add("tJavaFlex", Code::flex);
    families.add("tSetGlobalVar", Code::globals);
    families.add(
        "tLibraryLoad",
        step -> {
          step.job().imports(step);
          String jar =
              step.parameters()
                  .get("LIBRARY")
                  .replace("\"", "")
                  .replaceFirst("^mvn:[^/]*/([^/]*)/([^/]*).*", "$1-$2.jar")
                  .replaceFirst(".*[/\\\\]", "");
          step.action("LibraryLoad").text("jars", "lib/" + jar);
          step.todo("put " + jar + " in the project's folder lib");
        });
  }

  /** Stands in for a node that has nothing left to do, but may have triggers. */
  static void nothing(Step step, String why) {
    step.become("Java").set("code", "// " + why);
  }

  private static String or(String code) {
    return code.isEmpty() ? NOTHING : code;
  }

  private static void nameOutput(Step step) {
    step.job().imports(step);
    step.rows().call("output_row", "out");
    step.job().design().outOf(step.node()).stream()
        .filter(Link::carriesRows)
        .forEach(link -> step.rows().call(link.sourceLabel(), "out"));
  }

  private static Entries rows(Step step, String type, boolean copies) {
    Entries keys = step.transform(type).set("dieOnError", true);
    nameOutput(step);
    List<Field> columns = step.node().columns();
    boolean same = columns.isEmpty() || (copies && columns.equals(step.input().columns()));
    step.output(new Flow(step.id(), same ? step.input().columns() : columns));
    return same
        ? keys
        : keys.set("schema", Schemas.plain(columns)).set("copy", copies ? null : false);
  }

  /** In a flow, a tJava runs before the first row. At a flow's head, it gives one row. */
  private static void once(Step step) {
    if (step.hasInput()) {
      rows(step, "JavaFlex", true)
          .set("start", step.values().statements("CODE"))
          .set("main", "// The rows pass through.");
    } else if (!step.readers().isEmpty() && !step.node().columns().isEmpty()) {
      nameOutput(step);
      step.source("JavaInput")
          .set("schema", Schemas.plain(step.node().columns()))
          .set("code", step.values().statements("CODE") + "\nemit();");
    } else {
      step.job().imports(step);
      step.action("Java").set("code", or(step.values().statements("CODE")));
    }
  }

  private static void flex(Step step) {
    step.parameters().pass("Version_V2_0", "Version_V3_2", "Version_V4.0");
    boolean copies = step.is("DATA_AUTO_PROPAGATE");
    Values values = step.values();
    if (step.hasInput()) {
      rows(step, "JavaFlex", copies)
          .set("start", values.statements("CODE_START"))
          .set("main", or(values.statements("CODE_MAIN")))
          .set("end", values.statements("CODE_END"));
      return;
    }
    nameOutput(step);
    List<Field> columns = step.node().columns();
    step.source("JavaInput")
        .set(
            "schema",
            Schemas.plain(columns.isEmpty() ? List.of(Field.of("unused", "String")) : columns))
        .set(
            "code",
            String.join(
                    "\n",
                    values.statements("CODE_START"),
                    values.statements("CODE_MAIN"),
                    "emit();",
                    values.statements("CODE_END"))
                .strip());
  }

  private static void globals(Step step) {
    List<Parameters.Row> rows = step.parameters().table("VARIABLES");
    if (!step.hasInput()
        && !rows.isEmpty()
        && rows.stream().allMatch(row -> row.get("KEY").matches("\"[A-Za-z_]\\w*\""))) {
      Entries keys = step.action("SetGlobalVar");
      Map<String, String> values = new LinkedHashMap<>();
      rows.forEach(row -> values.put(row.get("KEY").replace("\"", ""), value(step, row)));
      keys.set("values", values);
      return;
    }
    Entries keys =
        step.hasInput() ? step.filter("JavaRow").set("dieOnError", true) : step.action("Java");
    step.passRowsOn();
    keys.set(
        "code",
        or(
            rows.stream()
                .map(
                    row ->
                        "globalMap.put("
                            + step.values().java(row.get("KEY"))
                            + ", "
                            + value(step, row)
                            + ");")
                .collect(Collectors.joining("\n"))));
  }

  private static String value(Step step, Parameters.Row row) {
    String java = step.values().java(row.get("VALUE"));
    return java.isEmpty() ? "null" : java;
  }
}
