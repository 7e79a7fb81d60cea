package io.millrace.components.core.fixed;

import io.millrace.api.Output;
import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.Source;
import io.millrace.api.data.Schema;
import io.millrace.api.expression.Expression;
import io.millrace.api.settings.Editor;
import io.millrace.api.settings.Setting;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Rows that are written in the job itself. */
@Palette(
    name = "FixedFlowInput",
    family = "Input",
    help =
        "Gives rows that are written in the job: a table, one row of Java expressions, or delimited text.",
    aliases = {"tFixedFlowInput", "tRowGenerator", "constant", "inline"})
public final class FixedFlowInput implements Source<FixedFlowInput.Settings> {
  public record Settings(
      @Setting(help = "The columns.") Schema schema,
      @Setting(
              help =
                  "A table: each row is a list of cells in the schema's order, read by their column's type and pattern.",
              editor = Editor.ROWS)
          List<List<@Nullable String>> rows,
      @Setting(
              help =
                  "One row: a Java expression for each column, computed anew for each repeat. A column that is left out is null.")
          Map<String, Expression> values,
      @Setting(help = "How many times to give the rows.", defaultValue = "1", min = 0)
          long repeat) {}

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public void plan(Settings settings, Planner planner) {
    planner.output(Output.MAIN, settings.schema());
    if (!settings.values().isEmpty() && !settings.rows().isEmpty()) {
      planner.problem("give only one of rows and values", "values");
    }
    if (!settings.values().isEmpty()) {
      ComputedRows.plan(settings, planner);
    }
    LiteralRows.check(settings, planner);
  }

  @Override
  public Rows open(Settings settings, RunContext context) {
    return settings.values().isEmpty()
        ? new LiteralRows(settings)
        : new ComputedRows(settings, context.componentId());
  }
}
