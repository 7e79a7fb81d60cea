package io.millrace.runtime.flow;

import io.millrace.api.Output;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.Source;
import io.millrace.api.Splits;
import io.millrace.api.data.Schema;
import io.millrace.api.settings.ErrorSettings;
import java.util.List;
import java.util.Map;

/** Stands in a task for the component that its rows come from. */
final class Feed implements Source<Feed.Settings> {
  interface Opener {
    Splits open(RunContext context) throws Exception;
  }

  record Settings(Map<String, Schema> outputs, Opener opener) {}

  static BuiltStep<?> step(
      String id, Map<String, Schema> outputs, ErrorSettings errors, Opener opener) {
    return new BuiltStep<>(
        id, new Feed(), new Settings(outputs, opener), errors, List.of(), List.of());
  }

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public void plan(Settings settings, Planner planner) {
    settings.outputs().forEach(planner::output);
  }

  @Override
  public Rows open(Settings settings, RunContext context) throws Exception {
    return Rows.of(
        settings.outputs().getOrDefault(Output.MAIN, Schema.EMPTY),
        settings.opener().open(context));
  }
}
