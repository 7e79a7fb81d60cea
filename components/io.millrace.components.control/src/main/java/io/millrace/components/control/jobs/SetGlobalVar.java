package io.millrace.components.control.jobs;

import io.millrace.api.Action;
import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.control.Trait;
import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.expression.Expression;
import io.millrace.api.expression.Frame;
import io.millrace.api.settings.Setting;
import io.millrace.api.settings.Shorthand;
import java.util.Map;

/** Sets values for later subjobs. */
@Palette(
    name = "SetGlobalVar",
    family = "Orchestration",
    help =
        "Computes values, one after another, for later subjobs. They read each as ${ID.NAME}, or in Java as globalMap.get(\"NAME\").",
    aliases = {"tSetGlobalVar", "variable"})
public final class SetGlobalVar implements Action<SetGlobalVar.Settings> {
  public record Settings(
      @Setting(help = "The values by name.", min = 1) Map<String, Variable> values) {}

  /** One value. */
  public record Variable(
      @Setting(help = "A Java expression.") @Shorthand Expression value,
      @Setting(help = "What it gives, for globals.ID.NAME.", defaultValue = "object")
          DataType type) {}

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public boolean has(Trait trait) {
    return trait == Trait.STAYS_INSIDE;
  }

  @Override
  public void plan(Settings settings, Planner planner) {
    for (Map.Entry<String, Variable> entry : settings.values().entrySet()) {
      planner.expression(entry.getValue().value(), entry.getValue().type(), Map.of());
      planner.value(entry.getKey(), entry.getValue().type());
    }
  }

  @Override
  public void run(Settings settings, RunContext context) {
    for (Map.Entry<String, Variable> entry : settings.values().entrySet()) {
      Variable variable = entry.getValue();
      Object value =
          variable.value().valueOf(new Frame(1), Column.of(entry.getKey(), variable.type()));
      context.control().globalMap().put(entry.getKey(), value);
      context.publish(entry.getKey(), value);
    }
  }
}
