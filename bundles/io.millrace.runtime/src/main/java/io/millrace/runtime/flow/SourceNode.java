package io.millrace.runtime.flow;

import static java.util.Objects.requireNonNull;

import io.millrace.api.Output;
import io.millrace.api.Source;
import io.millrace.api.Splits;
import io.millrace.api.Transform;
import io.millrace.api.spread.Divisible;
import org.jspecify.annotations.Nullable;

/** A source of a running subjob. */
final class SourceNode extends Node {
  private Source.@Nullable Rows unread;
  private @Nullable Region region;

  SourceNode(Planned<?> planned, Flow flow) {
    super(planned, flow);
  }

  @Override
  void open() throws Exception {
    unread = planned.openSource(context);
    planned.output(Output.MAIN, unread.schema());
  }

  @Override
  Transform.Worker worker(Edge edge, Lane lane) {
    throw new IllegalStateException("a source has no input");
  }

  Source.Rows rows() {
    return requireNonNull(unread);
  }

  /** Leaves the reading to an engine's tasks. */
  void divide(Region tasks) {
    region = tasks;
  }

  @Override
  boolean emitsInTasks() {
    return region != null;
  }

  @Override
  boolean isReady() {
    return region == null || region.isReady();
  }

  @Override
  Splits finish() {
    Splits rows = rows();
    unread = null;
    return region == null ? rows : region.splits((Divisible.Whole) rows);
  }

  @Override
  void close() throws Exception {
    if (unread != null) {
      finish().close();
    }
    super.close();
  }

  @Override
  boolean rejectedEveryRow() {
    return rowsRejected.get() > 0 && rowsIn.get() == 0;
  }

  @Override
  void uncountRow() {
    // Only the rows that a source emits are counted.
  }
}
