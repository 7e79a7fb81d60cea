package io.millrace.runtime.flow;

import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.Sink;
import io.millrace.api.SinkContext;
import io.millrace.api.settings.ErrorSettings;
import java.io.Writer;
import java.util.List;

/** Stands in a task for a sink, or for whatever reads a link outside the task. */
final class Tap implements Sink<Tap.Settings> {
  interface Opener {
    Writer<?> open(RunContext context) throws Exception;
  }

  record Settings(Opener opener) {}

  static BuiltStep<?> step(String id, String link, ErrorSettings errors, Opener opener) {
    return new BuiltStep<>(id, new Tap(), new Settings(opener), errors, List.of(link), List.of());
  }

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public void plan(Settings settings, Planner planner) {}

  @Override
  public Writer<?> open(Settings settings, SinkContext context) throws Exception {
    return settings.opener().open(context);
  }
}
