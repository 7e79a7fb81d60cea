package io.millrace.components.core.filter;

import io.millrace.api.Output;
import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.Transform;
import io.millrace.api.control.Trait;
import io.millrace.api.data.Batch;
import io.millrace.api.data.DataType;
import io.millrace.api.data.LongVector;
import io.millrace.api.expression.Expression;
import io.millrace.api.expression.Frame;
import io.millrace.api.lineage.Tracer;
import io.millrace.api.lineage.Use;
import io.millrace.api.settings.Setting;
import io.millrace.components.core.Routing;
import java.util.Map;

/** Parts rows by a condition, without copying them. */
@Palette(
    name = "FilterRow",
    family = "Processing",
    help =
        "Sends the rows that meet a condition to main, and the others to else. A row for which the condition throws, or gives null, is rejected.",
    aliases = {"tFilterRow", "where"})
public final class FilterRow implements Transform<FilterRow.Settings> {
  private static final String ELSE = "else";

  public record Settings(
      @Setting(help = "A Java expression that is true or false, such as row.quantity >= 3.")
          Expression condition) {}

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public void plan(Settings settings, Planner planner) {
    planner.expression(
        settings.condition(), DataType.BOOLEAN, Map.of(Expression.ROW, planner.input()));
    planner.output(Output.MAIN, planner.input());
    planner.output(ELSE, planner.input());
  }

  @Override
  public boolean has(Trait trait) {
    return trait == Trait.STATELESS;
  }

  @Override
  public void trace(Settings settings, Tracer tracer) {
    tracer.dependsOn(Use.FILTER, settings.condition());
  }

  @Override
  public Operator open(Settings settings, RunContext context) {
    return output -> (batch, position) -> filter(settings.condition(), batch, output);
  }

  private static void filter(Expression condition, Batch batch, Output output) {
    Frame frame = Frame.of(batch);
    long[] answers = ((LongVector) condition.evaluate(frame, Expression.CONDITION)).values();
    if (frame.hasFailures()) {
      Routing.reject(output, batch, frame);
    }
    emit(Output.MAIN, 1, answers, frame, output);
    if (output.isLinked(ELSE)) {
      emit(ELSE, 0, answers, frame, output);
    }
  }

  private static void emit(String name, long answer, long[] answers, Frame frame, Output output) {
    int[] rows = new int[frame.size()];
    int count = choose(answer, answers, frame, rows);
    Routing.emit(output, name, frame.batch(Expression.ROW), rows, count);
  }

  /** A method of its own, or the JIT would compile all later components along with this loop. */
  private static int choose(long answer, long[] answers, Frame frame, int[] rows) {
    int count = 0;
    for (int row = 0; row < rows.length; row++) {
      // No branch on the answer, which the processor could not predict.
      rows[count] = row;
      count += frame.failure(row) == null ? 1 - (int) (answers[row] ^ answer) : 0;
    }
    return count;
  }
}
