package io.millrace.components.core.aggregate;

import io.millrace.api.Output;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.data.Batch;
import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.api.spread.Keyed;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The second half of an aggregation: it merges the results of each part of the input.
 *
 * @param merging the measures that do so, by their aggregate's name
 */
record Partials(AggregateRow whole, Map<String, Measure> merging)
    implements Keyed<AggregateRow.Settings> {
  /** Cuts an aggregation in two, or returns null if that would change a result. */
  static Keyed.@Nullable Halves<AggregateRow.Settings> of(
      AggregateRow whole, AggregateRow.Settings settings, Schema input) {
    Map<String, AggregateRow.Aggregate> first = new LinkedHashMap<>();
    Map<String, Measure> merging = new LinkedHashMap<>();
    List<Column> between = AggregateRow.groupColumns(input, settings.groupBy());
    for (Map.Entry<String, AggregateRow.Aggregate> entry : settings.aggregates().entrySet()) {
      String name = entry.getKey();
      Measure measure = Measure.of(name, entry.getValue(), input);
      DataType type = exactType(measure);
      if (type == null) {
        return null;
      }
      var partial = new AggregateRow.Aggregate(entry.getValue().value(), type, "", false);
      Column result = measure.output();
      Measure.Function function =
          measure.function() == Measure.Function.COUNT ? Measure.Function.SUM : measure.function();
      first.put(name, partial);
      merging.put(name, new Measure(function, between.size(), type, partial, result));
      between.add(new Column(name, type, result.required(), false, result.pattern(), null));
    }
    return new Keyed.Halves<>(
        new AggregateRow.Settings(settings.groupBy(), first),
        new Schema(between),
        new Partials(whole, merging));
  }

  /** The type in which a partial result loses nothing, or null if one value cannot hold it. */
  private static @Nullable DataType exactType(Measure measure) {
    return switch (measure.function()) {
      case COUNT -> DataType.LONG;
      case SUM -> measure.inputType().kind().isFloatingPoint() ? null : DataType.DECIMAL;
      case MIN, MAX -> measure.inputType();
      case FIRST, LAST -> measure.settings().includeNulls() ? null : measure.inputType();
      case COUNT_DISTINCT, AVG, STDDEV, LIST, LIST_DISTINCT -> null;
    };
  }

  /** Only the aggregate that {@link #carrying} adds has no partial results. */
  private List<Measure> measures(AggregateRow.Settings settings, Schema input) {
    List<Measure> measures = new ArrayList<>();
    settings
        .aggregates()
        .forEach(
            (name, aggregate) ->
                measures.add(
                    merging.containsKey(name)
                        ? merging.get(name)
                        : Measure.of(name, aggregate, input)));
    return measures;
  }

  @Override
  public Class<AggregateRow.Settings> settings() {
    return whole.settings();
  }

  @Override
  public void plan(AggregateRow.Settings settings, Planner planner) {
    List<Column> columns = AggregateRow.groupColumns(planner.input(), settings.groupBy());
    measures(settings, planner.input()).forEach(measure -> columns.add(measure.output()));
    planner.output(Output.MAIN, new Schema(columns));
  }

  @Override
  public Operator open(AggregateRow.Settings settings, RunContext context) {
    return AggregateRow.open(settings.groupBy(), measures(settings, context.input()), context);
  }

  @Override
  public boolean hasKeys(AggregateRow.Settings settings) {
    return whole.hasKeys(settings);
  }

  @Override
  public long[] hashes(AggregateRow.Settings settings, Batch rows) {
    return whole.hashes(settings, rows);
  }

  @Override
  public AggregateRow.Settings carrying(
      AggregateRow.Settings settings, Schema input, String place) {
    return whole.carrying(settings, input, place);
  }
}
