package io.millrace.components.core.map;

import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.control.Trait;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.api.expression.Expression;
import io.millrace.api.expression.Reference;
import io.millrace.api.lineage.OutputTracer;
import io.millrace.api.lineage.Tracer;
import io.millrace.api.lineage.Use;
import io.millrace.api.settings.Editor;
import io.millrace.api.settings.Setting;
import io.millrace.api.settings.Shorthand;
import io.millrace.api.spread.Joining;
import java.security.Key;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Joins rows to lookups, computes columns and routes the results: Talend's tMap. */
@Palette(
    name = "Map",
    family = "Processing",
    help =
        "Joins rows to lookups, computes columns, and sends the results to one or more outputs. Rows keep the input's order.",
    aliases = {"tMap", "lookup", "join"})
public final class MapRows implements Joining<MapRows.Settings> {
  /** The settings of a Map. */
  public record Settings(
      @Setting(
              help = "The links to join, in order, each named ID or ID.OUTPUT.",
              editor = Editor.LOOKUPS)
          Map<String, Lookup> lookups,
      @Setting(help = "Values computed in order for each joined row, and read as vars.NAME.")
          Map<String, Variable> vars,
      @Setting(help = "The outputs by name. A link from the Map's ID alone reads main.", min = 1)
          Map<String, OutputTable> outputs) {}

  /** What becomes of a row that a lookup does not match. */
  public enum Join {
    LEFT,
    INNER
  }

  /** Which of several matching lookup rows are joined. */
  public enum Match {
    ALL,
    FIRST,
    LAST,
    UNIQUE
  }

  /** One link that rows are joined to. */
  public record Lookup(
      @Setting(
              help =
                  "The lookup's columns, each with the expression that it must equal. With none, every lookup row matches.")
          Map<String, Expression> keys,
      @Setting(
              help =
                  "With left, a row without a match goes on with nulls. With inner, it reaches only the outputs that take unmatched rows.",
              defaultValue = "left")
          Join join,
      @Setting(
              help =
                  "Join all matching rows, or the first or last in the lookup's order. With unique, a row that has several matches is rejected.",
              defaultValue = "all")
          Match match,
      @Setting(help = "A further condition that a lookup row must meet to match.")
          @Nullable Expression filter,
      @Setting(help = "The lookup's name in expressions, if not its component's ID.")
          @Nullable String as,
      @Setting(
              help = "Let a null key match a null, as Talend does.",
              defaultValue = "false",
              advanced = true)
          boolean matchNulls,
      @Setting(
              help =
                  "Choose the first or last row by its keys alone and test the filter on that row only, as Talend does.",
              defaultValue = "false",
              advanced = true,
              shownWhen = "match=first|last")
          boolean filterAfterMatch) {}

  /** One value of {@code vars}. */
  public record Variable(
      @Shorthand @Setting(help = "The expression that gives the value.") Expression value,
      @Setting(help = "The value's type. A plain column brings its own.") @Nullable DataType type,
      @Setting(
              help =
                  "The value before the first row. With it, the variable keeps its value from row to row, and the Map runs on one thread.",
              advanced = true)
          @Nullable Expression initial) {}

  /** Which rows an output is offered. */
  public enum Takes {
    JOINED,
    REST,
    UNMATCHED,
    REST_AND_UNMATCHED
  }

  /** One output. */
  public record OutputTable(
      @Setting(
              help =
                  "The rows that the output is offered: every joined row, the rest that no output of joined rows took, those that an inner join left unmatched, or both of the last two.",
              defaultValue = "joined")
          Takes takes,
      @Setting(help = "The condition that a row must meet to leave here.")
          @Nullable Expression filter,
      @Setting(
              help =
                  "Passes on all columns of these: row, vars or a lookup. An output with neither this nor columns passes on those of row.",
              editor = Editor.VARIABLE)
          List<String> allOf,
      @Setting(help = "The columns that allOf leaves out.") List<String> except,
      @Setting(help = "The columns by name. One that allOf also gives replaces it in its place.")
          Map<String, OutputColumn> columns) {}

  /** One column of an output. */
  public record OutputColumn(
      @Shorthand @Setting(help = "The expression that gives the value.") Expression value,
      @Setting(help = "The column's type. A plain column brings its own.") @Nullable DataType type,
      @Setting(
              help =
                  "Whether the column is part of the key. A plain column of row stays as it was.")
          @Nullable Boolean key,
      @Setting(help = "Whether a null rejects the row. A plain column stays as it was.")
          @Nullable Boolean required,
      @Setting(help = "How a date or time is written as text, such as dd/MM/yyyy.", advanced = true)
          @Nullable String pattern) {}

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public void plan(Settings settings, Planner planner) {
    MapPlan plan = MapPlan.of(settings, Scope.checking(planner));
    for (OutputPlan output : plan.outputs()) {
      planner.output(output.name(), output.schema());
    }
    if (plan.variables().carriesValues()) {
      planner.sequential();
    }
  }

  @Override
  public boolean has(Trait trait) {
    return trait == Trait.STATELESS;
  }

  @Override
  public void trace(Settings settings, Tracer tracer) {
    settings
        .lookups()
        .forEach(
            (link, lookup) -> {
              String variable = LookupPlan.nameOf(link, lookup);
              tracer.bind(variable, link);
              lookup
                  .keys()
                  .forEach(
                      (column, value) -> {
                        tracer.dependsOn(Use.JOIN, value);
                        tracer.dependsOn(
                            Use.JOIN, new Expression(Reference.spell(variable, column)));
                      });
              if (lookup.filter() != null) {
                tracer.dependsOn(Use.JOIN, lookup.filter());
              }
            });
    settings
        .vars()
        .forEach((name, variable) -> tracer.define(Variables.NAME, name, variable.value()));
    settings
        .outputs()
        .forEach(
            (name, table) -> {
              OutputTracer output = tracer.output(name);
              output.passes(OutputPlanner.passedVariables(table), table.except());
              table.columns().forEach((column, made) -> output.computes(column, made.value()));
              boolean rest =
                  table.takes() == Takes.REST || table.takes() == Takes.REST_AND_UNMATCHED;
              settings
                  .outputs()
                  .forEach(
                      (otherName, other) -> {
                        if (other.filter() != null
                            && (otherName.equals(name)
                                || (rest && other.takes() == Takes.JOINED))) {
                          output.dependsOn(Use.FILTER, other.filter());
                        }
                      });
            });
  }

  @Override
  public Operator open(Settings settings, RunContext context) {
    return new Mapping(running(settings, context.input(), context::lookup), null, context);
  }

  @Override
  public @Nullable Key key(
      Settings settings, String link, Schema input, Function<String, Schema> lookups) {
    return Seeker.of(running(settings, input, lookups), link).key();
  }

  @Override
  public Operator seek(Settings settings, String link, RunContext context) {
    MapPlan plan = running(settings, context.input(), context::lookup);
    return new Mapping(plan, Seeker.of(plan, link), context);
  }

  private static MapPlan running(
      Settings settings, Schema input, Function<String, Schema> lookups) {
    return MapPlan.of(settings, Scope.running(input, lookups));
  }
}
