package io.millrace.components.jdbc.write;

import static java.util.Objects.requireNonNull;

import io.millrace.api.data.Batch;
import io.millrace.api.data.BatchBuilder;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.api.data.ValueException;
import io.millrace.components.jdbc.connect.Session;
import io.millrace.components.jdbc.dialect.Dialect;
import io.millrace.components.jdbc.dialect.TypeMap;
import io.millrace.components.jdbc.sql.Conversion;
import io.millrace.components.jdbc.sql.Declared;
import io.millrace.components.jdbc.sql.Statements;
import io.millrace.components.jdbc.sql.TableColumn;
import io.millrace.support.text.Json;
import io.millrace.support.text.ValueText;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Instant;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Compares rows with their current versions, and writes what has changed. */
final class DimensionChange implements Change {
  private final TypeMap types;
  private final VersionColumns layout;
  private final Schema schema;
  private final int[] key;
  private final int[] type1;
  private final int[] type2;
  private final int[] compared;
  private final String isCurrent;
  private final RowStatements everyVersion;
  private final RowStatements currentVersion;
  private final int inputWidth;
  private long lastSurrogate;

  DimensionChange(
      Session session, String table, Dimension dimension, Binding binding, VersionColumns layout)
      throws SQLException {
    this.layout = layout;
    Dialect dialect = session.dialect();
    types = dialect.types();
    inputWidth = binding.columns().size();
    schema = TableColumn.storedSchema(layout.all);
    key = binding.indexesOf(dimension.keys());
    type1 = binding.indexesOf(dimension.type1());
    type2 = binding.indexesOf(dimension.type2());
    compared = join(join(type1, type2), layout.start, layout.version);
    everyVersion = new RowStatements(session, table, layout.all, key);
    boolean openEnded = layout.endOfTime == null;
    isCurrent = openEnded ? dialect.quote(layout.all.get(layout.end).name()) + " IS NULL AND " : "";
    currentVersion =
        new RowStatements(session, table, layout.all, openEnded ? key : join(key, layout.end));
    if (layout.surrogate >= 0) {
      String name = dialect.quote(layout.all.get(layout.surrogate).name());
      String highest =
          Statements.value(session.connection(), "SELECT MAX(" + name + ") FROM " + table);
      lastSurrogate = highest.isEmpty() ? 0 : new BigDecimal(highest).longValueExact();
    }
  }

  /** Appends the indexes that are not -1. */
  private static int[] join(int[] first, int... more) {
    return IntStream.concat(Arrays.stream(first), Arrays.stream(more))
        .filter(index -> index >= 0)
        .toArray();
  }

  @Override
  public boolean isOneStep() {
    return false;
  }

  @Override
  public Outcome apply(Batch rows) throws SQLException {
    Outcome outcome = new Outcome();
    for (Batch rest = rows; rest.size() > 0; ) {
      BitSet repeats = Keys.repeats(rest, key);
      try {
        applyDistinct(Keys.select(rest, Keys.others(repeats, rest.size())), outcome);
      } catch (ValueException e) {
        throw new Refusal(e.code(), e.getMessage());
      }
      rest = Keys.select(rest, repeats);
    }
    return outcome;
  }

  private void applyDistinct(Batch rows, Outcome outcome) throws SQLException {
    BatchBuilder versions = new BatchBuilder(schema, rows.size());
    for (int row = 0; row < rows.size(); row++) {
      versions.addRow(firstVersion(rows, row));
    }
    Batch fresh = versions.build();
    Map<Integer, @Nullable Object[]> current = lookUp(fresh);
    BitSet overwritten = new BitSet();
    BitSet corrected = new BitSet();
    BatchBuilder closed = new BatchBuilder(schema);
    for (int row = 0; row < fresh.size(); row++) {
      @Nullable Object[] next = fresh.row(row);
      @Nullable Object[] old = current.get(row);
      if (old == null) {
        versions.addRow(numbered(next));
        continue;
      }
      overwritten.set(row, differ(old, next, type1));
      if (differ(old, next, type2)) {
        if (startsWith(old, next)) {
          corrected.set(row);
        } else {
          closed.addRow(closing(next));
          versions.addRow(numbered(following(old, next)));
        }
      }
    }
    int[] written = IntStream.range(0, layout.closing).toArray();
    int[] closes = join(new int[0], layout.closing, layout.active);
    outcome.updated +=
        run(everyVersion, everyVersion.update(type1, ""), Keys.select(fresh, overwritten))
            + run(
                currentVersion,
                currentVersion.update(type2, isCurrent),
                Keys.select(fresh, corrected))
            + run(currentVersion, currentVersion.update(closes, isCurrent), closed.build());
    outcome.inserted += run(everyVersion, everyVersion.insert(written), versions.build());
    if (Keys.mayHideRepeats(fresh, key)) {
      lookUp(fresh); // Refuses if two rows were one key after all.
    }
  }

  private static long run(RowStatements statements, RowStatements.Template template, Batch rows)
      throws SQLException {
    return RowChange.sum(statements.run(template, rows));
  }

  private @Nullable Object[] firstVersion(Batch rows, int row) throws Refusal {
    @Nullable Object[] values = Arrays.copyOf(rows.row(row), layout.all.size());
    if (layout.start >= inputWidth) {
      values[layout.start] = layout.now;
    } else if (values[layout.start] == null) {
      throw new Refusal(ValueException.REQUIRED, "the effective time is null");
    }
    values[layout.end] = layout.endOfTime;
    set(values, layout.active, true);
    set(values, layout.version, 1);
    return values;
  }

  private void set(@Nullable Object[] values, int index, Object value) {
    if (index >= 0) {
      values[index] = layout.stored(index, value);
    }
  }

  private @Nullable Object[] numbered(@Nullable Object[] values) {
    set(values, layout.surrogate, ++lastSurrogate);
    return values;
  }

  private @Nullable Object[] following(@Nullable Object[] old, @Nullable Object[] next) {
    if (layout.version >= 0 && old[layout.version] instanceof Number number) {
      set(next, layout.version, number.longValue() + 1);
    }
    return next;
  }

  private @Nullable Object[] closing(@Nullable Object[] next) {
    @Nullable Object[] values = next.clone();
    set(values, layout.closing, requireNonNull(next[layout.start]));
    set(values, layout.active, false);
    return values;
  }

  /** Whether both versions start at the same time, so that the new one corrects the old. */
  private boolean startsWith(@Nullable Object[] old, @Nullable Object[] next) throws Refusal {
    Object since = old[layout.start];
    int order =
        since == null ? 1 : instant(requireNonNull(next[layout.start])).compareTo(instant(since));
    if (order < 0) {
      throw new Refusal(
          "OUT_OF_ORDER",
          "the change is older than the current version, which starts at "
              + ValueText.format(requireNonNull(since)));
    }
    return order == 0;
  }

  private static Instant instant(Object time) {
    Object parsed = time instanceof String ? Conversion.convert(time, DataType.TIMESTAMP) : time;
    return (Instant) Conversion.convert(parsed, DataType.INSTANT);
  }

  private Map<Integer, @Nullable Object[]> lookUp(Batch fresh) throws SQLException {
    Map<Integer, @Nullable Object[]> found = new HashMap<>();
    List<String> names =
        Arrays.stream(compared).mapToObj(index -> layout.all.get(index).name()).toList();
    currentVersion.lookUp(
        fresh,
        names,
        isCurrent,
        (row, match) -> {
          @Nullable Object[] values = new Object[layout.all.size()];
          for (int at = 0; at < compared.length; at++) {
            TableColumn column = layout.all.get(compared[at]);
            Object value =
                types.readStored(match, at + 2, types.fetched(column, column.type().stored()));
            values[compared[at]] = value == null ? null : layout.stored(compared[at], value);
          }
          if (found.put(row, values) != null) {
            throw new Refusal(
                "SEVERAL_CURRENT", "the table has more than one current version of this key");
          }
        });
    return found;
  }

  private boolean differ(@Nullable Object[] old, @Nullable Object[] next, int[] indexes) {
    for (int index : indexes) {
      Declared type = layout.all.get(index).declared();
      if (!Objects.deepEquals(comparable(old[index], type), comparable(next[index], type))) {
        return true;
      }
    }
    return false;
  }

  /** Drops what the database changes by itself: padding, zeros at the end, and JSON's layout. */
  private static @Nullable Object comparable(@Nullable Object value, Declared type) {
    if (value instanceof String text && type.name().startsWith("json")) {
      try {
        return Json.parse(text);
      } catch (IllegalArgumentException notJson) {
        return text;
      }
    }
    if (value instanceof String text
        && (type.jdbcType() == Types.CHAR || type.jdbcType() == Types.NCHAR)) {
      return text.stripTrailing();
    }
    return value instanceof BigDecimal number ? number.stripTrailingZeros() : value;
  }
}
