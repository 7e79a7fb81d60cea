package io.millrace.components.core.fixed;

import io.millrace.api.Output;
import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.Source;
import io.millrace.api.data.Batch;
import io.millrace.api.data.Schema;
import io.millrace.api.expression.Expression;
import io.millrace.api.lineage.Tracer;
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
    aliases = {"tFixedFlowInput", "constant", "inline"})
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
      @Setting(
              help = "Rows as delimited text, one a line, read as a file's would be.",
              editor = Editor.TEXT)
          @Nullable String text,
      @Setting(
              help =
                  "What stands between the text's fields. Unless set, the one of comma, semicolon, tab and | that fits the schema.",
              shownWhen = "text")
          @Nullable String separator,
      @Setting(
              help = "Whether the text's first line names the columns.",
              defaultValue = "false",
              shownWhen = "text")
          boolean header,
      @Setting(
              help = "How many times to give the rows.",
              defaultValue = "1",
              min = 0,
              max = Integer.MAX_VALUE)
          long repeat) {}

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public void plan(Settings settings, Planner planner) {
    planner.output(Output.MAIN, settings.schema());
    String text = settings.text();
    boolean computed = !settings.values().isEmpty();
    if ((settings.rows().isEmpty() ? 0 : 1) + (computed ? 1 : 0) + (text == null ? 0 : 1) > 1) {
      planner.problem("give only one of rows, values and text", computed ? "values" : "text");
    }
    new InlineTable(settings).check(planner);
    if (computed) {
      RowValues values = new RowValues(settings.schema(), settings.values());
      values.declare(planner, Map.of(), "values");
      values.checkComplete(planner, "values");
    }
    if (text != null) {
      InlineText.check(text, settings, planner);
    }
  }

  @Override
  public void trace(Settings settings, Tracer tracer) {
    settings.values().forEach(tracer::computes);
  }

  @Override
  public Rows open(Settings settings, RunContext context) {
    if (!settings.values().isEmpty()) {
      return new ComputedRows(
          new RowValues(settings.schema(), settings.values()), settings.repeat(), null, context);
    }
    String text = settings.text();
    Batch table =
        text == null ? new InlineTable(settings).rows() : new InlineText(text, settings).rows();
    return new RepeatedRows(table, settings.repeat());
  }
}
