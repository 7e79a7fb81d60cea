package io.millrace.components.formats.xml;

import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.data.Batch;
import io.millrace.api.data.Schema;
import io.millrace.api.settings.Editor;
import io.millrace.api.settings.Setting;
import io.millrace.components.formats.fields.TextFileWriter;
import io.millrace.components.formats.fields.TextFormat;
import io.millrace.components.formats.fields.TextRows;
import io.millrace.components.formats.fields.TextSink;
import io.millrace.components.formats.rows.Help;
import io.millrace.support.delimited.value.Patterns;
import io.millrace.support.storage.FileLayout;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes XML. */
@Palette(
    name = "FileOutputXml",
    family = "File",
    help =
        "Writes rows as the elements of an XML file, in groups if some columns stand in the elements around them."
            + Help.ALL_AT_ONCE,
    aliases = {"tFileOutputXML", "tAdvancedFileOutputXML"})
public final class FileOutputXml implements TextSink<FileOutputXml.Settings> {
  public record Settings(
      @Setting(help = Help.OUTPUT_PATH, editor = Editor.PATH) String path,
      @Setting(help = XmlShape.LOOP, defaultValue = "/rows/row") String loop,
      @Setting(help = XmlShape.PATHS) Map<String, String> paths,
      @Setting(
              help = "The encoding. A character that it lacks is written as a reference.",
              defaultValue = "UTF-8")
          Charset encoding,
      @Setting(help = XmlShape.NAMESPACES, advanced = true) Map<String, String> namespaces,
      @Setting(help = XmlShape.MARKUP, editor = Editor.COLUMN, advanced = true) List<String> markup,
      @Setting(
              help = "Start each element on a line of its own.",
              defaultValue = "true",
              advanced = true)
          boolean indent,
      @Setting(
              help = "The spaces for each level.",
              defaultValue = "2",
              min = 0,
              max = 16,
              advanced = true,
              shownWhen = "indent")
          int indentBy,
      @Setting(help = XmlShape.NULL_AS_EMPTY, defaultValue = "false", advanced = true)
          boolean nullAsEmpty,
      @Setting(
              help =
                  "Write both kinds of quote as entities in all text, where XML does not need that.",
              defaultValue = "false",
              advanced = true)
          boolean escapeQuotes,
      @Setting(help = Help.DECIMAL_SEPARATOR, defaultValue = ".", advanced = true)
          String decimalSeparator,
      @Setting(help = Patterns.HELP, advanced = true) Map<String, String> patterns,
      @Setting(help = Help.SKIP_IF_EMPTY, defaultValue = "false", advanced = true)
          boolean skipIfEmpty,
      @Setting(help = FileLayout.ROWS_PER_FILE, min = 1, advanced = true)
          @Nullable Integer rowsPerFile,
      @Setting(help = FileLayout.ZIP, defaultValue = "false", advanced = true) boolean zip,
      @Setting(help = FileLayout.REPLACE, defaultValue = "true", advanced = true) boolean replace) {
    XmlShape shape(Schema input) {
      return new XmlShape(input, loop, paths, namespaces, markup);
    }
  }

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public void plan(Settings settings, Planner planner) {
    TextFileWriter.plan(settings.path(), settings.encoding(), planner);
    layout(settings).plan(settings.path(), false, planner);
    TextRows.checkSeparators(settings.decimalSeparator(), "", planner);
    Patterns.check(settings.patterns(), planner);
    XmlShape shape = settings.shape(planner.input());
    shape.report(settings.paths(), settings.markup(), planner);
    if (planner.isKnown("loop") && settings.loop().lastIndexOf('/') < 1) {
      planner.problem("the rows need a root element around them, as in /rows/row", "loop");
    }
  }

  @Override
  public TextFileWriter.Options file(Settings settings) {
    return new TextFileWriter.Options(
        settings.path(), settings.encoding(), false, settings.skipIfEmpty());
  }

  @Override
  public FileLayout layout(Settings settings) {
    return new FileLayout(settings.rowsPerFile(), settings.zip(), settings.replace());
  }

  @Override
  public TextFormat format(Settings settings, Schema input) {
    var style =
        new XmlEncoder.Style(
            settings.encoding(),
            settings.indent() ? " ".repeat(settings.indentBy()) : null,
            settings.nullAsEmpty(),
            settings.escapeQuotes(),
            settings.decimalSeparator(),
            settings.patterns());
    XmlEncoder encoder = new XmlEncoder(input, settings.shape(input), style);
    return new Format(encoder, settings.encoding());
  }

  private record Format(XmlEncoder xml, Charset encoding) implements TextFormat {
    @Override
    public String head() {
      return "<?xml version=\"1.0\" encoding=\""
          + encoding.name()
          + "\"?>"
          + xml.bareStart(isSerial() ? 0 : xml.depth());
    }

    @Override
    public boolean isSerial() {
      return xml.hasGroups();
    }

    @Override
    public RowEncoder encoder(Batch batch) {
      XmlEncoder.Rows rows = xml.new Rows(batch);
      return isSerial() ? (row, out) -> rows.add(row, !xml.isOpen(), out) : rows::writeRow;
    }

    @Override
    public String tail() {
      return (isSerial() && !xml.isOpen() ? xml.bareStart(1) + xml.end(1) : xml.end(xml.depth()))
          + "\n";
    }
  }
}
