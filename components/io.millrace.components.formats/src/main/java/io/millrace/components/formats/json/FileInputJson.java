package io.millrace.components.formats.json;

import static java.nio.charset.StandardCharsets.UTF_8;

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
import io.millrace.components.formats.tree.TreeGuess;
import io.millrace.components.formats.tree.TreeParser;
import io.millrace.support.delimited.value.NumberStyle;
import io.millrace.support.storage.InputFile;
import io.millrace.support.storage.Storage;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import org.apache.poi.ss.formula.functions.Rows;
import org.jspecify.annotations.Nullable;

/** Reads JSON and JSON Lines. */
@Palette(
    name = "FileInputJson",
    family = "File",
    help =
        "Reads JSON or JSON Lines, of any size. A JSONPath finds the records, and each column's source its value.",
    aliases = {"tFileInputJSON", "JSON Lines", "JSONL", "NDJSON"})
public final class FileInputJson implements Source<FileInputJson.Settings>, FileFormat {
  static final String LOOP =
      "The JSONPath of the records, such as $.orders[*]. Unless set, they are the top-level values, or the items of a top-level array.";
  static final String SOURCES =
      " A column is the record's key of its name, or what its source leads to, such as address.city, tags[0] or ../id.";

  public record Settings(
      @Setting(help = Help.INPUT_PATH, editor = Editor.PATH) String path,
      @Setting(help = LOOP) @Nullable String loop,
      @Setting(help = "The columns to read; without it, all that the files have." + SOURCES)
          @Nullable Schema schema,
      @Setting(help = JsonLayout.HELP, defaultValue = "auto") JsonLayout format,
      @Setting(help = Help.ENCODING, defaultValue = "UTF-8", advanced = true) Charset encoding,
      @Setting(help = ManyMatches.HELP, defaultValue = "reject", advanced = true)
          ManyMatches manyMatches,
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
    Storage.plan(settings.path(), planner);
    Language.JSON.check(settings.loop(), settings.schema(), "schema", planner);
    if (settings.schema() != null) {
      planner.output(Output.MAIN, settings.schema());
    }
  }

  @Override
  public Rows open(Settings settings, RunContext context) throws IOException {
    List<InputFile> files = Storage.list(settings.path(), context);
    int megabytes = settings.maxRecordMegabytes();
    var options = new Selection.Options(settings.loop(), settings.manyMatches(), false, megabytes);
    var nodes = new JsonNodes.Factory(megabytes);
    TreeParser.Opener parsers = nodes.ofFiles(settings.encoding());
    Schema schema =
        TreeGuess.schema(settings.schema(), files, Language.JSON, options, parsers, context);
    var opener =
        new JsonFiles(settings, new Selection(Language.JSON, schema, options), nodes, context);
    return new TextRows(
        files,
        opener,
        schema,
        new TextRows.Options(List.of(NumberStyle.PLAIN), settings.limit()),
        context);
  }

  @Override
  public boolean recognizes(Path file) {
    return FileNames.endsIn(file, "json", "jsonl", "ndjson", "geojson");
  }

  @Override
  public Guess guess(Path path) throws IOException {
    InputFile file = Storage.file(path);
    TreeParser.Opener parsers = new JsonNodes.Factory(Help.MAX_RECORD_MEGABYTES).ofFiles(UTF_8);
    return TreeGuess.of(file, Language.JSON, parsers, !JsonLayout.AUTO.isLines(file.name()));
  }
}
