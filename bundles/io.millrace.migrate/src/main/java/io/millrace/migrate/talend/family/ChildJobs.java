package io.millrace.migrate.talend.family;

import io.millrace.migrate.Draft;
import io.millrace.migrate.Entries;
import io.millrace.migrate.Untranslatable;
import io.millrace.migrate.talend.item.Field;
import io.millrace.migrate.talend.item.Item;
import io.millrace.migrate.talend.item.Parameters;
import io.millrace.migrate.talend.job.Contexts;
import io.millrace.migrate.talend.job.Conversions;
import io.millrace.migrate.talend.job.Flow;
import io.millrace.migrate.talend.job.Java;
import io.millrace.migrate.talend.job.Schemas;
import io.millrace.migrate.talend.job.Shapes;
import io.millrace.migrate.talend.job.Shared;
import io.millrace.migrate.talend.job.Step;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** tRunJob, and the rows that its child gives back. */
final class ChildJobs {
  private ChildJobs() {}

  static void register(Families families) {
    families.add(
        "tRunJob", ChildJobs::run, "CHILD_RETURN_CODE", "CHILD_EXCEPTION_STACKTRACE:CHILD_ERROR");
  }

  /** A tBufferOutput that no tBufferInput of its own job reads. */
  static void giveBack(Step step) {
    Shapes.prepareSink(step);
    step.sink("JavaRow")
        .set("dieOnError", true)
        .set(
            "code",
            step.input().names().stream()
                .map(Java::row)
                .collect(
                    Collectors.joining(
                        ", ",
                        "routines.ReturnedRows.add(jobName, globalMap, new Object[] {",
                        "});")));
  }

  private static void takeBack(Step step, String child) {
    if (step.hasInput()
        || step.links().stream().anyMatch(link -> link.parameters().is("ENABLE_PARALLEL"))) {
      throw new Untranslatable(
          "it takes its child's rows for each of its own, or in parallel; pass them through a file");
    }
    List<Field> columns = step.node().columns();
    StringBuilder code =
        new StringBuilder(
            "for (Object[] values : routines.ReturnedRows.take(" + Java.quote(child) + ")) {\n");
    for (int index = 0; index < columns.size(); index++) {
      Field field = columns.get(index);
      String value = "values[" + index + "]";
      String java =
          field.isText() || field.isNumber()
              ? Conversions.java(value, field)
              : field.jobType().equals("object") ? value : "(" + field.type() + ") " + value;
      code.append("  out.").append(field.name()).append(" = ").append(java).append(";\n");
    }
    Shapes.Helper rows = Shapes.helper(step, "JavaInput", "Rows", null);
    rows.keys()
        .set("after", step.id())
        .set("schema", Schemas.plain(columns))
        .set("code", code + "  emit();\n}");
    step.output(new Flow(rows.id(), columns));
    step.endWith(rows.id());
  }

  private static void run(Step step) {
    Parameters parameters = step.parameters();
    parameters.pass(
        "USE_INDEPENDENT_PROCESS",
        "TRANSMIT_ORIGINAL_CONTEXT",
        "USE_CHILD_JVM_SETTING",
        "USE_CUSTOM_JVM_SETTING",
        "PROPAGATE_CHILD_RESULT");
    Shared shared = step.job().shared();
    Entries keys = step.action("RunJob");
    List<Item> children = new ArrayList<>();
    String labels = parameters.get("PROCESS");
    for (Item child : shared.jobs(parameters.get("PROCESS:PROCESS_TYPE_PROCESS"), labels)) {
      if (child == null) {
        String label =
            Stream.of(labels.split(";", -1)).skip(children.size()).findFirst().orElse("");
        keys.text("job", label);
        throw new Untranslatable("its job " + label + " is not among the items; export it too");
      }
      children.add(child);
    }
    if (step.runs()) {
      shared.childrenOf(step.job().item()).addAll(children);
    }
    Item first = children.get(0);
    if (!List.of("", "Latest", first.version())
        .contains(parameters.get("PROCESS:PROCESS_TYPE_VERSION"))) {
      step.todo(
          "it runs an older version of " + first.label() + ", and only the latest was imported");
    }
    boolean dynamic = step.is("USE_DYNAMIC_JOB");
    Contexts theirs = new Contexts(first, shared.child(first), shared);
    Map<String, String> context = new LinkedHashMap<>();
    for (Parameters.Row row : parameters.table("CONTEXTPARAMS")) {
      if (theirs.has(row.get("PARAM_NAME_COLUMN"))) {
        String name = row.get("PARAM_NAME_COLUMN");
        String value = row.get("PARAM_VALUE_COLUMN");
        context.put(
            name,
            theirs.secrets().contains(name) && Java.constant(value) != null
                ? shared
                    .secrets()
                    .macro(
                        name,
                        "the parameter "
                            + name
                            + " that "
                            + step.job().item().label()
                            + " gives its child")
                : step.values().of(value));
      }
    }
    String set = parameters.get(dynamic ? "CONTEXT_NAME" : "PROCESS:PROCESS_TYPE_CONTEXT");
    keys.set("job", dynamic ? step.values().needed("CONTEXT_JOB") : shared.nameOf(first))
        .set("choices", dynamic ? children.stream().map(shared::nameOf).toList() : null)
        .set("contextSet", theirs.choices().contains(set) ? Draft.fileName(set) : null)
        .set("context", context)
        .set(
            "passContext",
            (step.is("TRANSMIT_WHOLE_CONTEXT") || !step.job().contexts().overlaps(theirs))
                ? null
                : false)
        .set("dieOnError", parameters.is("DIE_ON_CHILD_ERROR", true) ? null : false);
    if (!dynamic
        && !step.readers().isEmpty()
        && !step.node().columns().isEmpty()
        && shared.child(first).nodes().stream()
            .anyMatch(node -> node.isActive() && node.type().equals("tBufferOutput"))) {
      takeBack(step, shared.nameOf(first));
    }
  }
}
