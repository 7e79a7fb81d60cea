package io.millrace.runtime.flow;

import io.millrace.api.Planner;
import io.millrace.api.Sink;
import io.millrace.api.SinkContext;
import io.millrace.api.data.Batch;
import io.millrace.api.settings.ErrorSettings;
import java.util.List;
import java.util.function.Consumer;

/** Stands in a task for whatever reads a link outside it. */
final class Tap implements Sink<Tap.Settings> {
  record Settings(Consumer<Batch> target) {}

  static BuiltStep<?> step(int channel, String link, Consumer<Batch> target) {
    return new BuiltStep<>(
        "#" + channel,
        new Tap(),
        new Settings(target),
        ErrorSettings.DEFAULTS,
        List.of(link),
        List.of());
  }

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public void plan(Settings settings, Planner planner) {}

  @Override
  public BatchWriter open(Settings settings, SinkContext context) {
    return (batch, rejects) -> settings.target().accept(batch);
  }
}
