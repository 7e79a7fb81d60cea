package io.millrace.components.control.code;

import io.millrace.api.Output;
import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.Source;
import io.millrace.api.Splits;
import io.millrace.api.control.Trait;
import io.millrace.api.data.Schema;
import io.millrace.api.expression.Expression;
import io.millrace.api.expression.Script;
import io.millrace.api.settings.Editor;
import io.millrace.api.settings.Setting;
import java.util.List;

/** Makes rows with statements. */
@Palette(
    name = "JavaInput",
    family = "Custom Code",
    help =
        "Makes rows with Java statements. They assign the columns of out, and call emit() for each row.",
    aliases = {"tJavaFlex", "generator"})
public final class JavaInput implements Source<JavaInput.Settings> {
  public record Settings(
      @Setting(help = "The columns of out, which keep their values from one row to the next.")
          Schema schema,
      @Setting(help = "The statements, which run once.", editor = Editor.STATEMENTS)
          Expression code,
      @Setting(help = RowScripts.IMPORTS, editor = Editor.IMPORTS, advanced = true)
          List<String> imports) {
    Script script() {
      return new Script(null, code, null, null, schema, false);
    }
  }

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public boolean has(Trait trait) {
    return trait == Trait.CHANGES_CONTEXT || trait == Trait.INTERLEAVES_LOOPS;
  }

  @Override
  public void plan(Settings settings, Planner planner) {
    planner.output(Output.MAIN, settings.schema());
    planner.script(settings.script());
    planner.sequential();
  }

  @Override
  public Rows open(Settings settings, RunContext context) {
    return Rows.of(
        settings.schema(), Splits.of(List.of(output -> MadeRows.run(settings.script(), output))));
  }
}
