package io.millrace.jobtests;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.millrace.api.Action;
import io.millrace.api.Component;
import io.millrace.api.JobException;
import io.millrace.api.Output;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.Sink;
import io.millrace.api.SinkContext;
import io.millrace.api.Source;
import io.millrace.api.Splits;
import io.millrace.api.Transform;
import io.millrace.api.control.Trait;
import io.millrace.api.data.Batch;
import io.millrace.model.plan.Step;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Takes a component's place. It needs none of that one's settings, and so no server or secret. */
abstract class StandIn implements Component<StandIn.NoSettings> {
  record NoSettings() {}

  /**
   * What a stand-in does.
   *
   * @param rows what its main output gives
   * @param values its counters, and what it publishes
   * @param fails the message that it fails with
   */
  record Part(@Nullable Batch rows, Map<String, Object> values, @Nullable String fails) {
    static final Part NOTHING = new Part(null, Map.of(), null);
  }

  private final Component<?> original;
  final Step checked;
  final Part part;

  private StandIn(Component<?> original, Step checked, Part part) {
    this.original = original;
    this.checked = checked;
    this.part = part;
  }

  static StandIn of(Component<?> original, Step checked, Part part) {
    if (original instanceof Source) {
      return new ForSource(original, checked, part);
    }
    if (original instanceof Transform) {
      return new ForTransform(original, checked, part);
    }
    return original instanceof Sink
        ? new ForSink(original, checked, part)
        : new ForAction(original, checked, part);
  }

  @Override
  public Class<NoSettings> settings() {
    return NoSettings.class;
  }

  @Override
  public boolean has(Trait trait) {
    return (trait == Trait.RUNS_FIRST || trait == Trait.RUNS_LAST) && original.has(trait);
  }

  @Override
  public void plan(NoSettings settings, Planner planner) {
    checked.counters().forEach(planner::counter);
    checked.values().forEach(planner::value);
    checked
        .outputs()
        .forEach(
            (name, schema) -> {
              if (!name.equals(Output.REJECT)) {
                planner.output(name, requireNonNullElse(schema, planner.input()));
              }
            });
    if (part.rows() != null) {
      planner.output(Output.MAIN, part.rows().schema());
    }
  }

  final void start(RunContext context) {
    part.values()
        .forEach(
            (name, value) -> {
              if (checked.values().containsKey(name)) {
                context.publish(name, value);
              } else {
                context.count(name, (Long) value);
              }
            });
    if (part.fails() != null) {
      throw new JobException(part.fails());
    }
  }

  final Splits givenRows() {
    Batch rows = requireNonNull(part.rows());
    return Splits.of(List.<Splits.Split>of(output -> output.emit(rows)));
  }

  private static final class ForSource extends StandIn implements Source<NoSettings> {
    ForSource(Component<?> original, Step checked, Part part) {
      super(original, checked, part);
    }

    @Override
    public Rows open(NoSettings settings, RunContext context) {
      start(context);
      return Rows.of(context.output(Output.MAIN), givenRows());
    }
  }

  private static final class ForTransform extends StandIn implements Transform<NoSettings> {
    ForTransform(Component<?> original, Step checked, Part part) {
      super(original, checked, part);
    }

    @Override
    public Operator open(NoSettings settings, RunContext context) {
      start(context);
      Worker discard = (batch, position) -> {};
      return new Operator() {
        @Override
        public Worker worker(Output output) {
          return discard;
        }

        @Override
        public Worker lookupWorker(String link) {
          return discard;
        }

        @Override
        public Splits finish() {
          return givenRows();
        }
      };
    }
  }

  private static final class ForSink extends StandIn implements Sink<NoSettings> {
    ForSink(Component<?> original, Step checked, Part part) {
      super(original, checked, part);
    }

    @Override
    public BatchWriter open(NoSettings settings, SinkContext context) {
      start(context);
      return (batch, rejects) -> {};
    }
  }

  private static final class ForAction extends StandIn implements Action<NoSettings> {
    ForAction(Component<?> original, Step checked, Part part) {
      super(original, checked, part);
    }

    @Override
    public void run(NoSettings settings, RunContext context) {
      start(context);
    }
  }
}
