package io.millrace.components.control.code;

import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.Transform;
import io.millrace.api.control.Trait;
import io.millrace.api.data.Schema;
import io.millrace.api.expression.Expression;
import io.millrace.api.expression.Script;
import io.millrace.api.settings.Editor;
import io.millrace.api.settings.Setting;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs statements before, for and after the rows. */
@Palette(
    name = "JavaFlex",
    family = "Custom Code",
    help =
        "Runs Java statements before the first row, for each row and after the last. The three parts share their variables.",
    aliases = "tJavaFlex")
public final class JavaFlex implements Transform<JavaFlex.Settings> {
  public record Settings(
      @Setting(help = "Runs once, before the first row.", editor = Editor.STATEMENTS)
          @Nullable Expression start,
      @Setting(
              help = "Runs for each row, as the code of a JavaRow does.",
              editor = Editor.STATEMENTS)
          Expression main,
      @Setting(help = "Runs once, after the last row.", editor = Editor.STATEMENTS)
          @Nullable Expression end,
      @Setting(help = RowScripts.SCHEMA) @Nullable Schema schema,
      @Setting(help = RowScripts.ADD) @Nullable Schema add,
      @Setting(help = RowScripts.COPY, defaultValue = "true") boolean copy,
      @Setting(help = RowScripts.IMPORTS, editor = Editor.IMPORTS, advanced = true)
          List<String> imports) {
    Script script(Schema input) {
      return new Script(start, main, end, input, RowScripts.output(input, schema, add), copy);
    }
  }

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public boolean has(Trait trait) {
    return trait == Trait.CHANGES_CONTEXT || trait == Trait.KEEPS_ROW_ORDER;
  }

  @Override
  public void plan(Settings settings, Planner planner) {
    RowScripts.plan(settings.script(planner.input()), settings.schema() != null, planner);
  }

  @Override
  public Operator open(Settings settings, RunContext context) {
    Script script = settings.script(context.input());
    return settings.start() == null && settings.end() == null
        ? RowScripts.batchByBatch(script)
        : Coroutine.start(script, context);
  }
}
