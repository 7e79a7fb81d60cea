package io.millrace.components.core.hash;

import static java.util.Objects.requireNonNull;

import io.millrace.api.JobException;
import io.millrace.api.Output;
import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.Transform;
import io.millrace.api.control.Trait;
import io.millrace.api.data.Batch;
import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.LongVector;
import io.millrace.api.data.Schema;
import io.millrace.api.data.Vector;
import io.millrace.api.expression.Expression;
import io.millrace.api.expression.Frame;
import io.millrace.api.lineage.OutputTracer;
import io.millrace.api.lineage.Tracer;
import io.millrace.api.lineage.Use;
import io.millrace.api.settings.Setting;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Runs a loop while a subjob's rows pass, which lets a lookup be read anew for each of them. */
@Palette(
    name = "RowLoop",
    family = "Orchestration",
    help =
        "Runs the subjobs whose forEach names it as each row arrives, before the next is made. With collect, the output numbered gives each row a number, and found gives what its iteration kept, under the same number.",
    aliases = {"reload at each row", "lateral join", "tFlowToIterate"})
public final class RowLoop implements Transform<RowLoop.Settings> {
  private static final String NUMBERED = "numbered";
  private static final String FOUND = "found";
  private static final Column VALUE = Column.of("value", DataType.OBJECT);

  /** Past this many, the cache starts anew, so that it cannot fill the memory. */
  private static final int MOST_CACHED = 100_000;

  public record Settings(
      @Setting(help = "What to put in globalMap before each iteration, by key.")
          Map<String, Expression> globalMap,
      @Setting(help = "The name under which a HashOutput in the loop keeps rows.")
          @Nullable String collect,
      @Setting(help = "The columns of those rows.", shownWhen = "collect") @Nullable Schema schema,
      @Setting(
              help = "The name of the column for the iteration's number.",
              defaultValue = "iteration",
              shownWhen = "collect")
          String number,
      @Setting(
              help =
                  "A row that gives globalMap the same values as an earlier one starts no iteration, and takes that one's number.",
              defaultValue = "false",
              shownWhen = "collect")
          boolean cache) {}

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public boolean has(Trait trait) {
    return trait == Trait.INTERLEAVES_LOOPS;
  }

  @Override
  public void plan(Settings settings, Planner planner) {
    planner.output(Output.MAIN, planner.input());
    planner.sequential();
    for (Expression value : settings.globalMap().values()) {
      planner.expression(value, DataType.OBJECT, Map.of(Expression.ROW, planner.input()));
    }
    if ((settings.collect() == null) != (settings.schema() == null)) {
      planner.problem(
          "collect and schema go together", settings.collect() == null ? "schema" : "collect");
    }
    if (settings.schema() != null) {
      planner.output(NUMBERED, withNumber(planner.input(), settings.number(), planner));
      planner.output(FOUND, withNumber(settings.schema(), settings.number(), planner));
    }
  }

  private static Schema withNumber(Schema schema, String number, Planner planner) {
    if (schema.indexOf(number) >= 0) {
      planner.problem(
          "there is a column '" + number + "' already; set number to another name", "number");
      return schema;
    }
    List<Column> columns = new ArrayList<>(schema.columns());
    columns.add(Column.of(number, DataType.LONG).asRequired());
    return new Schema(columns);
  }

  @Override
  public void trace(Settings settings, Tracer tracer) {
    String kept = settings.collect();
    if (kept == null) {
      return;
    }
    for (String output : List.of(NUMBERED, FOUND)) {
      tracer
          .output(output)
          .derives(settings.number(), Use.TRANSFORMATION, "the iteration's number", List.of());
    }
    OutputTracer found = tracer.output(FOUND);
    found.recalls(kept);
    settings.globalMap().values().forEach(value -> found.dependsOn(Use.JOIN, value));
  }

  @Override
  public Operator open(Settings settings, RunContext context) throws Exception {
    Shelf shelf = settings.collect() == null ? null : Shelf.named(settings.collect(), context);
    return output -> new Iterations(settings, context, shelf, output);
  }

  private static final class Iterations implements Worker {
    private final Settings settings;
    private final RunContext context;
    private final @Nullable Shelf shelf;
    private final Output output;
    private final Map<List<@Nullable Object>, Long> cached = new HashMap<>();
    private long count;

    Iterations(Settings settings, RunContext context, @Nullable Shelf shelf, Output output) {
      this.settings = settings;
      this.context = context;
      this.shelf = shelf;
      this.output = output;
    }

    @Override
    public void accept(Batch batch, long position) throws IOException {
      for (int index = 0; index < batch.size(); index++) {
        Batch row = batch.slice(index, index + 1);
        List<@Nullable Object> values = new ArrayList<>();
        Frame frame = Frame.of(row);
        for (Expression value : settings.globalMap().values()) {
          values.add(value.evaluate(frame, VALUE).get(0));
        }
        Frame.Failure failure = frame.failure(0);
        if (failure != null) {
          output.reject(row, 0, failure.code(), failure.message());
          continue;
        }
        Long earlier = cached.get(values);
        long number = earlier == null ? iterate(row, values) : earlier;
        if (shelf != null) {
          emit(NUMBERED, row, number);
        }
      }
    }

    private long iterate(Batch row, List<@Nullable Object> values) throws IOException {
      int index = 0;
      for (String key : settings.globalMap().keySet()) {
        context.control().globalMap().put(key, values.get(index++));
      }
      output.emit(row); // The loop runs inside this call.
      count++;
      if (shelf != null) {
        collect(shelf);
      }
      if (cached.size() == MOST_CACHED) {
        cached.clear();
      }
      if (settings.cache()) {
        cached.put(values, count);
      }
      return count;
    }

    private void collect(Shelf from) throws IOException {
      Shelf.Content content = from.takeNew();
      if (content == null && !context.allowEmpty() && !context.isTrial()) {
        throw new JobException(
            "no HashOutput kept rows as '"
                + settings.collect()
                + "' in this iteration; put one in the loop, or set allowEmpty if it may not run");
      }
      if (content != null) {
        Schema schema = requireNonNull(settings.schema());
        content.requireFit(schema);
        for (int number : content.batches()) {
          emit(FOUND, content.read(number, schema), count);
        }
      }
    }

    private void emit(String name, Batch rows, long number) {
      long[] numbers = new long[rows.size()];
      Arrays.fill(numbers, number);
      Vector last = new LongVector(DataType.LONG, numbers.length, null, numbers);
      int width = rows.schema().size();
      output.emit(
          name,
          Batch.lazy(
              context.output(name),
              rows.size(),
              index -> index < width ? rows.column(index) : last));
    }
  }
}
