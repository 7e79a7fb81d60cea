package io.millrace.components.core.text;

import static java.util.Objects.requireNonNull;

import io.millrace.api.Output;
import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.Transform;
import io.millrace.api.control.Trait;
import io.millrace.api.data.BytesVector;
import io.millrace.api.data.Column;
import io.millrace.api.data.Kind;
import io.millrace.api.data.Schema;
import io.millrace.api.data.ValueException;
import io.millrace.api.data.Values;
import io.millrace.api.data.Vector;
import io.millrace.api.expression.Frame;
import io.millrace.api.lineage.Tracer;
import io.millrace.api.lineage.Use;
import io.millrace.api.settings.Editor;
import io.millrace.api.settings.Setting;
import io.millrace.components.core.Columns;
import io.millrace.components.core.Routing;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Search and replace in columns of text. */
@Palette(
    name = "Replace",
    family = "Processing",
    help =
        "Replaces text in columns, by one rule after another. A null stays null, and a row whose result is too long for its column is rejected.",
    aliases = {"tReplace", "substitute"})
public final class Replace implements Transform<Replace.Settings> {
  public record Settings(@Setting(help = "The rules, in order.", min = 1) List<Rule> rules) {}

  /** What a search text stands for. */
  public enum Match {
    TEXT,
    WORD,
    VALUE,
    REGEX
  }

  /** One replacement. */
  public record Rule(
      @Setting(
              help = "The columns to search. With none, all columns of text.",
              editor = Editor.COLUMN)
          List<String> columns,
      @Setting(help = "What to look for.") String search,
      @Setting(
              help = "What to put in its place. After a regex, $1 is its first group.",
              defaultValue = "")
          String with,
      @Setting(
              help =
                  "Whether search is any part of the text, a whole word, the whole value, or a regular expression of Java.",
              defaultValue = "text")
          Match match,
      @Setting(help = "Whether letter case does not count.", defaultValue = "false")
          boolean ignoreCase) {}

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public void plan(Settings settings, Planner planner) {
    for (int i = 0; i < settings.rules().size(); i++) {
      Rule rule = settings.rules().get(i);
      for (int column = 0; column < rule.columns().size(); column++) {
        Columns.text(planner, rule.columns().get(column), "rules", i, "columns", column);
      }
      try {
        if (planner.isKnown("rules", i, "search") && planner.isKnown("rules", i, "with")) {
          Replacer.of(rule);
        }
      } catch (IllegalArgumentException e) {
        planner.problem(requireNonNull(e.getMessage()), "rules", i, "search");
      }
    }
    planner.output(Output.MAIN, planner.input());
  }

  @Override
  public boolean has(Trait trait) {
    return trait == Trait.STATELESS;
  }

  @Override
  public void trace(Settings settings, Tracer tracer) {
    for (Rule rule : settings.rules()) {
      for (String name : rule.columns().isEmpty() ? textColumns(tracer.input()) : rule.columns()) {
        tracer.derives(name, Use.TRANSFORMATION, "'" + rule.search() + "' replaced", List.of(name));
      }
    }
  }

  private static List<String> textColumns(Schema input) {
    return input.columns().stream()
        .filter(column -> column.type().kind() == Kind.STRING)
        .map(Column::name)
        .toList();
  }

  @Override
  public Operator open(Settings settings, RunContext context) {
    Schema schema = context.input();
    List<List<Replacer>> byColumn = new ArrayList<>();
    for (Column column : schema.columns()) {
      List<Replacer> own = new ArrayList<>();
      for (Rule rule : settings.rules()) {
        if (rule.columns().isEmpty()
            ? column.type().kind() == Kind.STRING
            : rule.columns().contains(column.name())) {
          own.add(Replacer.of(rule));
        }
      }
      byColumn.add(own);
    }
    return output ->
        (batch, position) -> {
          Frame frame = Frame.of(batch);
          @Nullable Vector[] replaced = new Vector[schema.size()];
          for (int index = 0; index < replaced.length; index++) {
            if (!byColumn.get(index).isEmpty()) {
              replaced[index] =
                  replace(
                      (BytesVector) batch.column(index),
                      byColumn.get(index),
                      schema.column(index),
                      frame);
            }
          }
          Routing.emitOrReject(output, batch, frame, Columns.replace(batch, replaced, schema));
        };
  }

  private static Vector replace(
      BytesVector values, List<Replacer> replacers, Column column, Frame frame) {
    BytesVector text = values;
    for (Replacer replacer : replacers) {
      text = replacer.apply(text);
    }
    int longest = column.type().size();
    for (int row = 0; longest > 0 && row < text.size(); row++) {
      try {
        if (!text.isNull(row) && text.lengths()[row] > longest) {
          Values.fit(column.type(), text.getString(row));
        }
      } catch (ValueException e) {
        frame.fail(row, new Frame.Failure(e.code(), e.in(column).getMessage()));
      }
    }
    return text;
  }
}
