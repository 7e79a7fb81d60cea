package io.millrace.components.core.aggregate;

import io.millrace.api.JobException;
import io.millrace.api.data.Batch;
import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Kind;
import io.millrace.api.data.LongVector;
import io.millrace.api.data.Schema;
import io.millrace.api.data.ValueException;
import io.millrace.api.data.Vector;
import io.millrace.api.data.VectorBuilder;
import io.millrace.components.core.sort.Reordering;
import io.millrace.support.text.ValueText;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Makes output rows of finished groups. */
final class Results {
  private final int keyCount;
  private final Schema schema;
  private final List<Measure> measures;
  private final int[] firstAccumulators;

  /** For each output column, the index of its measure; -1 for a key that the table has. */
  private final int[] measureOfColumn;

  Results(int[] groupBy, List<Measure> aggregates, Schema output) {
    keyCount = groupBy.length;
    schema = Reordering.withPosition(output);
    measures = new ArrayList<>(aggregates);
    measureOfColumn = new int[output.size()];
    for (int i = 0; i < measureOfColumn.length; i++) {
      Column column = output.column(i);
      if (i >= keyCount) {
        measureOfColumn[i] = i - keyCount;
      } else if (hasSeveralSpellings(column.type())) {
        measureOfColumn[i] = measures.size();
        AggregateRow.Aggregate first = new AggregateRow.Aggregate(column.name(), null, "", true);
        measures.add(new Measure(Measure.Function.FIRST, groupBy[i], column.type(), first, column));
      } else {
        measureOfColumn[i] = -1;
      }
    }
    firstAccumulators = new int[measures.size()];
    for (int i = 1; i < firstAccumulators.length; i++) {
      firstAccumulators[i] =
          firstAccumulators[i - 1] + measures.get(i - 1).newAccumulators().size();
    }
  }

  /** Of equal keys such as 1.0 and 1.00, the result shows the input's first, not some thread's. */
  private static boolean hasSeveralSpellings(DataType type) {
    return type.kind().isFloatingPoint()
        || type.kind() == Kind.OBJECT
        || type.equals(DataType.DECIMAL);
  }

  /** What a table must accumulate: the job's aggregates, then any that the keys need. */
  List<Measure> measures() {
    return measures;
  }

  int firstAccumulator(int measure) {
    return firstAccumulators[measure];
  }

  /** The output's columns, and the position at which the group first appeared. */
  Schema schema() {
    return schema;
  }

  Batch of(Groups groups, int[] some) {
    Vector[] columns = new Vector[schema.size()];
    for (int i = 0; i < measureOfColumn.length; i++) {
      columns[i] =
          measureOfColumn[i] < 0
              ? groups.keys().column(i).select(some, some.length)
              : compute(measureOfColumn[i], groups, some);
    }
    long[] positions = new long[some.length];
    for (int row = 0; row < some.length; row++) {
      positions[row] = groups.position(some[row]);
    }
    columns[measureOfColumn.length] = new LongVector(DataType.LONG, some.length, null, positions);
    return Batch.of(schema, some.length, columns);
  }

  private Vector compute(int index, Groups groups, int[] some) {
    Measure measure = measures.get(index);
    VectorBuilder values = VectorBuilder.of(measure.output().type(), some.length);
    Accumulator own = groups.accumulators()[firstAccumulators[index]];
    if (values instanceof VectorBuilder.OfLongs longs
        && measure.isPlainTotal()
        && own.addStored(some, measure.output().type(), longs)) {
      return values.build();
    }
    for (int group : some) {
      try {
        values.add(measure.result(groups.accumulators(), firstAccumulators[index], group));
      } catch (ValueException e) {
        throw misfit(measure, groups.keys().row(group), e);
      }
    }
    return values.build();
  }

  private JobException misfit(Measure measure, @Nullable Object[] key, ValueException cause) {
    StringJoiner group = new StringJoiner(", ", " where ", "").setEmptyValue("");
    for (int i = 0; i < keyCount; i++) {
      Object value = key[i];
      group.add(
          schema.column(i).name()
              + " is "
              + (value == null ? "null" : ValueException.quote(ValueText.format(value))));
    }
    String name = measure.output().name();
    String call = measure.settings().value().strip();
    Kind kind = measure.output().type().kind();
    Kind wider =
        kind.isNumber() ? Kind.DECIMAL : kind == Kind.STRING ? kind : measure.inputType().kind();
    return new JobException(
        String.format(
            "%s%s: %s; give it a wider type, as in %s: {value: %s, type: %s}",
            call, group, cause.getMessage(), name, call, wider),
        cause);
  }
}
