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

/** Takes a column apart by a regular expression. */
@Palette(
    name = "ExtractRegexFields",
    family = "Processing",
    help =
        "Makes columns from the groups of a regular expression in a column of text. A row that does not match is rejected.",
    aliases = {"tExtractRegexFields"})
public final class ExtractRegexFields implements Transform<ExtractRegexFields.Settings> {
  public record Settings(
      @Setting(help = Extraction.COLUMN, editor = Editor.COLUMN) String column,
      @Setting(help = RegexSplitter.HELP) String regex,
      @Setting(help = "The columns to add.") Schema fields,
      @Setting(help = Extraction.KEEP_COLUMN, defaultValue = "false") boolean keepColumn,
      @Setting(
              help = "A row that does not match goes on with nulls for the fields.",
              defaultValue = "false")
          boolean keepUnmatched,
      @Setting(
              help =
                  "Give a row for each match, so that a row without one is dropped rather than rejected.",
              defaultValue = "false",
              advanced = true)
          boolean eachMatch,
      @Setting(help = Help.DECIMAL_SEPARATOR, defaultValue = ".", advanced = true)
          String decimalSeparator) {
    Extraction.Options options() {
      return new Extraction.Options(
          column, fields, keepColumn, keepUnmatched || !eachMatch, decimalSeparator, false);
    }
  }

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public void plan(Settings settings, Planner planner) {
    RegexSplitter.check(settings.regex(), settings.fields(), planner);
    Extraction.plan(settings.options(), planner);
  }

  @Override
  public void trace(Settings settings, Tracer tracer) {
    Extraction.trace(settings.options(), tracer);
  }

  @Override
  public Operator open(Settings settings, RunContext context) {
    return new Extraction(
        settings.options(),
        context,
        () ->
            new RegexSplitter(
                settings.regex(),
                settings.fields(),
                settings.keepUnmatched() || settings.eachMatch(),
                settings.eachMatch()));
  }
}
