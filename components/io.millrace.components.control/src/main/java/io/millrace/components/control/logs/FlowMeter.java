package io.millrace.components.control.logs;

import static java.util.Objects.requireNonNullElse;

import io.millrace.api.Output;
import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.Splits;
import io.millrace.api.Transform;
import io.millrace.api.settings.Setting;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Counts the rows of a link. */
@Palette(
    name = "FlowMeter",
    family = "Logs",
    help = "Passes rows on, and tells FlowMeterCatcher how many there were.",
    aliases = {"tFlowMeter", "count"})
public final class FlowMeter implements Transform<FlowMeter.Settings> {
  public record Settings(
      @Setting(help = "What the count is called. Default: the component's ID.")
          @Nullable String name) {}

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public void plan(Settings settings, Planner planner) {
    planner.output(Output.MAIN, planner.input());
  }

  @Override
  public Operator open(Settings settings, RunContext context) {
    AtomicLong rows = new AtomicLong();
    return new Operator() {
      @Override
      public Worker worker(Output output) {
        return (batch, position) -> {
          rows.addAndGet(batch.size());
          output.emit(batch);
        };
      }

      @Override
      public Splits finish() {
        context
            .control()
            .measured(requireNonNullElse(settings.name(), context.componentId()), rows.get());
        return Splits.NONE;
      }
    };
  }
}
