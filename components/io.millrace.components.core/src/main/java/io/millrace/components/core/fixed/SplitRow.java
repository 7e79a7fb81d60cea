package io.millrace.components.core.fixed;

import io.millrace.api.Output;
import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.Transform;
import io.millrace.api.control.Trait;
import io.millrace.api.data.Batch;
import io.millrace.api.data.BatchBuilder;
import io.millrace.api.data.Schema;
import io.millrace.api.expression.Expression;
import io.millrace.api.expression.Frame;
import io.millrace.api.lineage.Tracer;
import io.millrace.api.settings.Setting;
import io.millrace.components.core.Routing;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** SQL's {@code UNPIVOT}, with expressions. */
@Palette(
    name = "SplitRow",
    family = "Processing",
    help =
        "Makes several rows of each row, such as one for each of its quarter columns. If one of them fails, the input row is rejected and gives none.",
    aliases = {"tSplitRow", "unpivot", "melt"})
public final class SplitRow implements Transform<SplitRow.Settings> {
  public record Settings(
      @Setting(help = "The columns of the new rows.") Schema schema,
      @Setting(
              help =
                  "The new rows, each a Java expression for each column. A column that is left out is null.",
              min = 1)
          List<Map<String, Expression>> rows) {}

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public void plan(Settings settings, Planner planner) {
    for (int i = 0; i < settings.rows().size(); i++) {
      RowValues values = new RowValues(settings.schema(), settings.rows().get(i));
      values.declare(planner, Map.of(Expression.ROW, planner.input()), "rows", i);
      values.checkComplete(planner, "rows", i);
    }
    planner.output(Output.MAIN, settings.schema());
  }

  @Override
  public boolean has(Trait trait) {
    return trait == Trait.STATELESS;
  }

  @Override
  public void trace(Settings settings, Tracer tracer) {
    tracer.passes(List.of(), List.of());
    settings.rows().forEach(row -> row.forEach(tracer::computes));
  }

  @Override
  public Operator open(Settings settings, RunContext context) {
    int step = Math.max(1, Batch.TARGET_ROWS / settings.rows().size());
    return output ->
        (batch, position) -> {
          for (int from = 0; from < batch.size(); from += step) {
            split(settings, batch.slice(from, Math.min(batch.size(), from + step)), output);
          }
        };
  }

  private static void split(Settings settings, Batch batch, Output output) {
    int parts = settings.rows().size();
    Frame frame = Frame.of(batch);
    List<Batch> results = new ArrayList<>();
    for (Map<String, Expression> row : settings.rows()) {
      results.add(new RowValues(settings.schema(), row).evaluate(frame));
    }
    boolean[] failed = Routing.reject(output, batch, frame);
    BatchBuilder all = new BatchBuilder(settings.schema(), parts * batch.size());
    results.forEach(all::addAll);
    int[] order = new int[all.size()];
    int count = 0;
    for (int row = 0; row < batch.size(); row++) {
      for (int part = 0; part < parts && !failed[row]; part++) {
        order[count++] = part * batch.size() + row;
      }
    }
    if (count > 0) {
      output.emit(all.build().select(order, count));
    }
  }
}
