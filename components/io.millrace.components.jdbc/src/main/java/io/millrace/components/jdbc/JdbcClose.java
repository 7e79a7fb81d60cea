package io.millrace.components.jdbc;

import io.millrace.api.Action;
import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.control.Trait;
import io.millrace.api.settings.Setting;
import io.millrace.components.jdbc.connect.ConnectionSettings;
import io.millrace.components.jdbc.connect.Database;
import io.millrace.components.jdbc.transaction.SharedTransactions;
import org.jspecify.annotations.Nullable;

/** Closes a JdbcConnection. */
@Palette(
    name = "JdbcClose",
    family = "Databases",
    help =
        "Closes the connection of a JdbcConnection. If it holds changes that were neither committed nor rolled back, they are undone and the job fails.",
    aliases = {"tDBClose", "tJDBCClose"})
public final class JdbcClose implements Action<JdbcClose.Settings> {
  public record Settings(
      @Setting(help = SqlChecks.CONNECTION_HELP) @Nullable ConnectionSettings connection) {}

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public boolean has(Trait trait) {
    return trait == Trait.REPEATABLE;
  }

  @Override
  public void plan(Settings settings, Planner planner) {
    ConnectionSettings.plan(settings.connection(), planner);
  }

  @Override
  public void run(Settings settings, RunContext context) throws Exception {
    SharedTransactions.of(context).close(Database.of(settings.connection(), context));
  }
}
