package io.millrace.components.formats.xml;

import io.millrace.api.FileFormat;
import io.millrace.api.Output;
import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.Source;
import io.millrace.api.data.Schema;
import io.millrace.api.settings.Editor;
import io.millrace.api.settings.Setting;
import io.millrace.components.formats.fields.TextRows;
import io.millrace.components.formats.rows.FileNames;
import io.millrace.components.formats.rows.Help;
import io.millrace.components.formats.tree.Language;
import io.millrace.components.formats.tree.ManyMatches;
import io.millrace.components.formats.tree.Selection;
import io.millrace.components.formats.tree.TreeFiles;
import io.millrace.components.formats.tree.TreeGuess;
import io.millrace.components.formats.tree.TreeParser;
import io.millrace.support.delimited.value.NumberStyle;
import io.millrace.support.storage.InputFile;
import io.millrace.support.storage.Storage;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.poi.ss.formula.functions.Rows;
import org.jspecify.annotations.Nullable;

/** Reads XML. */
@Palette(
    name = "FileInputXml",
    family = "File",
    help =
        "Reads XML of any size. An XPath finds the records, and each column's source its value. External entities are never read.",
    aliases = {"tFileInputXML", "tFileInputMSXML"})
public final class FileInputXml implements Source<FileInputXml.Settings>, FileFormat {
  static final String LOOP =
      "The XPath of the records, such as /orders/order. Unless set, they are the children of the root.";
  static final String SOURCES =
      " A column is the record's element or attribute of its name, or what its source leads to, such as address/city, @id or ../date.";
  static final String NAMESPACES =
      "The namespace of each prefix in the paths. Another prefix must be the document's own, and a name without one matches in any namespace.";

  public record Settings(
      @Setting(help = Help.INPUT_PATH, editor = Editor.PATH) String path,
      @Setting(help = LOOP) @Nullable String loop,
      @Setting(help = "The columns to read; without it, all that the files have." + SOURCES)
          @Nullable Schema schema,
      @Setting(
              help =
                  "The encoding of a file that has no byte-order mark. Unless set, the one that it declares, or else UTF-8.")
          @Nullable Charset encoding,
      @Setting(help = NAMESPACES, advanced = true) Map<String, String> namespaces,
      @Setting(help = Help.TRIM, defaultValue = "false", advanced = true) boolean trim,
      @Setting(help = ManyMatches.HELP, defaultValue = "reject", advanced = true)
          ManyMatches manyMatches,
      @Setting(help = Help.GUESSED_DECIMAL_SEPARATOR, advanced = true)
          @Nullable String decimalSeparator,
      @Setting(help = Help.THOUSANDS_SEPARATOR, advanced = true)
          @Nullable String thousandsSeparator,
      @Setting(help = Help.LIMIT, advanced = true, min = 0) @Nullable Long limit,
      @Setting(
              help = Help.MAX_RECORD,
              defaultValue = "" + Help.MAX_RECORD_MEGABYTES,
              advanced = true,
              min = 1,
              max = 512)
          int maxRecordMegabytes) {}

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public void plan(Settings settings, Planner planner) {
    planner.library("xml");
    Storage.plan(settings.path(), planner);
    TextRows.checkSeparators(settings.decimalSeparator(), settings.thousandsSeparator(), planner);
    new Language(settings.namespaces())
        .check(settings.loop(), settings.schema(), "schema", planner);
    if (settings.schema() != null) {
      planner.output(Output.MAIN, settings.schema());
    }
  }

  @Override
  public Rows open(Settings settings, RunContext context) throws IOException {
    List<InputFile> files = Storage.list(settings.path(), context);
    Language language = new Language(settings.namespaces());
    var options =
        new Selection.Options(
            settings.loop(),
            settings.manyMatches(),
            settings.trim(),
            settings.maxRecordMegabytes());
    TreeParser.Opener parsers =
        XmlNodes.ofFiles(settings.encoding(), settings.maxRecordMegabytes());
    Schema schema = TreeGuess.schema(settings.schema(), files, language, options, parsers, context);
    return new TextRows(
        files,
        new TreeFiles(new Selection(language, schema, options), parsers, context),
        schema,
        new TextRows.Options(
            NumberStyle.choices(settings.decimalSeparator(), settings.thousandsSeparator()),
            settings.limit()),
        context);
  }

  @Override
  public boolean recognizes(Path file) {
    return FileNames.endsIn(file, "xml", "rss", "atom");
  }

  @Override
  public Guess guess(Path path) throws IOException {
    return TreeGuess.of(
        Storage.file(path),
        new Language(Map.of()),
        XmlNodes.ofFiles(null, Help.MAX_RECORD_MEGABYTES),
        true);
  }
}
