package io.millrace.components.control.code;

import io.millrace.api.Action;
import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.control.Trait;
import io.millrace.api.expression.Expression;
import io.millrace.api.expression.Script;
import io.millrace.api.settings.Editor;
import io.millrace.api.settings.Setting;
import io.millrace.components.control.Interruptible;
import java.util.List;

/** Runs statements once. */
@Palette(
    name = "Java",
    family = "Custom Code",
    help =
        "Runs Java statements once. They may assign context parameters and use globalMap, and what they throw fails the job.",
    aliases = {"tJava", "script"})
public final class Java implements Action<Java.Settings> {
  public record Settings(
      @Setting(help = "The statements.", editor = Editor.STATEMENTS) Expression code,
      @Setting(help = RowScripts.IMPORTS, editor = Editor.IMPORTS, advanced = true)
          List<String> imports) {
    Script script() {
      return new Script(null, code, null, null, null, false);
    }
  }

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public boolean has(Trait trait) {
    return trait == Trait.CHANGES_CONTEXT || trait == Trait.RUNS_IN_TESTS;
  }

  @Override
  public void plan(Settings settings, Planner planner) {
    planner.script(settings.script());
  }

  @Override
  public void run(Settings settings, RunContext context) throws Exception {
    Interruptible.run(context, () -> MadeRows.run(settings.script(), null));
  }
}
