package io.millrace.components.core.convert;

import io.millrace.api.Output;
import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.Transform;
import io.millrace.api.control.Trait;
import io.millrace.api.data.Column;
import io.millrace.api.data.Schema;
import io.millrace.api.expression.Frame;
import io.millrace.api.settings.Setting;
import io.millrace.components.core.Columns;
import io.millrace.components.core.Routing;
import io.millrace.support.delimited.value.NumberStyle;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** SQL's {@code CAST}, which rejects what it would have to alter. */
@Palette(
    name = "ConvertType",
    family = "Processing",
    help =
        "Gives columns another type. Text is read as a file's would be, and blank text becomes null. A row with a value that does not fit exactly is rejected.",
    aliases = {"tConvertType", "cast", "parse"})
public final class ConvertType implements Transform<ConvertType.Settings> {
  public record Settings(
      @Setting(
              help =
                  "The columns to convert, each with its new type. A pattern says how a date or time is spelt as text; ISO otherwise.")
          Schema columns,
      @Setting(
              help = "What stands before a number's fraction in text: a point or a comma.",
              defaultValue = ".")
          String decimalSeparator,
      @Setting(
              help = "What may stand between a number's groups of digits in text that is read.",
              defaultValue = "",
              advanced = true)
          String thousandsSeparator,
      @Setting(
              help =
                  "How to round a number that has more digits than its new type. Unless set, its row is rejected.",
              advanced = true)
          @Nullable RoundingMode rounding) {}

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public void plan(Settings settings, Planner planner) {
    Conversions.check(
        settings.columns(), settings.decimalSeparator(), settings.thousandsSeparator(), planner);
    if (settings.rounding() == RoundingMode.UNNECESSARY) {
      planner.problem("leave rounding out to reject the numbers that need it", "rounding");
    }
    List<Column> columns = new ArrayList<>();
    for (Column column : planner.input().columns()) {
      int index = settings.columns().indexOf(column.name());
      columns.add(index < 0 ? column : settings.columns().column(index));
    }
    planner.output(Output.MAIN, new Schema(columns));
  }

  @Override
  public boolean has(Trait trait) {
    return trait == Trait.STATELESS;
  }

  @Override
  public Operator open(Settings settings, RunContext context) {
    Schema schema = context.output(Output.MAIN);
    NumberStyle style =
        Conversions.style(settings.decimalSeparator(), settings.thousandsSeparator());
    Conversions conversions =
        new Conversions(context.input(), settings.columns(), style, settings.rounding());
    return output ->
        (batch, position) -> {
          Frame frame = Frame.of(batch);
          Routing.emitOrReject(
              output,
              batch,
              frame,
              Columns.replace(batch, conversions.apply(batch, frame), schema));
        };
  }
}
