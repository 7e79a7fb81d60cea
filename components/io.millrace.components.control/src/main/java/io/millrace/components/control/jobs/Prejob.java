package io.millrace.components.control.jobs;

import io.millrace.api.Action;
import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.control.Trait;

/** Marks what runs first. */
@Palette(
    name = "Prejob",
    family = "Orchestration",
    help = "Runs before all other subjobs, and so do those that follow it by triggers.",
    aliases = {"tPrejob", "setup"})
public final class Prejob implements Action<Prejob.Settings> {
  public record Settings() {}

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public boolean has(Trait trait) {
    return trait == Trait.RUNS_FIRST || trait == Trait.REPEATABLE;
  }

  @Override
  public void plan(Settings settings, Planner planner) {}

  @Override
  public void run(Settings settings, RunContext context) {}
}
