package io.millrace.components.control.code;

import io.millrace.api.Action;
import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.control.Trait;
import io.millrace.api.settings.Editor;
import io.millrace.api.settings.Setting;
import java.util.List;

/** Names jars for the job's Java. The compiler does the work, so running it does nothing. */
@Palette(
    name = "LibraryLoad",
    family = "Custom Code",
    help =
        "Makes the classes of jars known to all of the job's Java. They are also put in the exported jar.",
    aliases = {"tLibraryLoad", "jar"})
public final class LibraryLoad implements Action<LibraryLoad.Settings> {
  public record Settings(
      @Setting(help = "The jars, from the project's folder.", editor = Editor.JAR, min = 1)
          List<String> jars,
      @Setting(help = RowScripts.IMPORTS, editor = Editor.IMPORTS) List<String> imports) {}

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public boolean has(Trait trait) {
    return trait == Trait.REPEATABLE;
  }

  @Override
  public void plan(Settings settings, Planner planner) {}

  @Override
  public void run(Settings settings, RunContext context) {}
}
