package io.millrace.components.jdbc;

import io.millrace.api.Action;
import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.control.Trait;
import io.millrace.components.jdbc.connect.ConnectionSettings;
import io.millrace.components.jdbc.connect.Database;
import io.millrace.components.jdbc.transaction.SharedTransactions;

/** Undoes a JdbcConnection's transaction. */
@Palette(
    name = "JdbcRollback",
    family = "Databases",
    help = "Undoes the transaction that a JdbcConnection opened, if it is still open.",
    aliases = {"tDBRollback", "tJDBCRollback"})
public final class JdbcRollback implements Action<Ending> {
  @Override
  public Class<Ending> settings() {
    return Ending.class;
  }

  @Override
  public boolean has(Trait trait) {
    return trait == Trait.REPEATABLE;
  }

  @Override
  public void plan(Ending settings, Planner planner) {
    ConnectionSettings.plan(settings.connection(), planner);
  }

  @Override
  public void run(Ending settings, RunContext context) throws Exception {
    SharedTransactions.of(context)
        .rollback(Database.of(settings.connection(), context), settings.close());
  }
}
