package io.millrace.components.control.jobs;

import io.millrace.api.JobException;
import io.millrace.api.Output;
import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.Splits;
import io.millrace.api.Transform;
import io.millrace.api.control.Trait;
import io.millrace.api.data.ValueException;
import io.millrace.api.settings.Editor;
import io.millrace.api.settings.Setting;
import io.millrace.support.text.Names;
import io.millrace.support.text.ValueText;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Sets context parameters from rows. */
@Palette(
    name = "ContextLoad",
    family = "Orchestration",
    help =
        "Sets context parameters from rows of a name and a value, for the subjobs that follow. A value that is not of its parameter's type fails the job.",
    aliases = "tContextLoad")
public final class ContextLoad implements Transform<ContextLoad.Settings> {
  /** What to do about a name that only the rows or only the job has. */
  public enum Reaction {
    IGNORE,
    WARN,
    FAIL
  }

  public record Settings(
      @Setting(
              help = "The column of the parameters' names. Default: the first.",
              editor = Editor.COLUMN)
          @Nullable String nameColumn,
      @Setting(help = "The column of their values. Default: the second.", editor = Editor.COLUMN)
          @Nullable String valueColumn,
      @Setting(
              help = "What to do about a name that is no parameter of the job.",
              defaultValue = "warn")
          Reaction unknown,
      @Setting(help = "What to do about a parameter that no row sets.", defaultValue = "ignore")
          Reaction missing) {}

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public boolean has(Trait trait) {
    return trait == Trait.CHANGES_CONTEXT;
  }

  @Override
  public void plan(Settings settings, Planner planner) {
    if (planner.input().size() < 2) {
      planner.problem("the rows need two columns, a name and a value");
    }
    if (settings.nameColumn() != null) {
      planner.column(planner.input(), settings.nameColumn(), "nameColumn");
    }
    if (settings.valueColumn() != null) {
      planner.column(planner.input(), settings.valueColumn(), "valueColumn");
    }
    planner.output(Output.MAIN, planner.input());
    planner.sequential();
  }

  @Override
  public Operator open(Settings settings, RunContext context) {
    return new Loading(settings, context);
  }

  private static final class Loading implements Operator {
    private static final int MOST_NAMED = 20;

    private final Settings settings;
    private final RunContext context;
    private final Set<String> parameters;
    private final Map<String, String> values = new LinkedHashMap<>();
    private final Set<String> unknown = new LinkedHashSet<>();

    Loading(Settings settings, RunContext context) {
      this.settings = settings;
      this.context = context;
      parameters = context.control().contextNames();
    }

    @Override
    public Worker worker(Output output) {
      int names =
          settings.nameColumn() == null ? 0 : context.input().indexOf(settings.nameColumn());
      int texts =
          settings.valueColumn() == null ? 1 : context.input().indexOf(settings.valueColumn());
      return (batch, position) -> {
        for (int row = 0; row < batch.size(); row++) {
          String name = textOf(batch.column(names).get(row)).strip();
          if (parameters.contains(name)) {
            values.put(name, textOf(batch.column(texts).get(row)));
          } else if (unknown.size() < MOST_NAMED) {
            unknown.add(name);
          }
        }
        output.emit(batch);
      };
    }

    private static String textOf(@Nullable Object value) {
      return value == null ? "" : ValueText.format(value);
    }

    @Override
    public Splits finish() {
      for (String name : unknown) {
        react(
            settings.unknown(),
            "the job has no context parameter "
                + ValueException.quote(name)
                + Names.hint(name, parameters));
      }
      for (String name : parameters) {
        if (!values.containsKey(name)) {
          react(settings.missing(), "no row sets the context parameter '" + name + "'");
        }
      }
      values.forEach(context.control()::setContext);
      return Splits.NONE;
    }

    private void react(Reaction reaction, String message) {
      if (reaction == Reaction.FAIL) {
        throw new JobException(message);
      }
      if (reaction == Reaction.WARN) {
        context.warn(context.componentId() + ": " + message);
      }
    }
  }
}
