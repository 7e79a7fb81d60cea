package io.millrace.components.core.map;

import io.millrace.api.Output;
import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.control.Trait;
import io.millrace.api.data.Schema;
import io.millrace.api.expression.Expression;
import io.millrace.api.expression.Reference;
import io.millrace.api.lineage.Tracer;
import io.millrace.api.settings.Editor;
import io.millrace.api.settings.Setting;
import io.millrace.api.spread.Joining;
import io.millrace.components.core.Columns;
import java.security.Key;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A Map that needs no expression. */
@Palette(
    name = "Join",
    family = "Processing",
    help =
        "Adds the columns of a lookup's matching rows to each row. The rows that an inner join does not match leave through unmatched.",
    aliases = {"tJoin", "lookup", "merge"})
public final class Join implements Joining<Join.Settings> {
  private static final String UNMATCHED = "unmatched";

  public record Settings(
      @Setting(
              help = "The links to join, in order, each named ID or ID.OUTPUT.",
              editor = Editor.LOOKUPS,
              min = 1)
          Map<String, Table> lookups) {}

  /** One link that rows are joined to. */
  public record Table(
      @Setting(
              help = "The lookup's columns, each with the input column that it must equal.",
              min = 1)
          Map<String, String> keys,
      @Setting(help = "With left, a row without a match goes on with nulls.", defaultValue = "left")
          MapRows.Join join,
      @Setting(
              help =
                  "Join all matching rows, or the first or last in the lookup's order. With unique, a row that has several matches is rejected.",
              defaultValue = "all")
          MapRows.Match match,
      @Setting(help = "The lookup's columns to add. With none listed, all but its keys are added.")
          List<String> columns,
      @Setting(help = "What to put before the names of the added columns.", defaultValue = "")
          String prefix,
      @Setting(
              help = "Let a null key match a null, as Talend does.",
              defaultValue = "false",
              advanced = true)
          boolean matchNulls) {
    List<String> added(Schema lookup) {
      return columns.isEmpty() ? Columns.except(lookup, keys.keySet()) : columns;
    }
  }

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public void plan(Settings settings, Planner planner) {
    boolean valid = true;
    Set<String> names = new HashSet<>(planner.input().names());
    for (Map.Entry<String, Table> lookup : settings.lookups().entrySet()) {
      valid &= check(lookup.getKey(), lookup.getValue(), names, planner);
    }
    if (valid) {
      new MapRows().plan(asMap(settings, planner::lookup), planner);
    } else {
      planner.output(Output.MAIN, planner.input());
      planner.output(UNMATCHED, planner.input());
    }
  }

  private static boolean check(String link, Table table, Set<String> names, Planner planner) {
    boolean valid = true;
    for (Map.Entry<String, String> key : table.keys().entrySet()) {
      valid &=
          planner.column(planner.input(), key.getValue(), "lookups", link, "keys", key.getKey())
              >= 0;
    }
    for (String name : table.added(planner.lookup(link))) {
      valid &= planner.column(planner.lookup(link), name, "lookups", link, "columns") >= 0;
      if (!names.add(table.prefix() + name)) {
        planner.problem(
            "there is a column '"
                + table.prefix()
                + name
                + "' already; give "
                + link
                + " a prefix, or list its columns",
            "lookups",
            link);
        valid = false;
      }
    }
    return valid;
  }

  @Override
  public boolean has(Trait trait) {
    return trait == Trait.STATELESS;
  }

  @Override
  public void trace(Settings settings, Tracer tracer) {
    new MapRows().trace(asMap(settings, tracer::lookup), tracer);
  }

  @Override
  public Operator open(Settings settings, RunContext context) {
    return new MapRows().open(asMap(settings, context::lookup), context);
  }

  @Override
  public @Nullable Key key(
      Settings settings, String link, Schema input, Function<String, Schema> lookups) {
    return new MapRows().key(asMap(settings, lookups), link, input, lookups);
  }

  @Override
  public Operator seek(Settings settings, String link, RunContext context) {
    return new MapRows().seek(asMap(settings, context::lookup), link, context);
  }

  private static MapRows.Settings asMap(Settings settings, Function<String, Schema> schemas) {
    Map<String, MapRows.Lookup> lookups = new LinkedHashMap<>();
    Map<String, MapRows.OutputColumn> added = new LinkedHashMap<>();
    for (Map.Entry<String, Table> lookup : settings.lookups().entrySet()) {
      Table table = lookup.getValue();
      String variable = "lookup" + lookups.size();
      Map<String, Expression> keys = new LinkedHashMap<>();
      table.keys().forEach((own, input) -> keys.put(own, column(Expression.ROW, input)));
      lookups.put(
          lookup.getKey(),
          new MapRows.Lookup(
              keys, table.join(), table.match(), null, variable, table.matchNulls(), false));
      for (String name : table.added(schemas.apply(lookup.getKey()))) {
        added.put(
            table.prefix() + name,
            new MapRows.OutputColumn(column(variable, name), null, null, null, null));
      }
    }
    Map<String, MapRows.OutputTable> outputs = new LinkedHashMap<>();
    outputs.put(Output.MAIN, rowAnd(MapRows.Takes.JOINED, added));
    if (settings.lookups().values().stream()
        .anyMatch(table -> table.join() == MapRows.Join.INNER)) {
      outputs.put(UNMATCHED, rowAnd(MapRows.Takes.UNMATCHED, Map.of()));
    }
    return new MapRows.Settings(lookups, Map.of(), outputs);
  }

  private static MapRows.OutputTable rowAnd(
      MapRows.Takes takes, Map<String, MapRows.OutputColumn> added) {
    return new MapRows.OutputTable(takes, null, List.of(Expression.ROW), List.of(), added);
  }

  private static Expression column(String variable, String name) {
    return new Expression(Reference.spell(variable, name));
  }
}
