package io.millrace.components.control.loops;

import io.millrace.api.Output;
import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.Source;
import io.millrace.api.Splits;
import io.millrace.api.control.Trait;
import io.millrace.api.data.Batch;
import io.millrace.api.data.BatchBuilder;
import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.api.expression.Expression;
import io.millrace.api.expression.Frame;
import io.millrace.api.settings.Setting;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Counts, for a forEach. */
@Palette(
    name = "Loop",
    family = "Orchestration",
    help =
        "Counts from one number to another, or for as long as a condition holds. Each row has the value, and the iteration from 1.",
    aliases = {"tLoop", "tInfiniteLoop", "for", "while"})
public final class Loop implements Source<Loop.Settings> {
  private static final Schema SCHEMA =
      Schema.of(
          Column.of("value", DataType.INT).asRequired(),
          Column.of("iteration", DataType.INT).asRequired());

  public record Settings(
      @Setting(help = "The first value.", defaultValue = "1") int start,
      @Setting(help = "The value not to go beyond.") @Nullable Integer end,
      @Setting(help = "What is added each time. It may be negative.", defaultValue = "1") int step,
      @Setting(
              help =
                  "Go on only while this is true. It is computed before each iteration, and may read that one's row.")
          @Nullable Expression condition) {}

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
    planner.output(Output.MAIN, SCHEMA);
    planner.globalKey("*_CURRENT_VALUE", "value");
    planner.globalKey("*_CURRENT_ITERATION", "iteration");
    planner.sequential();
    if (settings.condition() != null) {
      planner.expression(settings.condition(), DataType.BOOLEAN, Map.of(Expression.ROW, SCHEMA));
    } else if (settings.end() == null) {
      planner.problem("a Loop needs 'end' or 'condition'");
    } else if (settings.step() == 0) {
      planner.problem("with a step of 0, the loop would never reach its end", "step");
    }
  }

  @Override
  public Rows open(Settings settings, RunContext context) {
    return Rows.of(SCHEMA, Splits.of(List.of(output -> count(settings, output))));
  }

  private static void count(Settings settings, Output output) {
    Expression condition = settings.condition();
    BatchBuilder rows = new BatchBuilder(SCHEMA);
    long iteration = 1;
    for (long value = settings.start(); !isPast(value, settings); value += settings.step()) {
      rows.addRow(value, iteration++);
      if (condition != null) {
        Batch row = rows.build();
        if (!condition.holds("condition", Frame.of(row))) {
          return;
        }
        output.emit(row);
      } else if (rows.isFull()) {
        output.emit(rows.build());
      }
    }
    output.emit(rows.build());
  }

  private static boolean isPast(long value, Settings settings) {
    Integer end = settings.end();
    return end != null && (settings.step() < 0 ? value < end : value > end);
  }
}
