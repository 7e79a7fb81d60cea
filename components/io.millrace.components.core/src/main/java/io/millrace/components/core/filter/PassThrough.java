package io.millrace.components.core.filter;

import io.millrace.api.Output;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.Transform;
import io.millrace.api.control.Trait;

/** A component that only gives a place on the canvas to what links do by themselves. */
public abstract class PassThrough implements Transform<PassThrough.Settings> {
  public record Settings() {}

  @Override
  public final Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public final void plan(Settings settings, Planner planner) {
    planner.output(Output.MAIN, planner.input());
  }

  @Override
  public final boolean has(Trait trait) {
    return trait == Trait.STATELESS;
  }

  @Override
  public final Operator open(Settings settings, RunContext context) {
    return output -> (batch, position) -> output.emit(batch);
  }
}
