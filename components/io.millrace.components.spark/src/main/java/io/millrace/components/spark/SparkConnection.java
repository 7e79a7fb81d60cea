package io.millrace.components.spark;

import io.millrace.api.Action;
import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.control.Trait;
import io.millrace.api.settings.Setting;
import io.millrace.support.spark.SparkInstance;

/** Tells the engine which Spark to use, in a job that has no other Spark component. */
@Palette(
    name = "SparkConnection",
    family = "Spark",
    help =
        "Names the Spark that runs the job under --engine spark. Under the local engine it does nothing.",
    aliases = {"tSparkConfiguration"})
public final class SparkConnection implements Action<SparkConnection.Settings> {
  static final String HELP =
      "The Spark instance: a name in connections, or its settings. Unless set, a Spark inside the job.";
  static final String MASTER_HELP =
      "A master that takes the place of the connection's. Without either, local[*].";

  public record Settings(
      @Setting(help = "The Spark instance: a name in connections, or its settings.")
          SparkInstance connection)
      implements SparkInstance.User {
    @Override
    public SparkInstance spark() {
      return connection;
    }
  }

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public void plan(Settings settings, Planner planner) {
    // Spark's library comes with the engine, so a local run goes without.
  }

  @Override
  public boolean has(Trait trait) {
    return trait == Trait.STAYS_INSIDE;
  }

  @Override
  public void run(Settings settings, RunContext context) {
    // The engine reads the settings when it first needs Spark.
  }
}
