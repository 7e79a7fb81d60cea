package io.millrace.components.jdbc.read;

import static java.util.Objects.requireNonNullElse;

import io.millrace.api.data.Batch;
import io.millrace.api.data.BatchBuilder;
import io.millrace.api.data.Schema;
import io.millrace.api.data.ValueException;
import io.millrace.api.data.Vector;
import io.millrace.api.data.VectorBuilder;
import io.millrace.components.jdbc.connect.Session;
import io.millrace.components.jdbc.dialect.TypeMap;
import io.millrace.components.jdbc.sql.Cursor;
import io.millrace.components.jdbc.sql.Sql;
import io.millrace.components.jdbc.sql.TableColumn;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a result through plain JDBC. */
final class ResultCursor implements Cursor {
  private final PreparedStatement statement;
  private final ResultSet results;
  private final TypeMap types;
  private final TableColumn[] columns;
  private final int[] positions;
  private final Schema schema;
  private boolean ended;

  private record Misfit(int row, int column, String text) {}

  private record Rows(Batch batch, List<Misfit> misfits) implements Fetched {
    @Override
    public int size() {
      return batch.size();
    }

    @Override
    public Vector[] decode(Unreadable unreadable) {
      for (Misfit misfit : misfits) {
        unreadable.at(misfit.row(), misfit.column(), misfit.text());
      }
      Vector[] vectors = new Vector[batch.schema().size()];
      Arrays.setAll(vectors, batch::column);
      return vectors;
    }
  }

  /**
   * Runs a query.
   *
   * @param selected whether it gives just these columns, in order, rather than each at its position
   */
  ResultCursor(Session session, Sql query, List<TableColumn> columns, boolean selected)
      throws SQLException {
    this.columns = columns.toArray(new TableColumn[0]);
    types = session.dialect().types();
    positions = new int[columns.size()];

    for (int index = 0; index < positions.length; index++) {
      positions[index] = selected ? index + 1 : columns.get(index).position();
    }
    schema = TableColumn.storedSchema(columns);
    statement = session.prepare(query);
    statement.setFetchSize(session.dialect().fetchSize(session.connection()));
    results = statement.executeQuery();
  }

  @Override
  public @Nullable Fetched next() throws SQLException {
    BatchBuilder batch = new BatchBuilder(schema, Batch.TARGET_ROWS);
    List<Misfit> misfits = new ArrayList<>();
    while (!batch.isFull() && advance()) {
      for (int index = 0; index < columns.length; index++) {
        VectorBuilder values = batch.column(index);
        try {
          values.add(value(index));
        } catch (ValueException | DateTimeException | NumberFormatException | SQLException e) {
          if (e instanceof SQLException failure && !isAboutTheValue(failure)) {
            throw failure;
          }
          misfits.add(new Misfit(batch.size(), index, text(index)));
          values.addNull();
        }
      }
      batch.endRow();
    }
    return batch.size() == 0 ? null : new Rows(batch.build(), misfits);
  }

  private static boolean isAboutTheValue(SQLException failure) {
    String state = requireNonNullElse(failure.getSQLState(), "");
    // S1009 is Connector/J's, for a date with zeros.
    return failure instanceof SQLDataException || state.startsWith("22") || state.equals("S1009");
  }

  /** A value as text, or else the driver's complaint, which quotes it. */
  private String text(int index) throws SQLException {
    try {
      return String.valueOf(results.getString(positions[index]));
    } catch (SQLException | DateTimeException e) {
      if (e instanceof SQLException failure && !isAboutTheValue(failure)) {
        throw failure;
      }
      String complaint = String.valueOf(e.getMessage());
      return complaint.replaceFirst("(?s)^[^']*'([^']+)'.*", "$1");
    }
  }

  /** Moves to the next row, for those who want {@link #values} rather than batches. */
  boolean advance() throws SQLException {
    ended = ended || !results.next();
    return !ended;
  }

  /** The current row, or null if a value of it is null or fits no type. */
  @Nullable List<Object> values() throws SQLException {
    List<Object> values = new ArrayList<>();
    try {
      for (int index = 0; index < columns.length; index++) {
        Object value = value(index);
        if (value == null) {
          return null;
        }
        values.add(value);
      }
    } catch (ValueException | DateTimeException e) {
      return null;
    }
    return values;
  }

  private @Nullable Object value(int index) throws SQLException {
    return types.readStored(results, positions[index], columns[index]);
  }

  /** A result that is cut short ends with its connection; a driver might fetch all the rest. */
  @Override
  public void close() throws SQLException {
    if (ended) {
      statement.close();
    }
  }
}
