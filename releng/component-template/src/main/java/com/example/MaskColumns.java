package com.example;

import io.millrace.api.Output;
import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.Transform;
import io.millrace.api.data.Batch;
import io.millrace.api.data.BatchBuilder;
import io.millrace.api.data.Kind;
import io.millrace.api.data.Schema;
import io.millrace.api.settings.Editor;
import io.millrace.api.settings.Setting;
import java.util.List;

@Palette(name = "MaskColumns", family = "Processing", help = "Hides all but the end of some texts.")
public final class MaskColumns implements Transform<MaskColumns.Settings> {
  public record Settings(
      @Setting(help = "What to mask.", editor = Editor.COLUMN, min = 1) List<String> columns,
      @Setting(help = "How many characters stay.", defaultValue = "4", min = 0) int keep) {}

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public void plan(Settings settings, Planner planner) {
    Schema input = planner.input();
    for (int i = 0; i < settings.columns().size(); i++) {
      int index = planner.column(input, settings.columns().get(i), "columns", i);
      if (index >= 0 && input.column(index).type().kind() != Kind.STRING) {
        planner.problem("only a string column can be masked", "columns", i);
      }
    }
    planner.output(Output.MAIN, input);
  }

  @Override
  public Operator open(Settings settings, RunContext context) {
    return output -> (batch, position) -> output.emit(mask(batch, settings));
  }

  private static Batch mask(Batch batch, Settings settings) {
    BatchBuilder masked = new BatchBuilder(batch.schema());
    for (int row = 0; row < batch.size(); row++) {
      Object[] values = batch.row(row);
      for (String name : settings.columns()) {
        int index = batch.schema().indexOf(name);
        if (values[index] instanceof String text) {
          int hidden = Math.max(0, text.codePointCount(0, text.length()) - settings.keep());
          values[index] = "*".repeat(hidden) + text.substring(text.offsetByCodePoints(0, hidden));
        }
      }
      masked.addRow(values);
    }
    return masked.build();
  }
}
