package io.millrace.components.core.fixed;

import io.millrace.api.Output;
import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.Source;
import io.millrace.api.data.Column;
import io.millrace.api.data.Schema;
import io.millrace.api.expression.Expression;
import io.millrace.api.lineage.Tracer;
import io.millrace.api.settings.Setting;
import java.util.Map;

/** Test data of any size. */
@Palette(
    name = "RowGenerator",
    family = "Input",
    help =
        "Makes up rows. A column without an expression gets random values of its type, or the row's number if it is a key. The same seed gives the same rows.",
    aliases = {"tRowGenerator", "fake", "test data", "range"})
public final class RowGenerator implements Source<RowGenerator.Settings> {
  public record Settings(
      @Setting(help = "The columns.") Schema schema,
      @Setting(help = "How many rows to make.", defaultValue = "100", min = 0) long rows,
      @Setting(
              help =
                  "A Java expression for some of the columns. It may read row.number, which counts from 1.")
          Map<String, Expression> values,
      @Setting(help = "Chooses the random values.", defaultValue = "0", advanced = true)
          long seed) {}

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public void plan(Settings settings, Planner planner) {
    planner.output(Output.MAIN, settings.schema());
    new RowValues(settings.schema(), settings.values())
        .declare(planner, Map.of(Expression.ROW, ComputedRows.NUMBER), "values");
    for (Column column : settings.schema().columns()) {
      if (!settings.values().containsKey(column.name())
          && !SampleValues.suffices(column, settings.rows())) {
        planner.problem(
            "the key "
                + column.name()
                + " cannot number "
                + settings.rows()
                + " rows as "
                + column.type()
                + "; give it a wider type, or an expression in values",
            "schema",
            column.name());
      }
    }
  }

  @Override
  public void trace(Settings settings, Tracer tracer) {
    settings.values().forEach(tracer::computes);
  }

  @Override
  public Rows open(Settings settings, RunContext context) {
    return new ComputedRows(
        new RowValues(settings.schema(), settings.values()),
        settings.rows(),
        new SampleValues(settings.seed()),
        context);
  }
}
