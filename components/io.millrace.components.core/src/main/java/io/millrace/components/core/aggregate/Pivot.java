package io.millrace.components.core.aggregate;

import static java.util.Objects.requireNonNull;

import io.millrace.api.Output;
import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.Rejects;
import io.millrace.api.RunContext;
import io.millrace.api.Transform;
import io.millrace.api.data.Batch;
import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.api.data.ValueException;
import io.millrace.api.data.Vector;
import io.millrace.api.data.VectorBuilder;
import io.millrace.api.lineage.Tracer;
import io.millrace.api.lineage.Use;
import io.millrace.api.settings.Editor;
import io.millrace.api.settings.Setting;
import io.millrace.components.core.Columns;
import io.millrace.components.core.keys.KeyTable;
import io.millrace.components.core.keys.Keys;
import io.millrace.support.delimited.value.FieldParser;
import io.millrace.support.text.ValueText;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Turns the values of one column into columns. */
@Palette(
    name = "Pivot",
    family = "Processing",
    help =
        "Gives one row for each group, with a column for each listed value of the pivot column. A row with another value is rejected.",
    aliases = {"tPivotToColumnsDelimited", "crosstab"})
public final class Pivot implements Transform<Pivot.Settings> {
  private static final String NOT_LISTED = "VALUE_NOT_LISTED";

  public record Settings(
      @Setting(help = "The columns whose values make a group.", editor = Editor.COLUMN)
          List<String> groupBy,
      @Setting(
              help = "The column whose value says which new column a row counts towards.",
              editor = Editor.COLUMN)
          String pivot,
      @Setting(help = "The new columns by name, each with its value of the pivot column.", min = 1)
          Map<String, String> columns,
      @Setting(
              help =
                  "What fills each new column: an aggregate of AggregateRow, such as sum(amount).")
          AggregateRow.Aggregate aggregate) {}

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public void plan(Settings settings, Planner planner) {
    Schema input = planner.input();
    List<String> groupBy = Columns.check(planner, settings.groupBy(), "groupBy");
    Columns.checkComparable(planner, groupBy, "groupBy");
    int pivot = planner.column(input, settings.pivot(), "pivot");
    if (pivot >= 0) {
      Columns.checkComparable(planner, List.of(settings.pivot()), "pivot");
      checkValues(settings, input.column(pivot), planner);
    }
    Column result = Column.of("result", DataType.OBJECT);
    try {
      result = Measure.of("result", settings.aggregate(), input).output();
    } catch (IllegalArgumentException e) {
      planner.problem(requireNonNull(e.getMessage()), "aggregate", "value");
    }
    if (settings.aggregate().includeNulls()) {
      planner.problem("includeNulls does not apply to a Pivot", "aggregate", "includeNulls");
    }
    List<Column> columns = AggregateRow.groupColumns(input, groupBy);
    for (String name : settings.columns().keySet()) {
      if (groupBy.contains(name)) {
        planner.problem(
            "'" + name + "' is also a groupBy column; choose another name", "columns", name);
      } else {
        columns.add(result.withName(name));
      }
    }
    planner.output(Output.MAIN, new Schema(columns));
  }

  private static void checkValues(Settings settings, Column pivot, Planner planner) {
    Set<Object> seen = new HashSet<>();
    for (Map.Entry<String, String> column : settings.columns().entrySet()) {
      try {
        if (planner.isKnown("columns", column.getKey())
            && !seen.add(normal(FieldParser.of(pivot).parse(column.getValue())))) {
          planner.problem("another column has this value", "columns", column.getKey());
        }
      } catch (ValueException e) {
        planner.problem(e.getMessage(), "columns", column.getKey());
      }
    }
  }

  private static Object normal(Object value) {
    return value instanceof BigDecimal decimal ? decimal.stripTrailingZeros() : value;
  }

  @Override
  public void trace(Settings settings, Tracer tracer) {
    AggregateRow.traceGroups(settings.groupBy(), tracer);
    settings
        .columns()
        .forEach(
            (name, value) -> {
              String how =
                  settings.aggregate().value() + " where " + settings.pivot() + " is " + value;
              tracer.derives(name, Use.AGGREGATION, how, Measure.columnsOf(settings.aggregate()));
              tracer.derives(name, Use.CONDITIONAL, "", List.of(settings.pivot()));
            });
  }

  @Override
  public Operator open(Settings settings, RunContext context) {
    Schema input = context.input();
    int value = Measure.of("result", settings.aggregate(), input).column();
    Spread spread =
        new Spread(settings, input, value == Count.ROWS ? input.indexOf(settings.pivot()) : value);
    List<Measure> measures = new ArrayList<>();
    int[] groupBy = new int[settings.groupBy().size()];
    Arrays.setAll(groupBy, index -> index);
    for (String name : settings.columns().keySet()) {
      measures.add(Measure.of(name, settings.aggregate(), input).over(spread.schema, name));
    }
    return new GroupedRows(
        new Aggregation(spread.schema, groupBy, measures, context), context, false, spread);
  }

  /**
   * Gives each new column the values of its own rows, and null, which aggregates skip, elsewhere.
   */
  private static final class Spread implements GroupedRows.Preparation {
    private final Schema schema;
    private final int[] groupBy;
    private final Column pivot;
    private final int pivotIndex;
    private final int value;
    private final KeyTable listed;

    Spread(Settings settings, Schema input, int value) {
      this.value = value;
      groupBy = Columns.indexes(input, settings.groupBy());
      pivotIndex = input.indexOf(settings.pivot());
      pivot = input.column(pivotIndex);
      List<Column> columns = AggregateRow.groupColumns(input, settings.groupBy());
      VectorBuilder values = VectorBuilder.of(pivot.type(), settings.columns().size());
      for (Map.Entry<String, String> column : settings.columns().entrySet()) {
        columns.add(Column.of(column.getKey(), input.column(value).type()));
        values.add(FieldParser.of(pivot).parse(column.getValue()));
      }
      schema = new Schema(columns);
      listed = new KeyTable(List.of(pivot.type()));
      listed.add(keysOf(values.build()));
    }

    private Keys keysOf(Vector values) {
      return new Keys(List.of(pivot.type())).load(new Vector[] {values}, values.size());
    }

    @Override
    public Batch prepare(Batch rows, Rejects rejects) {
      int[] targets = listed.find(keysOf(rows.column(pivotIndex)));
      int[] kept = new int[rows.size()];
      int count = 0;
      for (int row = 0; row < rows.size(); row++) {
        if (targets[row] != KeyTable.ABSENT) {
          kept[count++] = row;
        } else {
          Object found = rows.column(pivotIndex).get(row);
          rejects.reject(
              rows,
              row,
              NOT_LISTED,
              "no column is listed for the "
                  + pivot.name()
                  + " "
                  + (found == null ? "null" : ValueException.quote(ValueText.format(found))));
        }
      }
      int size = count;
      return Batch.lazy(
          schema,
          size,
          index ->
              index < groupBy.length
                  ? rows.column(groupBy[index]).select(kept, size)
                  : rows.column(value)
                      .select(rowsOf(index - groupBy.length, targets, kept, size), size));
    }

    private static int[] rowsOf(int column, int[] targets, int[] kept, int size) {
      int[] own = new int[size];
      for (int i = 0; i < size; i++) {
        own[i] = targets[kept[i]] == column ? kept[i] : -1;
      }
      return own;
    }
  }
}
