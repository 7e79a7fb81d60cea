package io.millrace.components.core.aggregate;

import io.millrace.api.Output;
import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.Transform;
import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.api.lineage.Tracer;
import io.millrace.api.lineage.Use;
import io.millrace.api.settings.Editor;
import io.millrace.api.settings.Setting;
import io.millrace.components.core.Columns;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The reverse of Normalize. */
@Palette(
    name = "Denormalize",
    family = "Processing",
    help =
        "Makes one row of the rows that agree in all other columns, joining the values of some columns into a list. Nulls are left out of a list.",
    aliases = {"tDenormalize", "tDenormalizeSortedRow", "concatenate", "implode"})
public final class Denormalize implements Transform<Denormalize.Settings> {
  public record Settings(
      @Setting(
              help = "The columns whose values are joined. They become text.",
              editor = Editor.COLUMN,
              min = 1)
          List<String> columns,
      @Setting(help = "What stands between two values.", defaultValue = ",") String separator,
      @Setting(help = "Another separator for some of the columns.", advanced = true)
          Map<String, String> separators,
      @Setting(help = "List each value only once.", defaultValue = "false") boolean distinct,
      @Setting(
              help = "Write a null as the text null, as Talend does.",
              defaultValue = "false",
              advanced = true)
          boolean includeNulls) {}

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public void plan(Settings settings, Planner planner) {
    List<String> listed = Columns.check(planner, settings.columns(), "columns");
    Columns.checkComparable(planner, Columns.except(planner.input(), listed), "columns");
    for (String name : settings.separators().keySet()) {
      if (!settings.columns().contains(name)) {
        planner.problem("'" + name + "' is not among the columns", "separators", name);
      }
    }
    List<Column> columns = new ArrayList<>();
    for (Column column : planner.input().columns()) {
      columns.add(
          listed.contains(column.name()) ? Column.of(column.name(), DataType.STRING) : column);
    }
    planner.output(Output.MAIN, new Schema(columns));
  }

  @Override
  public void trace(Settings settings, Tracer tracer) {
    tracer.dependsOn(Use.GROUP_BY, Columns.except(tracer.input(), settings.columns()));
    settings
        .columns()
        .forEach(name -> tracer.derives(name, Use.AGGREGATION, "a list of " + name, List.of(name)));
  }

  @Override
  public Operator open(Settings settings, RunContext context) {
    Schema input = context.input();
    List<Measure> lists = new ArrayList<>();
    for (String name : settings.columns()) {
      String call = (settings.distinct() ? "listDistinct(" : "list(") + name + ")";
      String separator = settings.separators().getOrDefault(name, settings.separator());
      lists.add(
          Measure.of(
              name,
              new AggregateRow.Aggregate(call, null, separator, settings.includeNulls()),
              input));
    }
    int[] groupBy = Columns.indexes(input, Columns.except(input, settings.columns()));
    return new GroupedRows(
        new Aggregation(input, groupBy, lists, context), context, false, (rows, rejects) -> rows);
  }
}
