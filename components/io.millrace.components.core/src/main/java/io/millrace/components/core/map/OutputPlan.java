package io.millrace.components.core.map;

import static java.util.Objects.requireNonNull;

import io.millrace.api.data.Batch;
import io.millrace.api.data.Schema;
import io.millrace.api.data.Vector;
import io.millrace.api.expression.Expression;
import io.millrace.api.expression.Frame;
import io.millrace.api.expression.Reference;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One output, checked.
 *
 * @param values each column's expression
 * @param passed for each column, what it is a plain copy of; null if it must be computed or checked
 */
record OutputPlan(
    String name,
    MapRows.Takes takes,
    @Nullable Expression filter,
    Schema schema,
    List<Expression> values,
    List<@Nullable Reference> passed) {

  boolean takesRest() {
    return takes == MapRows.Takes.REST || takes == MapRows.Takes.REST_AND_UNMATCHED;
  }

  boolean takesUnmatched() {
    return takes == MapRows.Takes.UNMATCHED || takes == MapRows.Takes.REST_AND_UNMATCHED;
  }

  /** Makes an output row of each of a frame's. Columns that only pass through stay unbuilt. */
  Batch compute(Frame frame) {
    @Nullable Vector[] computed = new Vector[schema.size()];
    for (int index = 0; index < computed.length; index++) {
      if (passed.get(index) == null) {
        computed[index] = values.get(index).evaluate(frame, schema.column(index));
      }
    }
    return Batch.lazy(
        schema,
        frame.size(),
        index -> {
          Reference source = passed.get(index);
          if (source == null) {
            return requireNonNull(computed[index]);
          }
          Batch rows = frame.batch(source.variable());
          return rows.column(rows.schema().indexOf(source.member()));
        });
  }
}
