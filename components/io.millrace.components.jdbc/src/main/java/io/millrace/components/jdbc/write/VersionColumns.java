package io.millrace.components.jdbc.write;

import io.millrace.api.JobException;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Kind;
import io.millrace.api.data.ValueException;
import io.millrace.api.data.Vector;
import io.millrace.api.data.VectorBuilder;
import io.millrace.components.jdbc.sql.Conversion;
import io.millrace.components.jdbc.sql.Spelling;
import io.millrace.components.jdbc.sql.TableColumn;
import io.millrace.support.text.ValueText;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The layout of a version of a dimension's row: the input's columns, then those that JdbcScd writes
 * itself. An index is -1 for a column that the dimension does not have.
 */
final class VersionColumns {
  private static final List<ChronoUnit> FINEST_FIRST =
      List.of(
          ChronoUnit.MICROS,
          ChronoUnit.MILLIS,
          ChronoUnit.SECONDS,
          ChronoUnit.MINUTES,
          ChronoUnit.DAYS);

  final List<TableColumn> all;
  final int start;
  final int end;
  final int active;
  final int version;
  final int surrogate;

  /** The end column once more: what closing a version sets it to, while {@link #end} finds it. */
  final int closing;

  final @Nullable Object endOfTime;

  /** The run's start in the start column's type, or null if each row brings its own. */
  final @Nullable Object now;

  private final List<TableColumn> available;
  private final String table;

  VersionColumns(
      Dimension dimension, Binding binding, List<TableColumn> available, ZonedDateTime runStart) {
    this.available = available;
    table = "table " + dimension.table();
    all = new ArrayList<>(binding.columns());
    String effective = dimension.effective();
    start =
        effective == null ? add(dimension.startColumn()) : binding.indexesOf(List.of(effective))[0];
    end = add(dimension.endColumn());
    active = add(dimension.activeColumn());
    version = add(dimension.versionColumn());
    String key = dimension.surrogateKey();
    surrogate = add(key == null || Spelling.column(key, available, table).generated() ? null : key);
    closing = add(dimension.endColumn());
    try {
      now = effective == null ? fitting(runStart, all.get(start)) : null;
      endOfTime =
          dimension.endOfTime() == null ? null : stored(end, parseTime(dimension.endOfTime()));
    } catch (ValueException e) {
      throw new JobException(
          "startColumn, endColumn and endOfTime must hold dates or times: " + e.getMessage(), e);
    }
  }

  private int add(@Nullable String name) {
    if (name == null) {
      return -1;
    }
    all.add(Spelling.column(name, available, table));
    return all.size() - 1;
  }

  Object stored(int index, Object value) {
    return Conversion.convert(value, all.get(index).type().stored());
  }

  private static Object parseTime(String text) {
    return ValueText.parse(text.endsWith("Z") ? DataType.INSTANT : DataType.TIMESTAMP, text);
  }

  /** The time in the job's zone, as finely as the column can hold it. */
  private static Object fitting(ZonedDateTime time, TableColumn column) {
    DataType type = column.type().stored();
    for (ChronoUnit unit : type.kind() == Kind.DATE ? List.of(ChronoUnit.DAYS) : FINEST_FIRST) {
      ZonedDateTime cut = time.truncatedTo(unit);
      boolean absolute = column.type().natural().kind() == Kind.INSTANT;
      Object value = Conversion.convert(absolute ? cut.toInstant() : cut.toLocalDateTime(), type);
      VectorBuilder one = VectorBuilder.of(type, 1);
      one.add(value);
      Vector vector = one.build();
      if (column.type().limits().stream().allMatch(limit -> limit.admits(vector, 0))) {
        return value;
      }
    }
    throw ValueException.doesNotFit(time, type);
  }
}
