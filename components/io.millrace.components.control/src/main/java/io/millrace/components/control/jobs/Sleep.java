package io.millrace.components.control.jobs;

import io.millrace.api.Action;
import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.control.Trait;
import io.millrace.api.settings.Setting;
import io.millrace.components.control.Interruptible;

/** Waits. */
@Palette(
    name = "Sleep",
    family = "Orchestration",
    help = "Waits for a time.",
    aliases = {"tSleep", "pause", "wait"})
public final class Sleep implements Action<Sleep.Settings> {
  public record Settings(
      @Setting(help = "How long to wait, such as 0.5.", min = 0) double seconds) {}

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public boolean has(Trait trait) {
    return trait == Trait.REPEATABLE;
  }

  @Override
  public void plan(Settings settings, Planner planner) {}

  @Override
  public void run(Settings settings, RunContext context) throws Exception {
    Interruptible.run(context, () -> Thread.sleep(Math.round(settings.seconds() * 1000)));
  }
}
