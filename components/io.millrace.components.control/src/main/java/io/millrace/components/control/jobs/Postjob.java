package io.millrace.components.control.jobs;

import io.millrace.api.Action;
import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.control.Trait;

/** Marks what runs last. */
@Palette(
    name = "Postjob",
    family = "Orchestration",
    help =
        "Runs after all other subjobs, even if one failed, and so do those that follow it by triggers.",
    aliases = {"tPostjob", "finally", "cleanup"})
public final class Postjob implements Action<Postjob.Settings> {
  public record Settings() {}

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public boolean has(Trait trait) {
    return trait == Trait.RUNS_LAST || trait == Trait.REPEATABLE;
  }

  @Override
  public void plan(Settings settings, Planner planner) {}

  @Override
  public void run(Settings settings, RunContext context) {}
}
