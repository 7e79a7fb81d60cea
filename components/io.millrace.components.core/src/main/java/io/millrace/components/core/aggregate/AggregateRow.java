package io.millrace.components.core.aggregate;

import static java.util.Objects.requireNonNull;

import io.millrace.api.Output;
import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.data.Batch;
import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.api.lineage.Tracer;
import io.millrace.api.lineage.Use;
import io.millrace.api.settings.Editor;
import io.millrace.api.settings.Setting;
import io.millrace.api.settings.Shorthand;
import io.millrace.api.spread.Keyed;
import io.millrace.components.core.Columns;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** SQL's {@code GROUP BY}. */
@Palette(
    name = "AggregateRow",
    family = "Processing",
    help =
        "Gives one row for each group of rows, with counts, sums and other aggregates. Groups come out in the order in which they first appear.",
    aliases = {"tAggregateRow", "tAggregateSortedRow", "group by"})
public final class AggregateRow implements Keyed<AggregateRow.Settings> {
  /** The settings of an AggregateRow. */
  public record Settings(
      @Setting(
              help =
                  "The columns whose values make a group. With none, the whole input is one group, even if it is empty.",
              editor = Editor.COLUMN)
          List<String> groupBy,
      @Setting(help = "The further columns of the result, by name.")
          Map<String, Aggregate> aggregates) {}

  /** One computed column. */
  public record Aggregate(
      @Shorthand
          @Setting(
              help =
                  "One of count(), count(c), countDistinct(c), sum(c), min(c), max(c), avg(c), stddev(c), first(c), last(c), list(c) and listDistinct(c), where c is a column.")
          String value,
      @Setting(
              help =
                  "The result's type, in place of the function's own. An average, a deviation or a floating-point sum is rounded to it; any other result must fit exactly.")
          @Nullable DataType type,
      @Setting(help = "What list puts between its values.", defaultValue = ",", advanced = true)
          String separator,
      @Setting(
              help =
                  "Let first and last give a null, countDistinct count null as a value, and list write it as the text null.",
              defaultValue = "false",
              advanced = true)
          boolean includeNulls) {}

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public void plan(Settings settings, Planner planner) {
    Schema input = planner.input();
    List<String> grouped = Columns.check(planner, settings.groupBy(), "groupBy");
    Columns.checkComparable(planner, grouped, "groupBy");
    if (settings.groupBy().isEmpty() && settings.aggregates().isEmpty()) {
      planner.problem("give groupBy, aggregates or both");
    }
    List<Column> columns = groupColumns(input, grouped);
    for (Map.Entry<String, Aggregate> entry : settings.aggregates().entrySet()) {
      String name = entry.getKey();
      if (grouped.contains(name)) {
        planner.problem(
            "'" + name + "' is also a groupBy column; choose another name", "aggregates", name);
        continue;
      }
      try {
        columns.add(Measure.of(name, entry.getValue(), input).output());
      } catch (IllegalArgumentException e) {
        planner.problem(requireNonNull(e.getMessage()), "aggregates", name, "value");
        columns.add(Column.of(name, DataType.OBJECT));
      }
    }
    planner.output(Output.MAIN, new Schema(columns));
  }

  @Override
  public boolean hasKeys(Settings settings) {
    return !settings.groupBy().isEmpty();
  }

  @Override
  public long[] hashes(Settings settings, Batch rows) {
    return KeyHashes.of(rows, settings.groupBy(), List.of());
  }

  @Override
  public Settings carrying(Settings settings, Schema input, String place) {
    String name = place;
    while (settings.aggregates().containsKey(name)) {
      name += "_";
    }
    Map<String, Aggregate> aggregates = new LinkedHashMap<>(settings.aggregates());
    aggregates.put(name, new Aggregate("min(" + place + ")", null, "", false));
    return new Settings(settings.groupBy(), aggregates);
  }

  @Override
  public @Nullable Halves<Settings> halves(Settings settings, Schema input) {
    return Partials.of(this, settings, input);
  }

  /** Some of the group's columns do not identify a result row, so all are keys or none is. */
  static List<Column> groupColumns(Schema input, List<String> names) {
    boolean allKeys = true;
    for (String name : names) {
      allKeys &= input.column(input.indexOf(name)).key();
    }
    List<Column> columns = new ArrayList<>();
    for (String name : names) {
      Column column = input.column(input.indexOf(name));
      columns.add(
          new Column(name, column.type(), column.required(), allKeys, column.pattern(), null));
    }
    return columns;
  }

  @Override
  public void trace(Settings settings, Tracer tracer) {
    traceGroups(settings.groupBy(), tracer);
    settings
        .aggregates()
        .forEach(
            (name, aggregate) ->
                tracer.derives(
                    name, Use.AGGREGATION, aggregate.value(), Measure.columnsOf(aggregate)));
  }

  static void traceGroups(List<String> groupBy, Tracer tracer) {
    tracer.passes(List.of(), List.of());
    tracer.dependsOn(Use.GROUP_BY, groupBy);
    groupBy.forEach(name -> tracer.derives(name, Use.IDENTITY, "", List.of(name)));
  }

  @Override
  public Operator open(Settings settings, RunContext context) {

    List<Measure> measures = new ArrayList<>();
    for (Map.Entry<String, Aggregate> entry : settings.aggregates().entrySet()) {
      measures.add(Measure.of(entry.getKey(), entry.getValue(), context.input()));
    }
    return open(settings.groupBy(), measures, context);
  }

  static Operator open(List<String> groupBy, List<Measure> measures, RunContext context) {
    Schema input = context.input();
    int[] keys = Columns.indexes(input, groupBy);
    return new GroupedRows(
        new Aggregation(input, keys, measures, context), context, true, (rows, rejects) -> rows);
  }
}
