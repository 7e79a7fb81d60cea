package io.millrace.components.core.aggregate;

import io.millrace.api.Output;
import io.millrace.api.RunContext;
import io.millrace.api.Splits;
import io.millrace.api.Transform;
import io.millrace.api.data.Batch;
import io.millrace.api.data.Column;
import io.millrace.api.data.Schema;
import io.millrace.components.core.keys.Keys;
import io.millrace.components.core.keys.Pieces;
import io.millrace.components.core.sort.Reordering;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A running {@link AggregateRow}, or the grouping inside another component. */
final class Aggregation implements Transform.Operator {
  private final int[] groupBy;
  private final Schema output;
  private final Results results;
  private final Grouping grouping;
  private final List<Distinct> distincts = new ArrayList<>();
  private final RunContext context;
  private @Nullable Reordering reordering;

  /** The result has the {@code groupBy} columns of the input, and then the measures. */
  Aggregation(Schema input, int[] groupBy, List<Measure> measures, RunContext context) {
    this.groupBy = groupBy;
    List<Column> columns = new ArrayList<>();
    for (int index : groupBy) {
      columns.add(input.column(index));
    }
    for (Measure measure : measures) {
      columns.add(measure.output());
    }
    output = new Schema(columns);
    results = new Results(groupBy, measures, output);
    grouping = new Grouping(Keys.typesOf(input, groupBy), results.measures(), context);
    this.context = context;
    for (int i = 0; i < measures.size(); i++) {
      if (measures.get(i).function() == Measure.Function.COUNT_DISTINCT) {
        distincts.add(new Distinct(input, measures.get(i), results.firstAccumulator(i), context));
      }
    }
  }

  @Override
  public Transform.Worker worker(Output unused) {
    return grouper()::add;
  }

  /** One thread's way in. */
  interface Grouper {
    /** Returns which rows may be their group's first, or null if all may. */
    boolean @Nullable [] add(Batch rows, long position) throws IOException;
  }

  Grouper grouper() {
    Grouping.Share share = grouping.newShare();
    List<Grouping.Share> distinctShares = new ArrayList<>();
    for (Distinct distinct : distincts) {
      distinctShares.add(distinct.values.newShare());
    }
    return (rows, position) -> {
      for (int i = 0; i < distincts.size(); i++) {
        distinctShares.get(i).add(rows, distincts.get(i).columns, position);
      }
      return share.add(rows, groupBy, position);
    };
  }

  @Override
  public Splits finish() throws IOException {
    return Pieces.map(withPositions(), rows -> Batch.lazy(output, rows.size(), rows::column));
  }

  /** Ends the input. After the output's columns comes the position of each group's first row. */
  Splits withPositions() throws IOException {
    for (Distinct distinct : distincts) {
      distinct.countInto(grouping.firstShare());
    }
    Groups groups = grouping.end();
    if (groups == null) {
      return mergePartitions();
    }
    if (groupBy.length == 0 && groups.batches() == 0) {
      GroupTable empty = new GroupTable(List.of(), results.measures());
      empty.groupsOf(Batch.of(Schema.EMPTY, 1));
      return splitsOf(empty.end());
    }
    return splitsOf(groups);
  }

  Schema output() {
    return output;
  }

  private Splits splitsOf(Groups groups) {
    List<Splits.Split> splits = new ArrayList<>();
    for (int[] some : groups.inOrder()) {
      splits.add(target -> target.emit(results.of(groups, some)));
    }
    return Splits.of(splits);
  }

  private Splits mergePartitions() throws IOException {
    Reordering rows = Reordering.ofDistinctPositions(context, results.schema());
    reordering = rows;
    grouping.readSpilled(
        groups -> {
          for (int[] some : groups.asStored()) {
            rows.add(results.of(groups, some));
          }
        });
    grouping.close();
    return rows.finish();
  }

  @Override
  public void close() throws IOException {
    try (Reordering rows = reordering;
        grouping) {
      for (Distinct distinct : distincts) {
        distinct.values.close();
      }
    }
  }

  /**
   * A {@code countDistinct}. Its values are grouped by the keys and themselves, so even the values
   * of a single group can spill, and each such group then counts once.
   */
  private final class Distinct {
    private final int[] columns;
    private final int accumulator;
    private final boolean includeNulls;
    private final Grouping values;

    Distinct(Schema input, Measure measure, int accumulator, RunContext context) {
      this.accumulator = accumulator;
      includeNulls = measure.settings().includeNulls();
      columns = Arrays.copyOf(groupBy, groupBy.length + 1);
      columns[groupBy.length] = measure.column();
      values = new Grouping(Keys.typesOf(input, columns), List.of(), context);
    }

    void countInto(Grouping.Share share) throws IOException {
      values.read(
          groups -> {
            for (int batch = 0; batch < groups.batches(); batch++) {
              Batch rows = groups.state(batch);
              share.count(
                  accumulator, rows, includeNulls ? null : rows.column(groupBy.length).nulls());
            }
          });
      values.close();
    }
  }
}
