package io.millrace.components.hbase.layout;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.api.Planner;
import io.millrace.api.data.Column;
import io.millrace.api.data.Kind;
import io.millrace.api.data.Schema;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Where a schema's columns lie in a table's row. It loads none of HBase's classes. */
public final class Layout {
  private static final Pattern FAMILY = Pattern.compile("[^.:/\\\\\\p{Cntrl}][^:/\\\\\\p{Cntrl}]*");
  private static final int LONGEST_FAMILY = Byte.MAX_VALUE;

  private final Schema schema;
  private final LayoutSettings settings;
  private final List<Integer> keyColumns;
  private final ZoneId zone;
  private final RowKey key;
  private final List<CellColumn> cells = new ArrayList<>();

  private Layout(
      Schema schema, LayoutSettings settings, ZoneId zone, boolean keyAsCells, boolean reading) {
    this.zone = zone;
    this.schema = schema;
    this.settings = settings;
    keyColumns =
        settings.rowKey().isEmpty()
            ? IntStream.range(0, schema.size()).filter(i -> schema.column(i).key()).boxed().toList()
            : settings.rowKey().stream().map(schema::indexOf).filter(i -> i >= 0).toList();
    key = new RowKey(schema, keyColumns.stream().mapToInt(i -> i).toArray(), settings, zone);
    for (int index = 0; index < schema.size(); index++) {
      Column column = schema.column(index);
      boolean mapped = settings.mapping().containsKey(column.name());
      if (!keyColumns.contains(index) || keyAsCells || (mapped && !reading)) {
        cells.add(cellOf(index, reading ? column.sourceName() : column.name()));
      }
    }
    cells.sort(CellColumn.STORED_ORDER);
  }

  /** A key column is also a cell if {@code keyAsCells} or the mapping says so. */
  public static Layout forWriting(
      Schema schema, LayoutSettings settings, ZoneId zone, boolean keyAsCells) {
    return new Layout(schema, settings, zone, keyAsCells, false);
  }

  public static Layout forReading(Schema schema, LayoutSettings settings, ZoneId zone) {
    return new Layout(schema, settings, zone, false, true);
  }

  private CellColumn cellOf(int index, String name) {
    Column column = schema.column(index);
    CellSetting mapped =
        settings.mapping().getOrDefault(column.name(), new CellSetting(null, null));
    String[] cell = Objects.requireNonNullElse(mapped.cell(), settings.family()).split(":", 2);
    return new CellColumn(
        index,
        column,
        cell[0].getBytes(UTF_8),
        (cell.length > 1 ? cell[1] : name).getBytes(UTF_8),
        Codec.of(column, Objects.requireNonNullElse(mapped.format(), settings.cells()), zone));
  }

  public RowKey key() {
    return key;
  }

  /** In the order in which HBase stores them. */
  public List<CellColumn> cells() {
    return cells;
  }

  /** The cells' families in order; where there are only key columns, the default family. */
  public List<String> families() {
    return cells.isEmpty()
        ? List.of(settings.family())
        : cells.stream().map(cell -> new String(cell.family(), UTF_8)).distinct().toList();
  }

  /** Reports the settings' mistakes. */
  public void check(Planner planner) {
    for (int i = 0; i < settings.rowKey().size(); i++) {
      String name = settings.rowKey().get(i);
      planner.column(schema, name, "rowKey", i);
      if (settings.rowKey().indexOf(name) < i) {
        planner.problem("the row key has " + name + " twice", "rowKey", i);
      }
    }
    if (planner.isKnown("keySeparator")
        && !settings.keySeparator().matches("[\\p{ASCII}&&[^\\\\]]")) {
      planner.problem("keySeparator must be one ASCII character other than \\", "keySeparator");
    }
    checkFamily(settings.family(), planner, "family");
    settings
        .mapping()
        .forEach(
            (name, mapped) -> {
              planner.column(schema, name, "mapping", name);
              if (mapped.cell() != null) {
                checkFamily(mapped.cell().split(":", 2)[0], planner, "mapping", name);
              }
            });
    for (Column column : schema.columns()) {
      if (column.type().kind() == Kind.OBJECT) {
        planner.problem(
            "column "
                + column.name()
                + " is an object, which has no form in HBase; give it another type");
      }
    }
  }

  /** Reports columns whose cells something else would overwrite. */
  public void checkDistinctCells(Planner planner) {
    for (CellColumn cell : cells) {
      if (cell.qualifier().length == 0) {
        planner.problem(
            "the cell needs a qualifier; the one without marks a row of nulls",
            "mapping",
            cell.column().name());
      }
    }
    for (int i = 1; i < cells.size() && planner.isKnown("mapping"); i++) {
      CellColumn cell = cells.get(i);
      String before = cells.get(i - 1).column().name();
      if (CellColumn.STORED_ORDER.compare(cells.get(i - 1), cell) == 0) {
        planner.problem(
            before + " and " + cell.column().name() + " would share the cell " + cell.cell(),
            "mapping",
            settings.mapping().containsKey(before) ? before : cell.column().name());
      }
    }
  }

  private static void checkFamily(String family, Planner planner, Object... path) {
    if (planner.isKnown(path)
        && (!FAMILY.matcher(family).matches() || family.getBytes(UTF_8).length > LONGEST_FAMILY)) {
      planner.problem(
          "'"
              + family
              + "' cannot name a column family: it takes 1 to 127 bytes, no : / or \\, and no . in front",
          path);
    }
  }
}
