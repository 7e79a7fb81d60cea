package io.millrace.components.formats.lines;

import static java.util.Objects.requireNonNullElse;

import io.millrace.api.FileFormat;
import io.millrace.api.Output;
import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.Source;
import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.api.settings.Editor;
import io.millrace.api.settings.Setting;
import io.millrace.components.formats.fields.TextRows;
import io.millrace.components.formats.rows.FileNames;
import io.millrace.components.formats.rows.Help;
import io.millrace.support.delimited.value.NumberStyle;
import io.millrace.support.storage.Storage;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.poi.ss.formula.functions.Rows;
import org.jspecify.annotations.Nullable;

/** Reads Java properties files. */
@Palette(
    name = "FileInputProperties",
    family = "File",
    help =
        "Reads each entry of Java properties files as a row of key and value, in the file's order.",
    aliases = {"tFileInputProperties"})
public final class FileInputProperties implements Source<FileInputProperties.Settings>, FileFormat {
  private static final Schema ENTRY =
      Schema.of(Column.of("key", DataType.STRING), Column.of("value", DataType.STRING));

  public record Settings(
      @Setting(help = Help.INPUT_PATH, editor = Editor.PATH) String path,
      @Setting(help = "The two columns. Unless set, strings named key and value.")
          @Nullable Schema schema,
      @Setting(help = Help.ENCODING, defaultValue = "UTF-8") Charset encoding) {}

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public void plan(Settings settings, Planner planner) {
    Storage.plan(settings.path(), planner);
    Schema schema = requireNonNullElse(settings.schema(), ENTRY);
    if (schema.size() != 2) {
      planner.problem("an entry has two columns, its key and its value", "schema");
    }
    planner.output(Output.MAIN, schema);
  }

  @Override
  public Rows open(Settings settings, RunContext context) throws IOException {
    return new TextRows(
        Storage.list(settings.path(), context),
        file -> new PropertyRecords(file, settings.encoding()),
        context.output(Output.MAIN),
        new TextRows.Options(List.of(NumberStyle.PLAIN), null),
        context);
  }

  @Override
  public boolean recognizes(Path file) {
    return FileNames.endsIn(file, "properties");
  }

  @Override
  public Guess guess(Path file) {
    return new Guess(ENTRY, Map.of(), List.of());
  }
}
