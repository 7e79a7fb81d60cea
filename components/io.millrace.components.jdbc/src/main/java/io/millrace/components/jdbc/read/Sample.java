package io.millrace.components.jdbc.read;

import io.millrace.api.data.Batch;
import io.millrace.api.data.BatchBuilder;
import io.millrace.api.data.Schema;
import io.millrace.components.jdbc.connect.Session;
import io.millrace.components.jdbc.sql.Conversion;
import io.millrace.components.jdbc.sql.Sql;
import io.millrace.components.jdbc.sql.TableColumn;
import io.millrace.components.jdbc.table.Catalog;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A query's columns and first rows, outside any job. */
public final class Sample {
  private Sample() {}

  /** With no rows wanted, the query is only described, where the driver can do that. */
  public static Batch of(Session session, Sql query, int rows) throws SQLException {
    Catalog catalog = new Catalog(session);
    List<TableColumn> columns = catalog.describe(query);
    Schema schema = TableRows.schemaOfQuery(catalog, columns);
    BatchBuilder sample = new BatchBuilder(schema);
    if (rows == 0) {
      return sample.build();
    }
    try (PreparedStatement statement = session.prepare(query)) {
      statement.setMaxRows(rows);
      try (ResultSet results = statement.executeQuery()) {
        while (results.next()) {
          @Nullable Object[] values = new Object[columns.size()];
          for (int index = 0; index < values.length; index++) {
            Object value =
                session.dialect().types().readStored(results, index + 1, columns.get(index));
            values[index] =
                value == null ? null : Conversion.convert(value, schema.column(index).type());
          }
          sample.addRow(values);
        }
      }
    }
    return sample.build();
  }
}
