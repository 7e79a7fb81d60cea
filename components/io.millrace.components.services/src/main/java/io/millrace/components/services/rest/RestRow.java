package io.millrace.components.services.rest;

import io.millrace.api.Output;
import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.Transform;
import io.millrace.api.control.Trait;
import io.millrace.api.data.Batch;
import io.millrace.api.data.BatchBuilder;
import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.api.data.ValueException;
import io.millrace.api.lineage.Tracer;
import io.millrace.api.lineage.Use;
import io.millrace.api.settings.Editor;
import io.millrace.api.settings.Setting;
import io.millrace.support.text.ValueText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A call for each row. */
@Palette(
    name = "RestRow",
    family = "Services",
    help =
        "Calls a web service once for each row, in order, and adds statusCode and response to it. A row whose answer is no success is rejected. Calls cannot be taken back if the job fails later.",
    aliases = {"tRESTClient", "http", "webhook"})
public final class RestRow implements Transform<RestRow.Settings> {
  private static final Pattern PLACE = Pattern.compile("\\{([^{}]+)}");
  private static final List<Column> ADDED =
      List.of(
          Column.of("statusCode", DataType.INT).asRequired(),
          Column.of("response", DataType.STRING));

  public record Settings(
      @Setting(help = "The service, or the name of a file in apis/.") Api api,
      @Setting(help = "HTTP's method.", defaultValue = "get") Method method,
      @Setting(
              help =
                  "What follows the api's address. {COLUMN} stands for a row's value, encoded, as in customers/{id}?at={day}.",
              defaultValue = "")
          String path,
      @Setting(
              help = "The column to send: text as it is, or a document as JSON.",
              editor = Editor.COLUMN)
          @Nullable String body,
      @Setting(help = Request.HEADERS, editor = Editor.PROPERTIES, advanced = true)
          Map<String, String> headers) {}

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public boolean has(Trait trait) {
    return trait == Trait.ACTS_OUTSIDE;
  }

  @Override
  public void plan(Settings settings, Planner planner) {
    settings.api().plan(planner);
    PLACE
        .matcher(settings.path())
        .results()
        .forEach(place -> planner.column(planner.input(), place.group(1), "path"));
    if (settings.body() != null) {
      planner.column(planner.input(), settings.body(), "body");
    }
    List<Column> columns = new ArrayList<>(planner.input().columns());
    for (Column added : ADDED) {
      if (planner.input().indexOf(added.name()) >= 0) {
        planner.problem(
            "the input has a column '"
                + added.name()
                + "' already; rename or drop it with a FilterColumns");
      } else {
        columns.add(added);
      }
    }
    planner.output(Output.MAIN, new Schema(columns));
    planner.sequential();
  }

  @Override
  public void trace(Settings settings, Tracer tracer) {
    List<String> sent =
        new ArrayList<>(
            PLACE.matcher(settings.path()).results().map(place -> place.group(1)).toList());
    if (settings.body() != null) {
      sent.add(settings.body());
    }
    ADDED.forEach(
        column -> tracer.derives(column.name(), Use.CONDITIONAL, "of the service's answer", sent));
  }

  @Override
  public Operator open(Settings settings, RunContext context) throws Exception {
    Session.refuseInTrial(settings.method(), context);
    Session session = new Session(settings.api(), context);
    Schema schema = context.output(Output.MAIN);
    return output ->
        (batch, position) -> {
          for (int row = 0; row < batch.size(); row++) {
            try {
              Answer answer = session.call(request(settings, batch, row));
              if (answer.succeeded()) {
                output.emit(withAnswer(batch.row(row), answer, schema));
              } else {
                output.reject(batch, row, "HTTP_" + answer.status(), answer.failure());
              }
            } catch (ValueException e) {
              output.reject(batch, row, e.code(), e.getMessage());
            }
          }
        };
  }

  private static Request request(Settings settings, Batch batch, int row) {
    String path =
        PLACE
            .matcher(settings.path())
            .replaceAll(
                place -> {
                  Object value = valueOf(place.group(1), batch, row);
                  String text = value == null ? "" : ValueText.format(value);
                  // Each of these would turn a call for one thing into a call for its whole
                  // collection.
                  if (text.matches("\\.{0,2}")
                      && settings.path().lastIndexOf('?', place.start()) < 0) {
                    throw new ValueException(
                        ValueException.INVALID,
                        "column "
                            + place.group(1)
                            + ": a part of a path cannot be null, empty or dots");
                  }
                  return Addresses.encode(text);
                });
    Object body = settings.body() == null ? null : valueOf(settings.body(), batch, row);
    return new Request(
        settings.method(),
        Addresses.of(settings.api(), path, Map.of()),
        settings.headers(),
        body == null ? null : ValueText.format(body));
  }

  private static @Nullable Object valueOf(String column, Batch batch, int row) {
    return batch.column(batch.schema().indexOf(column)).get(row);
  }

  private static Batch withAnswer(@Nullable Object[] input, Answer answer, Schema schema) {
    @Nullable Object[] values = Arrays.copyOf(input, schema.size());
    values[input.length] = answer.status();
    values[input.length + 1] = answer.text();
    BatchBuilder row = new BatchBuilder(schema, 1);
    row.addRow(values);
    return row.build();
  }
}
