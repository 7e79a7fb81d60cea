package io.millrace.components.jdbc;

import io.millrace.api.Action;
import io.millrace.api.JobException;
import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.data.Schema;
import io.millrace.api.settings.Editor;
import io.millrace.api.settings.Setting;
import io.millrace.components.jdbc.connect.ConnectionSettings;
import io.millrace.components.jdbc.connect.Database;
import io.millrace.components.jdbc.connect.Session;
import io.millrace.components.jdbc.sql.Sql;
import io.millrace.components.jdbc.sql.SqlScanner;
import io.millrace.components.jdbc.sql.Statements;
import io.millrace.components.jdbc.transaction.SharedTransactions;
import io.millrace.components.jdbc.transaction.SubjobTransaction;
import io.millrace.components.jdbc.write.StatementWriter;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs statements once. */
@Palette(
    name = "JdbcRow",
    family = "Databases",
    help =
        "Runs SQL statements or calls procedures, in one transaction. JdbcRowOutput does so for each row of a flow.",
    aliases = {"tDBRow", "tJDBCRow", "tDBSP", "execute sql", "procedure"})
public final class JdbcRow implements Action<JdbcRow.Settings> {
  public record Settings(
      @Setting(help = SqlChecks.CONNECTION_HELP) @Nullable ConnectionSettings connection,
      @Setting(
              help = "Statements, with semicolons between. :name binds a context value.",
              editor = Editor.SQL)
          String sql,
      @Setting(
              help =
                  "Commit each statement by itself, on a connection of its own, as VACUUM and procedures that commit need.",
              defaultValue = "false",
              advanced = true)
          boolean autoCommit,
      @Setting(help = SqlChecks.OWN_TRANSACTION_HELP, defaultValue = "false", advanced = true)
          boolean ownTransaction,
      @Setting(
              help =
                  "Fail if the database refuses a statement. Otherwise that is a warning, and the statements are undone; inside a JdbcConnection's transaction it always fails.",
              defaultValue = "true")
          boolean dieOnError) {}

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public void plan(Settings settings, Planner planner) {
    ConnectionSettings.plan(settings.connection(), planner);
    SqlChecks.check("sql", settings.sql(), false, Schema.EMPTY, settings.connection(), planner);
    planner.counter(StatementWriter.AFFECTED);
  }

  @Override
  public void run(Settings settings, RunContext context) throws Exception {
    Database database = Database.of(settings.connection(), context);
    boolean shared =
        !settings.ownTransaction() && SharedTransactions.of(context).find(database) != null;
    try {
      run(settings, database, context);
    } catch (Refused refused) {
      if (settings.dieOnError() || shared) {
        throw refused.failure;
      }
      context.warn(String.valueOf(refused.failure.getMessage()));
    }
  }

  /** Tells a statement's failure from that of the login or the commit. */
  private static final class Refused extends RuntimeException {
    final JobException failure;

    Refused(JobException failure) {
      this.failure = failure;
    }
  }

  private static void run(Settings settings, Database database, RunContext context)
      throws Exception {
    List<Sql> statements = SqlScanner.statements(settings.sql(), database.dialect().syntax());
    if (settings.autoCommit()) {
      try (Session session = database.open()) {
        context.onCancel(session::cut);
        session.connection().setAutoCommit(true);
        context.count(StatementWriter.AFFECTED, runAll(statements, session, context));
      }
      return;
    }
    SubjobTransaction transaction =
        SubjobTransaction.begin(database, settings.ownTransaction(), context);
    long affected;
    try {
      affected = runAll(statements, transaction.session(), context);
      transaction.prepare();
      transaction.commit();
    } catch (RuntimeException | SQLException e) {
      transaction.abort();
      throw e;
    }
    context.count(StatementWriter.AFFECTED, affected);
  }

  private static long runAll(List<Sql> statements, Session session, RunContext context)
      throws SQLException {
    long affected = 0;
    for (int index = 0; index < statements.size(); index++) {
      try {
        affected += run(statements.get(index).bind(context), session);
      } catch (SQLException e) {
        String which =
            statements.size() == 1
                ? "the statement"
                : "statement " + (index + 1) + " of " + statements.size();
        JobException failure = session.database().failure("running " + which, e);
        throw session.isGone() ? failure : new Refused(failure);
      }
    }
    return affected;
  }

  private static long run(Sql sql, Session session) throws SQLException {
    if (sql.values().isEmpty()) {
      // Not all statements can be prepared, and some that are lose their effect when it closes.
      try (Statement statement = session.connection().createStatement()) {
        return Statements.drain(statement, statement.execute(sql.text("?")));
      }
    }
    try (PreparedStatement statement = session.prepare(sql)) {
      return Statements.drain(statement, statement.execute());
    }
  }
}
