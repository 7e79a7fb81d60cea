package io.millrace.components.jdbc;

import io.millrace.api.Action;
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
          boolean ownTransaction) {}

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
    } catch (RuntimeException e) {
      transaction.abort();
      throw e;
    }
    context.count(StatementWriter.AFFECTED, affected);
  }

  private static long runAll(List<Sql> statements, Session session, RunContext context) {
    long affected = 0;
    for (int index = 0; index < statements.size(); index++) {
      try {
        affected += run(statements.get(index).bind(context), session);
      } catch (SQLException e) {
        String which =
            statements.size() == 1
                ? "the statement"
                : "statement " + (index + 1) + " of " + statements.size();
        throw session.database().failure("running " + which, e);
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
