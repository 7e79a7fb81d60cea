package io.millrace.components.control.loops;

import io.millrace.api.Output;
import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.Source;
import io.millrace.api.Splits;
import io.millrace.api.data.BatchBuilder;
import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.api.data.ValueException;
import io.millrace.api.settings.Setting;
import io.millrace.support.text.ValueText;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Gives a list of values, for a forEach. */
@Palette(
    name = "Foreach",
    family = "Orchestration",
    help = "Gives each value of a list as a row, with the value, and the iteration from 1.",
    aliases = "tForeach")
public final class Foreach implements Source<Foreach.Settings> {
  public record Settings(
      @Setting(help = "The values, in order.", min = 1) List<String> values,
      @Setting(
              help =
                  "Split each value at this text, as for a parameter that holds a list. Empty parts are left out.")
          @Nullable String separator,
      @Setting(help = "The type of the values.", defaultValue = "string") DataType valueType) {
    Schema schema() {
      return Schema.of(
          Column.of("value", valueType).asRequired(),
          Column.of("iteration", DataType.INT).asRequired());
    }
  }

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public void plan(Settings settings, Planner planner) {
    planner.output(Output.MAIN, settings.schema());
    planner.globalKey("*_CURRENT_VALUE", "value");
    if ("".equals(settings.separator())) {
      planner.problem("the separator is empty", "separator");
    }
    for (int index = 0; index < settings.values().size(); index++) {
      try {
        valuesAt(index, settings);
      } catch (ValueException e) {
        planner.problem(e.getMessage(), "values", index);
      }
    }
  }

  private static List<Object> valuesAt(int index, Settings settings) {
    String text = settings.values().get(index);
    String separator = settings.separator();
    if (separator == null) {
      return List.of(ValueText.parse(settings.valueType(), text));
    }
    List<Object> values = new ArrayList<>();
    for (String part : text.split(Pattern.quote(separator), -1)) {
      if (!part.isBlank()) {
        values.add(ValueText.parse(settings.valueType(), part.strip()));
      }
    }
    return values;
  }

  @Override
  public Rows open(Settings settings, RunContext context) {
    BatchBuilder rows = new BatchBuilder(settings.schema());
    for (int index = 0; index < settings.values().size(); index++) {
      for (Object value : valuesAt(index, settings)) {
        rows.addRow(value, rows.size() + 1);
      }
    }
    return Rows.of(settings.schema(), Splits.of(List.of(output -> output.emit(rows.build()))));
  }
}
