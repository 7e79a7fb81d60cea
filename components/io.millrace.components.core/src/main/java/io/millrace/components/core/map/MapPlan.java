package io.millrace.components.core.map;

import static java.util.Objects.requireNonNull;

import io.millrace.api.Output;
import io.millrace.api.data.Schema;
import io.millrace.api.expression.Expression;
import io.millrace.api.expression.Frame;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * A Map's settings, checked and bound to the columns of its links.
 *
 * @param stored for each lookup, the columns that are kept of it
 */
record MapPlan(
    Schema input,
    List<LookupPlan> lookups,
    List<StoredColumns> stored,
    Variables variables,
    List<OutputPlan> outputs) {

  static MapPlan of(MapRows.Settings settings, Scope scope) {
    Schema input = requireNonNull(scope.variables().get(Expression.ROW));
    List<LookupPlan> lookups = new ArrayList<>();
    for (Map.Entry<String, MapRows.Lookup> lookup : settings.lookups().entrySet()) {
      lookups.add(LookupPlan.of(lookup.getKey(), lookup.getValue(), scope));
    }
    Variables variables = new Variables(settings.vars(), scope);
    List<OutputPlan> outputs = new ArrayList<>();
    for (Map.Entry<String, MapRows.OutputTable> output : settings.outputs().entrySet()) {
      if (output.getKey().equals(Output.REJECT)) {
        scope.problem(
            "the output 'reject' is built in, for rows whose expressions fail; choose another name",
            "outputs",
            Output.REJECT);
      } else {
        outputs.add(new OutputPlanner(output.getKey(), output.getValue(), lookups, scope).plan());
      }
    }
    List<StoredColumns> stored = new ArrayList<>();
    for (LookupPlan lookup : lookups) {
      stored.add(new StoredColumns(lookup, scope.usedColumns(lookup.name())));
    }
    return new MapPlan(input, lookups, stored, variables, outputs);
  }

  boolean takesUnmatched() {
    for (OutputPlan output : outputs) {
      if (output.takesUnmatched()) {
        return true;
      }
    }
    return false;
  }

  /** The rows as expressions see them, with as many lookups as are joined so far. */
  Frame frameOf(Joined rows) {
    Frame frame = Frame.of(rows.table(0));
    for (int i = 1; i < rows.tableCount(); i++) {
      frame.bind(lookups.get(i - 1).name(), stored.get(i - 1).widen(rows.table(i)));
    }
    return frame;
  }
}
