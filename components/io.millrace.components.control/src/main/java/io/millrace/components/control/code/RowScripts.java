package io.millrace.components.control.code;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.millrace.api.JobException;
import io.millrace.api.Output;
import io.millrace.api.Planner;
import io.millrace.api.Transform;
import io.millrace.api.data.Column;
import io.millrace.api.data.Schema;
import io.millrace.api.expression.Reference;
import io.millrace.api.expression.Script;
import io.millrace.api.expression.Thrown;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What JavaRow and JavaFlex have in common. */
final class RowScripts {
  static final String IMPORTS =
      "Classes or packages for the job's Java, such as java.io.File or java.io.*.";
  static final String SCHEMA = "The columns of out. Default: the input's.";
  static final String ADD = "Further columns of out, behind the others.";
  static final String COPY = "Start each column of out as the input's column of the same name.";

  private RowScripts() {}

  static Schema output(Schema input, @Nullable Schema stated, @Nullable Schema added) {
    Schema base = requireNonNullElse(stated, input);
    if (added == null) {
      return base;
    }
    List<Column> columns = new ArrayList<>(base.columns());
    columns.addAll(added.columns());
    return new Schema(columns);
  }

  static void plan(Script script, boolean hasSchema, Planner planner) {
    Schema output = requireNonNull(script.output());
    planner.output(Output.MAIN, output);
    planner.script(script);
    if (script.copy() && hasSchema && planner.input().size() == 0) {
      planner.problem("there are no columns to copy", "schema");
    }
    for (Column column : output.columns()) {
      int namesake = script.copy() ? planner.input().indexOf(column.name()) : -1;
      if (namesake >= 0 && script.originOf(column) == null && !isNamed(column, script)) {
        planner.problem(
            "'"
                + column.name()
                + "' comes in as "
                + planner.input().column(namesake).type()
                + ", so it is not copied; assign "
                + Reference.spell(Script.OUT, column.name()),
            "schema",
            column.name());
      }
    }
  }

  private static boolean isNamed(Column column, Script script) {
    for (Reference reference : script.main().references()) {
      if (reference.variable().equals(Script.OUT) && reference.member().equals(column.name())) {
        return true;
      }
    }
    return false;
  }

  /** Runs the statements anew for each batch. */
  static Transform.Operator batchByBatch(Script script) {
    return output -> {
      InputRows rows = new InputRows(script);
      return (batch, position) -> {
        rows.take(batch);
        script.run(rows);
        rows.deliver(output);
      };
    };
  }

  /** The failure of statements that ran for no particular row. */
  static JobException failure(Throwable cause, Script script, Script.Rows rows) {
    String reason = Thrown.reason(cause, script.main(), rows, Set.of());
    return new JobException(reason, cause);
  }
}
