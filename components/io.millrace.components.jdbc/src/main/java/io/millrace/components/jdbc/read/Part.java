package io.millrace.components.jdbc.read;

import io.millrace.api.Splits;
import io.millrace.api.data.Schema;
import io.millrace.components.jdbc.connect.Database;
import io.millrace.components.jdbc.connect.Session;
import io.millrace.components.jdbc.dialect.Dialect;
import io.millrace.components.jdbc.sql.Sql;
import io.millrace.components.jdbc.sql.TableName;
import io.millrace.components.jdbc.table.Catalog;
import java.io.Serializable;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one task of an engine reads.
 *
 * @param snapshot the name of the moment that all tasks read; null if there is only this one
 * @param first the number of its first split among {@code total}
 */
record Part(@Nullable String snapshot, List<Piece> pieces, int first, int total, boolean byPosition)
    implements Serializable {
  /** A {@link Selection} without its dialect. */
  record Piece(
      String label,
      @Nullable TableName table,
      @Nullable Sql query,
      @Nullable String partition,
      String clause,
      List<Sql> conditions)
      implements Serializable {
    static Piece of(Selection selection) {
      return new Piece(
          selection.label(),
          selection.table(),
          selection.query() == null ? null : portable(selection.query()),
          selection.partition(),
          selection.clause(),
          selection.conditions().stream().map(Piece::portable).toList());
    }

    /** Binding a value needs its column's type, but none of its limits. */
    private static Sql portable(Sql sql) {
      return new Sql(
          sql.parts().stream()
              .map(
                  part ->
                      part instanceof Sql.Value value && value.column() != null
                          ? new Sql.Value(
                              value.value(),
                              value.column().storedAs(value.column().type().stored()))
                          : part)
              .toList());
    }
  }

  /** Opens the part on a connection of its own. */
  Splits open(Database database, Schema schema, boolean bulk) throws Exception {
    Session session = database.openExisting();
    try {
      Dialect dialect = session.dialect();
      dialect.beginRead(session.connection());
      if (snapshot != null) {
        dialect.snapshot(snapshot).join(session.connection());
      }
      List<Selection> selections =
          pieces.stream()
              .map(
                  piece ->
                      new Selection(
                          dialect,
                          piece.label(),
                          piece.table(),
                          piece.query(),
                          piece.partition(),
                          piece.clause(),
                          piece.conditions()))
              .toList();
      Projection projection =
          Projection.of(
              schema,
              selections.get(0).columns(new Catalog(session)),
              selections.get(0),
              byPosition);
      PartReader reader =
          new PartReader(projection, new Splitter.Parts(selections, -1), false, bulk, database);
      reader.numberFrom(first, total);
      return closing(reader.inTurn(session), session, database);
    } catch (Exception e) {
      session.close();
      throw e instanceof SQLException failure
          ? database.failure("reading " + pieces.get(0).label(), failure)
          : e;
    }
  }

  private Splits closing(PartReader.InTurn rows, Session session, Database database) {
    return new Splits() {
      @Override
      public @Nullable Split next() {
        try {
          return rows.next();
        } catch (SQLException e) {
          throw database.failure("reading " + pieces.get(0).label(), e);
        }
      }

      @Override
      public void close() {
        try (session) {
          if (rows.isCutShort()) {
            session.cut();
          }
        } catch (SQLException e) {
          throw database.failure("closing " + pieces.get(0).label(), e);
        }
      }
    };
  }
}
