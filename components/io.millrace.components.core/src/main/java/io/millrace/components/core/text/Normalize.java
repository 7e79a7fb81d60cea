package io.millrace.components.core.text;

import io.millrace.api.Output;
import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.Transform;
import io.millrace.api.control.Trait;
import io.millrace.api.data.Column;
import io.millrace.api.data.Schema;
import io.millrace.api.lineage.Tracer;
import io.millrace.api.lineage.Use;
import io.millrace.api.settings.Editor;
import io.millrace.api.settings.Setting;
import io.millrace.components.core.Columns;
import java.util.ArrayList;
import java.util.List;

/** Makes rows of a list in one column. */
@Palette(
    name = "Normalize",
    family = "Processing",
    help =
        "Gives one row for each item of a list in a column of text. A row whose list is null or has no item left gives one row, with null there.",
    aliases = {"tNormalize", "explode", "unnest"})
public final class Normalize implements Transform<Normalize.Settings> {
  /** What becomes of empty items. */
  public enum Empty {
    KEEP,
    DROP,
    DROP_TRAILING
  }

  public record Settings(
      @Setting(help = "The column that holds the list.", editor = Editor.COLUMN) String column,
      @Setting(help = "What stands between two items.", defaultValue = ",") String separator,
      @Setting(
              help = "Remove the spaces, tabs and line ends around each item.",
              defaultValue = "false")
          boolean trim,
      @Setting(help = "Whether empty items give rows.", defaultValue = "keep") Empty emptyItems,
      @Setting(help = "Give an item only once for each input row.", defaultValue = "false")
          boolean distinct) {}

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public void plan(Settings settings, Planner planner) {
    int index = Columns.text(planner, settings.column(), "column");
    if (settings.separator().isEmpty() && planner.isKnown("separator")) {
      planner.problem("separator is empty", "separator");
    }
    // A key of the input no longer tells rows apart.
    List<Column> columns = new ArrayList<>();
    for (Column column : planner.input().columns()) {
      boolean required =
          column.required() && (columns.size() != index || settings.emptyItems() == Empty.KEEP);
      columns.add(required ? column.asOptional().asRequired() : column.asOptional());
    }
    planner.output(Output.MAIN, new Schema(columns));
  }

  @Override
  public boolean has(Trait trait) {
    return trait == Trait.STATELESS;
  }

  @Override
  public void trace(Settings settings, Tracer tracer) {
    tracer.derives(
        settings.column(),
        Use.TRANSFORMATION,
        "an item of " + settings.column(),
        List.of(settings.column()));
  }

  @Override
  public Operator open(Settings settings, RunContext context) {
    int column = context.input().indexOf(settings.column());
    return output -> new ItemSplitter(settings, column, context.output(Output.MAIN), output);
  }
}
