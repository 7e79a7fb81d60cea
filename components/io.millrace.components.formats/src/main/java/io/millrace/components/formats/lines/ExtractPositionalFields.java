package io.millrace.components.formats.lines;

import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.Transform;
import io.millrace.api.data.Schema;
import io.millrace.api.lineage.Tracer;
import io.millrace.api.settings.Editor;
import io.millrace.api.settings.Setting;
import io.millrace.components.formats.fields.Extraction;
import io.millrace.components.formats.fields.Splitter;
import io.millrace.components.formats.rows.Help;

/** Cuts a column into fields of fixed widths. */
@Palette(
    name = "ExtractPositionalFields",
    family = "Processing",
    help = "Cuts a column of text into columns of fixed widths.",
    aliases = {"tExtractPositionalFields"})
public final class ExtractPositionalFields implements Transform<ExtractPositionalFields.Settings> {
  public record Settings(
      @Setting(help = Extraction.COLUMN, editor = Editor.COLUMN) String column,
      @Setting(help = "The columns to add, in the order of the fields.") Schema fields,
      @Setting(help = Widths.HELP) String widths,
      @Setting(help = Extraction.KEEP_COLUMN, defaultValue = "false") boolean keepColumn,
      @Setting(help = PositionalSplitter.TRIM, defaultValue = "true", advanced = true) boolean trim,
      @Setting(help = Widths.PADDING, defaultValue = " ", advanced = true) String padding,
      @Setting(help = PositionalSplitter.RAGGED, defaultValue = "false", advanced = true)
          boolean raggedRows,
      @Setting(help = Help.DECIMAL_SEPARATOR, defaultValue = ".", advanced = true)
          String decimalSeparator) {
    Extraction.Options options() {
      return new Extraction.Options(column, fields, keepColumn, true, decimalSeparator, false);
    }
  }

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public void plan(Settings settings, Planner planner) {
    Widths.check(settings.widths(), settings.fields(), settings.padding(), planner);
    Extraction.plan(settings.options(), planner);
  }

  @Override
  public void trace(Settings settings, Tracer tracer) {
    Extraction.trace(settings.options(), tracer);
  }

  @Override
  public Operator open(Settings settings, RunContext context) {
    int[] widths = Widths.parse(settings.widths(), settings.fields().size());
    Splitter splitter =
        new PositionalSplitter(
            widths, settings.padding().charAt(0), settings.trim(), settings.raggedRows(), null);
    return new Extraction(settings.options(), context, () -> splitter);
  }
}
