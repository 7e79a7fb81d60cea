package io.millrace.components.jdbc;

import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.Sink;
import io.millrace.api.SinkContext;
import io.millrace.api.settings.Editor;
import io.millrace.api.settings.Setting;
import io.millrace.components.jdbc.connect.ConnectionSettings;
import io.millrace.components.jdbc.connect.Database;
import io.millrace.components.jdbc.sql.SqlScanner;
import io.millrace.components.jdbc.transaction.SubjobTransaction;
import io.millrace.components.jdbc.write.StatementWriter;
import java.io.Writer;
import org.jspecify.annotations.Nullable;

/** Runs statements for each row. */
@Palette(
    name = "JdbcRowOutput",
    family = "Databases",
    help =
        "Runs SQL statements or calls a procedure for each row, in one transaction. A row that the database refuses is rejected alone.",
    aliases = {"tDBRow", "tJDBCRow", "tDBSP", "procedure"})
public final class JdbcRowOutput implements Sink<JdbcRowOutput.Settings> {
  public record Settings(
      @Setting(help = SqlChecks.CONNECTION_HELP) @Nullable ConnectionSettings connection,
      @Setting(
              help =
                  "Statements, with semicolons between. :name binds the row's column of that name, or else a context value.",
              editor = Editor.SQL)
          String sql,
      @Setting(help = "Rows in a JDBC batch.", defaultValue = "2000", advanced = true, min = 1)
          int batchSize,
      @Setting(help = SqlChecks.OWN_TRANSACTION_HELP, defaultValue = "false", advanced = true)
          boolean ownTransaction) {}

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public void plan(Settings settings, Planner planner) {
    ConnectionSettings.plan(settings.connection(), planner);
    SqlChecks.check("sql", settings.sql(), false, planner.input(), settings.connection(), planner);
    planner.counter(StatementWriter.AFFECTED);
  }

  @Override
  public Writer<?> open(Settings settings, SinkContext context) throws Exception {
    Database database = Database.of(settings.connection(), context);
    return StatementWriter.open(
        SqlScanner.statements(settings.sql(), database.dialect().syntax()),
        settings.batchSize(),
        SubjobTransaction.join(database, settings.ownTransaction(), context),
        context);
  }
}
