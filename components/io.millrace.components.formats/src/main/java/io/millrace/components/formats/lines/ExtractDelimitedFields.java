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
import io.millrace.components.formats.rows.Help;
import org.jspecify.annotations.Nullable;

/** Splits a column at a separator. */
@Palette(
    name = "ExtractDelimitedFields",
    family = "Processing",
    help = "Splits a column of text at a separator into columns. An empty field is null.",
    aliases = {"tExtractDelimitedFields", "split"})
public final class ExtractDelimitedFields implements Transform<ExtractDelimitedFields.Settings> {
  public record Settings(
      @Setting(help = Extraction.COLUMN, editor = Editor.COLUMN) String column,
      @Setting(
              help = "What stands between fields: one or more characters, with \\t for a tab.",
              defaultValue = ",")
          String separator,
      @Setting(help = "The columns to add, in the order of the fields.") Schema fields,
      @Setting(help = Extraction.KEEP_COLUMN, defaultValue = "false") boolean keepColumn,
      @Setting(
              help =
                  "The character around a field that holds a separator. Unless set, fields are never quoted.",
              advanced = true)
          @Nullable String quote,
      @Setting(
              help = "Drop spaces and tabs around each field.",
              defaultValue = "false",
              advanced = true)
          boolean trim,
      @Setting(
              help =
                  "Read missing fields as nulls and drop extra ones, instead of rejecting the row.",
              defaultValue = "false",
              advanced = true)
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
    if (planner.isKnown("separator") && settings.separator().isEmpty()) {
      planner.problem("separator cannot be empty", "separator");
    }
    if (settings.quote() != null
        && planner.isKnown("quote")
        && !settings.quote().matches("\\p{ASCII}?")) {
      planner.problem("quote must be one ASCII character", "quote");
    }
    Extraction.plan(settings.options(), planner);
  }

  @Override
  public void trace(Settings settings, Tracer tracer) {
    Extraction.trace(settings.options(), tracer);
  }

  @Override
  public Operator open(Settings settings, RunContext context) {
    return new Extraction(settings.options(), context, () -> new DelimitedSplitter(settings));
  }
}
