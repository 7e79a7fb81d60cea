package io.millrace.components.core.log;

import io.millrace.api.Rejects;
import io.millrace.api.data.Batch;
import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.api.data.Vector;
import io.millrace.api.data.VectorBuilder;
import io.millrace.support.text.ValueText;
import java.io.IOException;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Spells some columns by their patterns before another layout prints them. */
final class DatesAsText<T> implements Layout<T> {
  private final Layout<T> layout;
  private final Schema schema;
  private final Map<Integer, DateTimeFormatter> formats = new HashMap<>();

  DatesAsText(Layout<T> layout, Schema schema, Map<String, String> patterns) {
    this.layout = layout;
    this.schema = schema;
    patterns.forEach(
        (column, pattern) ->
            formats.put(
                schema.indexOf(column), ValueText.pattern(pattern).withZone(ZoneOffset.UTC)));
  }

  /** The columns as they are printed. */
  static Schema schema(Schema input, Map<String, String> patterns) {
    List<Column> columns = new ArrayList<>();
    for (Column column : input.columns()) {
      columns.add(
          patterns.containsKey(column.name()) ? Column.of(column.name(), DataType.STRING) : column);
    }
    return new Schema(columns);
  }

  @Override
  public void begin() {
    layout.begin();
  }

  @Override
  public T render(Batch batch, Rejects rejects) throws IOException {
    Vector[] vectors = new Vector[schema.size()];
    Arrays.setAll(vectors, batch::column);
    formats.forEach(
        (column, format) -> {
          VectorBuilder texts = VectorBuilder.of(DataType.STRING, batch.size());
          for (int row = 0; row < batch.size(); row++) {
            Object value = batch.column(column).get(row);
            texts.add(
                value == null
                    ? null
                    : format.format(
                        value instanceof LocalDate day
                            ? day.atStartOfDay()
                            : (TemporalAccessor) value));
          }
          vectors[column] = texts.build();
        });
    return layout.render(Batch.of(schema, batch.size(), vectors), rejects);
  }

  @Override
  public void print(T rendered) {
    layout.print(rendered);
  }

  @Override
  public void end() {
    layout.end();
  }
}
