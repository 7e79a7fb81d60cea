package io.millrace.components.formats.json;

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
import io.millrace.components.formats.tree.Language;
import io.millrace.components.formats.tree.ManyMatches;
import io.millrace.components.formats.tree.Selection;
import org.jspecify.annotations.Nullable;

/** Takes a column of JSON apart. */
@Palette(
    name = "ExtractJsonFields",
    family = "Processing",
    help =
        "Makes columns from a column of JSON text or documents, with a row for each record that a JSONPath finds.",
    aliases = {"tExtractJSONFields"})
public final class ExtractJsonFields implements Transform<ExtractJsonFields.Settings> {
  public record Settings(
      @Setting(help = Extraction.COLUMN, editor = Editor.COLUMN) String column,
      @Setting(help = FileInputJson.LOOP) @Nullable String loop,
      @Setting(help = "The columns to add." + FileInputJson.SOURCES) Schema fields,
      @Setting(help = Extraction.KEEP_COLUMN, defaultValue = "false") boolean keepColumn,
      @Setting(help = Extraction.KEEP_EMPTY, defaultValue = "true", advanced = true)
          boolean keepEmpty,
      @Setting(help = ManyMatches.HELP, defaultValue = "reject", advanced = true)
          ManyMatches manyMatches,
      @Setting(
              help = Help.MAX_RECORD,
              defaultValue = "" + Help.MAX_RECORD_MEGABYTES,
              advanced = true,
              min = 1,
              max = 512)
          int maxRecordMegabytes) {
    Extraction.Options options() {
      return new Extraction.Options(column, fields, keepColumn, keepEmpty, ".", true);
    }
  }

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public void plan(Settings settings, Planner planner) {
    Language.JSON.check(settings.loop(), settings.fields(), "fields", planner);
    Extraction.plan(settings.options(), planner);
  }

  @Override
  public void trace(Settings settings, Tracer tracer) {
    Extraction.trace(settings.options(), tracer);
  }

  @Override
  public Operator open(Settings settings, RunContext context) {
    int megabytes = settings.maxRecordMegabytes();
    Selection selection =
        new Selection(
            Language.JSON,
            settings.fields(),
            new Selection.Options(settings.loop(), settings.manyMatches(), false, megabytes));
    var nodes = new JsonNodes.Factory(megabytes);
    context.afterCommit(() -> selection.noteMissing(context::note));
    return new Extraction(settings.options(), context, () -> FlatSplitter.of(selection, nodes));
  }
}
