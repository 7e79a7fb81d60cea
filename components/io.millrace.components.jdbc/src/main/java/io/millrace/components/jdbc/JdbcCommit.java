package io.millrace.components.jdbc;

import io.millrace.api.Action;
import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.components.jdbc.connect.ConnectionSettings;
import io.millrace.components.jdbc.connect.Database;
import io.millrace.components.jdbc.transaction.SharedTransactions;

/** Commits a JdbcConnection's transaction. */
@Palette(
    name = "JdbcCommit",
    family = "Databases",
    help = "Commits the transaction that a JdbcConnection opened.",
    aliases = {"tDBCommit", "tJDBCCommit"})
public final class JdbcCommit implements Action<Ending> {
  @Override
  public Class<Ending> settings() {
    return Ending.class;
  }

  @Override
  public void plan(Ending settings, Planner planner) {
    ConnectionSettings.plan(settings.connection(), planner);
  }

  @Override
  public void run(Ending settings, RunContext context) throws Exception {
    SharedTransactions.of(context)
        .commit(Database.of(settings.connection(), context), settings.close());
  }
}
