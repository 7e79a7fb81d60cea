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

/** Runs statements for each row. */
@Palette(
    name = "JavaRow",
    family = "Custom Code",
    help =
        "Runs Java statements for each row, which read row and assign out. A continue drops the row, and what they throw rejects it.",
    aliases = "tJavaRow")
public final class JavaRow implements Transform<JavaRow.Settings> {
  public record Settings(
      @Setting(
              help = "The statements, such as out.name = upper(row.name);.",
              editor = Editor.STATEMENTS)
          Expression code,
      @Setting(help = RowScripts.SCHEMA) @Nullable Schema schema,
      @Setting(help = RowScripts.ADD) @Nullable Schema add,
      @Setting(help = RowScripts.COPY, defaultValue = "true") boolean copy,
      @Setting(help = RowScripts.IMPORTS, editor = Editor.IMPORTS, advanced = true)
          List<String> imports) {
    Script script(Schema input) {
      return new Script(null, code, null, input, RowScripts.output(input, schema, add), copy);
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
    return RowScripts.batchByBatch(settings.script(context.input()));
  }
}
