package io.millrace.components.formats.xml;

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
import io.millrace.components.formats.tree.TreeSplitter;
import java.util.Map;

/** Takes a column of XML apart. */
@Palette(
    name = "ExtractXmlFields",
    family = "Processing",
    help =
        "Makes columns from a column of XML text, with a row for each record that an XPath finds.",
    aliases = {"tExtractXMLField", "tXMLMap"})
public final class ExtractXmlFields implements Transform<ExtractXmlFields.Settings> {
  public record Settings(
      @Setting(help = Extraction.COLUMN, editor = Editor.COLUMN) String column,
      @Setting(
              help =
                  "The XPath of the records, such as /order/item. The default is the root element.",
              defaultValue = "/*")
          String loop,
      @Setting(help = "The columns to add." + FileInputXml.SOURCES) Schema fields,
      @Setting(help = Extraction.KEEP_COLUMN, defaultValue = "false") boolean keepColumn,
      @Setting(help = Extraction.KEEP_EMPTY, defaultValue = "true", advanced = true)
          boolean keepEmpty,
      @Setting(help = FileInputXml.NAMESPACES, advanced = true) Map<String, String> namespaces,
      @Setting(help = Help.TRIM, defaultValue = "false", advanced = true) boolean trim,
      @Setting(help = ManyMatches.HELP, defaultValue = "reject", advanced = true)
          ManyMatches manyMatches,
      @Setting(help = Help.DECIMAL_SEPARATOR, defaultValue = ".", advanced = true)
          String decimalSeparator,
      @Setting(
              help = Help.MAX_RECORD,
              defaultValue = "" + Help.MAX_RECORD_MEGABYTES,
              advanced = true,
              min = 1,
              max = 512)
          int maxRecordMegabytes) {
    Extraction.Options options() {
      return new Extraction.Options(column, fields, keepColumn, keepEmpty, decimalSeparator, true);
    }
  }

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public void plan(Settings settings, Planner planner) {
    planner.library("xml");
    new Language(settings.namespaces())
        .check(settings.loop(), settings.fields(), "fields", planner);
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
            new Language(settings.namespaces()),
            settings.fields(),
            new Selection.Options(
                settings.loop(), settings.manyMatches(), settings.trim(), megabytes));
    TreeSplitter.Parsers parsers = XmlNodes.ofTexts(megabytes);
    context.afterCommit(() -> selection.noteMissing(context::note));
    return new Extraction(settings.options(), context, () -> new TreeSplitter(selection, parsers));
  }
}
