package io.millrace.components.formats.lines;

import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.data.Schema;
import io.millrace.api.settings.Editor;
import io.millrace.api.settings.Setting;
import io.millrace.components.formats.fields.TextFileWriter;
import io.millrace.components.formats.fields.TextFormat;
import io.millrace.components.formats.fields.TextRows;
import io.millrace.components.formats.fields.TextSink;
import io.millrace.components.formats.rows.Help;
import io.millrace.support.delimited.value.Patterns;
import java.nio.charset.Charset;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes fixed-width text. */
@Palette(
    name = "FileOutputPositional",
    family = "File",
    help = "Writes a text file whose fields have fixed widths." + Help.ALL_AT_ONCE,
    aliases = {"tFileOutputPositional", "fixed width"})
public final class FileOutputPositional implements TextSink<FileOutputPositional.Settings> {
  /** Where a value stands in its field. */
  public enum Align {
    LEFT,
    RIGHT,
    CENTER,
    /** Right, after zeros; a minus sign comes before them. */
    ZEROS
  }

  /** What becomes of text that is wider than its field. */
  public enum Overflow {
    REJECT,
    KEEP_START,
    KEEP_END
  }

  public record Settings(
      @Setting(help = Help.OUTPUT_PATH, editor = Editor.PATH) String path,
      @Setting(help = Widths.HELP) String widths,
      @Setting(
              help =
                  "By column: left, right, center, or zeros for right after zeros. Unless set, numbers stand right and all else left.")
          Map<String, Align> align,
      @Setting(
              help = "Whether the first line names the columns, as far as their widths allow.",
              defaultValue = "false")
          boolean header,
      @Setting(help = Help.OUTPUT_ENCODING, defaultValue = "UTF-8") Charset encoding,
      @Setting(help = Help.APPEND, defaultValue = "false") boolean append,
      @Setting(help = Widths.PADDING, defaultValue = " ", advanced = true) String padding,
      @Setting(help = Widths.NULL_TEXT, advanced = true) @Nullable String nullText,
      @Setting(
              help =
                  "What to do with a string that is too wide. A row with any other such value is always rejected.",
              defaultValue = "reject",
              advanced = true)
          Overflow overflow,
      @Setting(help = Help.DECIMAL_SEPARATOR, defaultValue = ".", advanced = true)
          String decimalSeparator,
      @Setting(help = Patterns.HELP, advanced = true) Map<String, String> patterns,
      @Setting(
              help = Help.OUTPUT_LINE_SEPARATOR + " It may be empty.",
              defaultValue = "\\n",
              advanced = true)
          String lineSeparator,
      @Setting(help = Help.SKIP_IF_EMPTY, defaultValue = "false", advanced = true)
          boolean skipIfEmpty) {}

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public void plan(Settings settings, Planner planner) {
    TextFileWriter.plan(settings.path(), settings.encoding(), planner);
    Widths.check(settings.widths(), planner.input(), settings.padding(), planner);
    TextRows.checkSeparators(settings.decimalSeparator(), "", planner);
    Patterns.check(settings.patterns(), planner);
    settings.align().keySet().forEach(name -> planner.column(planner.input(), name, "align", name));
  }

  @Override
  public TextFileWriter.Options file(Settings settings) {
    return new TextFileWriter.Options(
        settings.path(), settings.encoding(), settings.append(), settings.skipIfEmpty());
  }

  @Override
  public TextFormat format(Settings settings, Schema input) {
    return new PositionalFormat(settings, input);
  }
}
