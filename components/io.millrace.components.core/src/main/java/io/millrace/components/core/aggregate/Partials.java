package io.millrace.components.core.aggregate;

import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.api.spread.Keyed;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Cuts an aggregation into one of each part of the input, and one of those results. */
final class Partials {
  private Partials() {}

  /** The column that holds an aggregate's partial results. No job can have one of that name. */
  static String columnOf(String aggregate) {
    return '\0' + aggregate;
  }

  static Keyed.@Nullable Halves<AggregateRow.Settings> of(
      AggregateRow.Settings settings, Schema input) {
    Map<String, AggregateRow.Aggregate> first = new LinkedHashMap<>();
    Map<String, AggregateRow.Aggregate> second = new LinkedHashMap<>();
    List<Column> between = AggregateRow.groupColumns(input, settings.groupBy());
    for (Map.Entry<String, AggregateRow.Aggregate> entry : settings.aggregates().entrySet()) {
      Measure measure = Measure.of(entry.getKey(), entry.getValue(), input);
      DataType type = exactType(measure);
      if (type == null) {
        return null;
      }
      String name = columnOf(entry.getKey());
      String call = entry.getValue().value();
      Column result = measure.output();
      first.put(name, new AggregateRow.Aggregate(call, type, "", false));
      between.add(new Column(name, type, result.required(), false, result.pattern(), null));
      second.put(entry.getKey(), new AggregateRow.Aggregate(call, result.type(), "", false));
    }
    return new Keyed.Halves<>(
        new AggregateRow.Settings(settings.groupBy(), first),
        new Schema(between),
        new AggregateRow.Settings(settings.groupBy(), second));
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
}
