package io.millrace.components.core.aggregate;

import io.millrace.api.Output;
import io.millrace.api.Rejects;
import io.millrace.api.RunContext;
import io.millrace.api.Splits;
import io.millrace.api.Transform;
import io.millrace.api.data.Batch;
import io.millrace.api.data.Schema;
import io.millrace.components.core.Columns;
import io.millrace.components.core.keys.Pieces;
import java.io.IOException;

/** An aggregation as a component's operator: its results by name, in the planned output's order. */
final class GroupedRows implements Transform.Operator {
  private final Aggregation aggregation;
  private final Schema output;
  private final Preparation preparation;
  private volatile boolean givesRows;

  /** Turns input rows into those that are aggregated, of which there may be fewer. */
  interface Preparation {
    Batch prepare(Batch rows, Rejects rejects);
  }

  /** With {@code evenIfEmpty}, an aggregation without keys gives its row for an empty input too. */
  GroupedRows(
      Aggregation aggregation, RunContext context, boolean evenIfEmpty, Preparation preparation) {
    this.aggregation = aggregation;
    this.preparation = preparation;
    output = context.output(Output.MAIN);
    givesRows = evenIfEmpty;
  }

  @Override
  public Transform.Worker worker(Output target) {
    Transform.Worker worker = aggregation.worker(target);
    return (batch, position) -> {
      Batch rows = preparation.prepare(batch, target);
      if (rows.size() > 0) {
        givesRows = true;
        worker.accept(rows, position);
      }
    };
  }

  @Override
  public Splits finish() throws IOException {
    int[] order = Columns.indexes(aggregation.output(), output.names());
    return givesRows
        ? Pieces.map(aggregation.finish(), groups -> Columns.pick(groups, order, output))
        : Splits.NONE;
  }

  @Override
  public void close() throws IOException {
    aggregation.close();
  }
}
