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

/** Opens a transaction that outlasts its subjob. */
@Palette(
    name = "JdbcConnection",
    family = "Databases",
    help =
        "Opens one transaction across subjobs. Every later component with the same connection joins it, until JdbcCommit or JdbcRollback.",
    aliases = {"tDBConnection", "tJDBCConnection", "begin", "transaction"})
public final class JdbcConnection implements Action<JdbcConnection.Settings> {
  public record Settings(
      @Setting(help = SqlChecks.CONNECTION_HELP) @Nullable ConnectionSettings connection,
      @Setting(
              help = "Only try the login, and leave each later subjob to commit by itself.",
              defaultValue = "false",
              advanced = true)
          boolean autoCommit) {}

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
    Database database = Database.of(settings.connection(), context);
    if (settings.autoCommit()) {
      database.open().close();
      return;
    }
    SharedTransactions all = SharedTransactions.of(context);
    all.begin(database, context);
    context.control().hold(all.asHeld(database));
  }
}
