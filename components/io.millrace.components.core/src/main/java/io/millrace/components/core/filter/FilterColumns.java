package io.millrace.components.core.filter;

import io.millrace.api.Output;
import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.Transform;
import io.millrace.api.control.Trait;
import io.millrace.api.data.Column;
import io.millrace.api.data.Schema;
import io.millrace.api.expression.Expression;
import io.millrace.api.lineage.Tracer;
import io.millrace.api.lineage.Use;
import io.millrace.api.settings.Editor;
import io.millrace.api.settings.Setting;
import io.millrace.components.core.Columns;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Chooses, orders and renames columns, without touching a value. */
@Palette(
    name = "FilterColumns",
    family = "Processing",
    help = "Keeps, drops, reorders or renames columns.",
    aliases = {"tFilterColumns", "select", "rename"})
public final class FilterColumns implements Transform<FilterColumns.Settings> {
  public record Settings(
      @Setting(
              help = "The columns to keep, in their new order. With none, all are kept.",
              editor = Editor.COLUMN)
          List<String> keep,
      @Setting(help = "The columns to leave out.", editor = Editor.COLUMN) List<String> drop,
      @Setting(help = "New names, each under its column's old one.") Map<String, String> rename) {
    List<String> keptOf(Schema input) {
      List<String> kept = new ArrayList<>(keep.isEmpty() ? input.names() : keep);
      kept.removeAll(drop);
      return kept;
    }
  }

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public void plan(Settings settings, Planner planner) {
    Schema input = planner.input();
    Columns.check(planner, settings.keep(), "keep");
    Columns.check(planner, settings.drop(), "drop");
    List<String> kept = settings.keptOf(input);
    for (String name : settings.rename().keySet()) {
      if (planner.column(input, name, "rename", name) >= 0 && !kept.contains(name)) {
        planner.problem("'" + name + "' is not kept", "rename", name);
      }
    }
    Map<String, Column> columns = new LinkedHashMap<>();
    for (String name : new LinkedHashSet<>(kept)) {
      String newName = settings.rename().getOrDefault(name, name);
      int index = input.indexOf(name);
      if (index >= 0 && columns.put(newName, renamed(input.column(index), newName)) != null) {
        planner.problem("two columns would be named '" + newName + "'", "rename");
      }
    }
    if (kept.isEmpty() && input.size() > 0) {
      planner.problem("no column is left", "drop");
    }
    planner.output(Output.MAIN, new Schema(List.copyOf(columns.values())));
  }

  private static Column renamed(Column column, String name) {
    return name.equals(column.name()) ? column : column.withName(name).withSource(null);
  }

  @Override
  public boolean has(Trait trait) {
    return trait == Trait.STATELESS;
  }

  @Override
  public void trace(Settings settings, Tracer tracer) {
    List<String> gone = new ArrayList<>(settings.drop());
    gone.addAll(settings.rename().keySet());
    tracer.passes(settings.keep().isEmpty() ? List.of(Expression.ROW) : List.of(), gone);
    Set<String> named = new LinkedHashSet<>(settings.keep());
    named.addAll(settings.rename().keySet());
    named.forEach(
        name ->
            tracer.derives(
                settings.rename().getOrDefault(name, name), Use.IDENTITY, "", List.of(name)));
  }

  @Override
  public Operator open(Settings settings, RunContext context) {
    int[] kept = Columns.indexes(context.input(), settings.keptOf(context.input()));
    Schema schema = context.output(Output.MAIN);
    return output -> (batch, position) -> output.emit(Columns.pick(batch, kept, schema));
  }
}
