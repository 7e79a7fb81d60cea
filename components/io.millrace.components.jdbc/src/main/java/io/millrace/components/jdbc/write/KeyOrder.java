package io.millrace.components.jdbc.write;

import io.millrace.api.data.Batch;
import io.millrace.api.data.LongVector;
import io.millrace.components.jdbc.connect.Session;
import io.millrace.components.jdbc.dialect.Dialect;
import io.millrace.components.jdbc.sql.TableColumn;
import io.millrace.components.jdbc.sql.TableName;
import io.millrace.components.jdbc.table.Catalog;
import io.millrace.components.jdbc.table.ForeignKey;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * H2 keeps a table in the order of a primary key that is one whole number, and rewrites a page for
 * each row that comes out of that order. Where nothing but speed can tell, its rows are sorted
 * first.
 *
 * @param column the key's place in the batches
 */
record KeyOrder(int column) {
  /** Returns null unless rows with different keys have no bearing on one another. */
  static @Nullable KeyOrder of(Session session, Shape shape, TableName table) throws SQLException {
    if (!session.dialect().has(Dialect.Trait.SLOW_OUT_OF_KEY_ORDER)) {
      return null;
    }
    Catalog catalog = new Catalog(session);
    List<String> primary = catalog.primaryKey(table);
    int column =
        primary.size() == 1 ? TableColumn.names(shape.columns()).indexOf(primary.get(0)) : -1;
    boolean independent =
        column >= 0
            && shape.columns().get(column).kind().isInteger()
            && (!shape.action().needsKey() || Arrays.equals(shape.key(), new int[] {column}))
            // A default may be a sequence's next number.
            && (!shape.action().inserts()
                || catalog.columns(table).size() == shape.columns().size())
            && catalog.indexes(table, true).stream().allMatch(primary::equals)
            && catalog.parents(table).stream().noneMatch(ForeignKey::refersToItsOwnTable)
            && !session.hasRows("SELECT 1 FROM INFORMATION_SCHEMA.TRIGGERS");
    return independent ? new KeyOrder(column) : null;
  }

  /** Rows of one key keep their order, and all do if the database is to number some. */
  int[] of(Batch rows) {
    LongVector keys = (LongVector) rows.column(column);
    IntStream all = IntStream.range(0, rows.size());
    return keys.nulls() != null
        ? all.toArray()
        : all.boxed()
            .sorted(Comparator.comparingLong(row -> keys.values()[row]))
            .mapToInt(row -> row)
            .toArray();
  }
}
