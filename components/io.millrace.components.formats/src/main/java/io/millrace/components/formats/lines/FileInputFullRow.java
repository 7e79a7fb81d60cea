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
import io.millrace.components.formats.fields.LineSettings;
import io.millrace.components.formats.fields.Splitter;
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

/** Reads whole lines. */
@Palette(
    name = "FileInputFullRow",
    family = "File",
    help = "Reads each line of text files as a row with one column.",
    aliases = {"tFileInputFullRow", "lines"})
public final class FileInputFullRow implements Source<FileInputFullRow.Settings>, FileFormat {
  private static final Schema LINE = Schema.of(Column.of("line", DataType.STRING));

  public record Settings(
      @Setting(help = Help.INPUT_PATH, editor = Editor.PATH) String path,
      @Setting(help = "The one column. Unless set, a string named line.") @Nullable Schema schema,
      @Setting(help = Help.ENCODING, defaultValue = "UTF-8") Charset encoding,
      @Setting(help = "Pass over lines of nothing but white space.", defaultValue = "false")
          boolean skipEmptyLines,
      @Setting(help = Help.SKIP_LINES, defaultValue = "0", advanced = true, min = 0) int skipLines,
      @Setting(help = Help.FOOTER_LINES, defaultValue = "0", advanced = true, min = 0)
          int footerLines,
      @Setting(help = Help.LINE_SEPARATOR, advanced = true) @Nullable String lineSeparator,
      @Setting(help = Help.LIMIT, advanced = true, min = 0) @Nullable Long limit,
      @Setting(
              help = Help.MAX_RECORD,
              defaultValue = "" + Help.MAX_RECORD_MEGABYTES,
              advanced = true,
              min = 1,
              max = 512)
          int maxRecordMegabytes)
      implements LineSettings {}

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public void plan(Settings settings, Planner planner) {
    Storage.plan(settings.path(), planner);
    Schema schema = requireNonNullElse(settings.schema(), LINE);
    if (schema.size() != 1) {
      planner.problem("a line is one column; an Extract component can take it apart", "schema");
    }
    planner.output(Output.MAIN, schema);
  }

  @Override
  public Rows open(Settings settings, RunContext context) throws IOException {
    Splitter whole =
        (data, start, end, line, table) -> {
          table.addRow(line);
          table.slice(0, start, end - start);
        };
    return settings.read(
        () -> whole, settings.skipEmptyLines(), NumberStyle.choices(null, null), context);
  }

  @Override
  public boolean recognizes(Path file) {
    return FileNames.endsIn(file, "log") && LogLayouts.of(file).isEmpty();
  }

  @Override
  public Guess guess(Path file) {
    return new Guess(
        LINE,
        Map.of(),
        List.of("FileInputFullRow reads each line whole; FileInputRegex can take it apart"));
  }
}
