package io.millrace.components.jdbc.write;

import io.millrace.api.data.Batch;
import io.millrace.components.jdbc.connect.Session;
import io.millrace.components.jdbc.dialect.Dialect;
import io.millrace.components.jdbc.postgres.PostgresText;
import io.millrace.components.jdbc.sql.Statements;
import io.millrace.components.jdbc.sql.TableColumn;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Has PostgreSQL insert rows one by one, each under a savepoint, and say which it refused. From
 * here that would take two round trips a row.
 */
final class TrialsOnServer implements Change {
  private static final String BODY =
      """
      #variable_conflict use_variable
      DECLARE millrace_trial record;
      BEGIN
        FOR millrace_trial IN SELECT * FROM %s s ORDER BY s.%s LOOP
          BEGIN
            %s;
          EXCEPTION WHEN OTHERS THEN
            GET STACKED DIAGNOSTICS millrace_state = RETURNED_SQLSTATE, millrace_message = MESSAGE_TEXT,
              millrace_detail = PG_EXCEPTION_DETAIL, millrace_hint = PG_EXCEPTION_HINT;
            millrace_index := millrace_trial.%2$s;
            RETURN NEXT;
          END;
        END LOOP;
      END
      """;

  private final Session session;
  private final Scratch stage;
  private final String function;

  private TrialsOnServer(Session session, Scratch stage) {
    this.session = session;
    this.stage = stage;
    function = stage.name() + "_trials()";
  }

  /** Returns null if the database, or the user's privileges, permit no such function. */
  static @Nullable TrialsOnServer create(Session session, Shape shape, Scratch stage)
      throws SQLException {
    Dialect dialect = session.dialect();
    TrialsOnServer trials = new TrialsOnServer(session, stage);
    String values =
        "VALUES (" + dialect.list("millrace_trial.", TableColumn.names(shape.columns())) + ")";
    String body =
        BODY.formatted(
            stage.name(), Scratch.ROW, dialect.insert(shape.table(), shape.columns(), values));
    String create =
        "CREATE FUNCTION "
            + trials.function
            + " RETURNS TABLE (millrace_index int, millrace_state text, millrace_message text,"
            + " millrace_detail text, millrace_hint text) LANGUAGE plpgsql AS "
            + PostgresText.literal(body);
    return session.optionally(() -> session.execute(create)) == null ? null : trials;
  }

  @Override
  public Outcome apply(Batch rows) throws SQLException {
    stage.fill(rows);
    Outcome outcome = new Outcome();
    for (List<String> refusal :
        Statements.rows(session.connection(), "SELECT * FROM " + function)) {
      String message =
          refusal.get(2) + line("Detail", refusal.get(3)) + line("Hint", refusal.get(4));
      SQLException failure = new SQLException(message, refusal.get(1));
      if (!session.dialect().isRefusal(failure)) {
        throw failure;
      }
      outcome.refused.put(Integer.valueOf(refusal.get(0)), failure);
    }
    outcome.inserted = (long) rows.size() - outcome.refused.size();
    return outcome;
  }

  /** As the driver adds it to a message. */
  private static String line(String label, String text) {
    return text.isEmpty() ? "" : "\n  " + label + ": " + text;
  }

  void drop() throws SQLException {
    session.execute("DROP FUNCTION " + function);
  }
}
