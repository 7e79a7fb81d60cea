package io.millrace.runtime.flow;

import static java.util.Objects.requireNonNull;

import io.millrace.api.Splits;
import io.millrace.api.Transform;
import io.millrace.api.data.Batch;
import org.jspecify.annotations.Nullable;

/** A transform of a running subjob. */
final class TransformNode extends Node {
  private Transform.@Nullable Operator operator;
  private int lookupsEnded;

  TransformNode(Planned<?> planned, Flow flow) {
    super(planned, flow);
  }

  @Override
  void open() throws Exception {
    operator = planned.openTransform(context);
    if (planned.step().lookups().isEmpty()) {
      operator.lookupsEnded();
    }
  }

  @Override
  synchronized Transform.Worker worker(Edge edge, Lane lane) throws Exception {
    String lookup = edge.lookup();
    if (lookup != null) {
      return requireNonNull(operator).lookupWorker(lookup);
    }
    Outlet outlet = new Outlet(this, lane);
    Transform.Worker worker = requireNonNull(operator).worker(outlet);
    return new Transform.Worker() {
      @Override
      public void accept(Batch batch, long position) throws Exception {
        worker.accept(batch, position);
        outlet.flushRejects();
      }

      @Override
      public void end() throws Exception {
        worker.end();
      }
    };
  }

  @Override
  void linkEnded(Edge edge) throws Exception {
    if (edge.lookup() != null && ++lookupsEnded == planned.step().lookups().size()) {
      requireNonNull(operator).lookupsEnded();
    }
  }

  @Override
  Splits finish() throws Exception {
    return requireNonNull(operator).finish();
  }

  @Override
  void close() throws Exception {
    try (Transform.Operator open = operator) {
      operator = null;
      super.close();
    }
  }
}
