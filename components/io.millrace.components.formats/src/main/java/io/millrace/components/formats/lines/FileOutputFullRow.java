package io.millrace.components.formats.lines;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.data.Batch;
import io.millrace.api.data.Schema;
import io.millrace.api.data.Vector;
import io.millrace.api.lineage.Tracer;
import io.millrace.api.lineage.Use;
import io.millrace.api.settings.Editor;
import io.millrace.api.settings.Setting;
import io.millrace.components.formats.fields.TextFileWriter;
import io.millrace.components.formats.fields.TextFormat;
import io.millrace.components.formats.fields.TextSink;
import io.millrace.components.formats.rows.Help;
import io.millrace.support.delimited.Dialect;
import io.millrace.support.delimited.value.ValueWriter;
import io.millrace.support.storage.FileLayout;
import io.millrace.support.storage.GzipChoice;
import java.nio.charset.Charset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes one column as it is. */
@Palette(
    name = "FileOutputFullRow",
    family = "File",
    help =
        "Writes one column's text as it is, with a line end after each row; a null is an empty line."
            + Help.ALL_AT_ONCE,
    aliases = {"tFileOutputRaw", "lines"})
public final class FileOutputFullRow implements TextSink<FileOutputFullRow.Settings> {
  public record Settings(
      @Setting(help = Help.OUTPUT_PATH, editor = Editor.PATH) String path,
      @Setting(help = "The column to write, if the input has several.", editor = Editor.COLUMN)
          @Nullable String column,
      @Setting(help = Help.OUTPUT_ENCODING, defaultValue = "UTF-8") Charset encoding,
      @Setting(help = Help.APPEND, defaultValue = "false") boolean append,
      @Setting(
              help = Help.OUTPUT_LINE_SEPARATOR + " It may be empty.",
              defaultValue = "\\n",
              advanced = true)
          String lineSeparator,
      @Setting(help = GzipChoice.HELP, defaultValue = "auto", advanced = true)
          GzipChoice compression,
      @Setting(help = Help.SKIP_IF_EMPTY, defaultValue = "false", advanced = true)
          boolean skipIfEmpty,
      @Setting(help = FileLayout.ROWS_PER_FILE, min = 1, advanced = true)
          @Nullable Integer rowsPerFile,
      @Setting(help = FileLayout.ZIP, defaultValue = "false", advanced = true) boolean zip,
      @Setting(help = FileLayout.REPLACE, defaultValue = "true", advanced = true)
          boolean replace) {}

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public void plan(Settings settings, Planner planner) {
    TextFileWriter.plan(settings.path(), settings.encoding(), planner);
    layout(settings).plan(settings.path(), settings.append(), planner);
    if (settings.column() != null) {
      planner.column(planner.input(), settings.column(), "column");
    } else if (planner.input().size() > 1) {
      planner.problem("the input has several columns; set column to the one to write");
    }
  }

  @Override
  public void trace(Settings settings, Tracer tracer) {
    if (settings.column() != null) {
      tracer.passes(List.of(), List.of());
      tracer.derives(settings.column(), Use.IDENTITY, "", List.of(settings.column()));
    }
  }

  @Override
  public TextFileWriter.Options file(Settings settings) {
    return new TextFileWriter.Options(
        settings.path(),
        settings.encoding(),
        settings.append(),
        settings.skipIfEmpty(),
        settings.compression().compresses(settings.path()));
  }

  @Override
  public FileLayout layout(Settings settings) {
    return new FileLayout(settings.rowsPerFile(), settings.zip(), settings.replace());
  }

  @Override
  public TextFormat format(Settings settings, Schema input) {
    int column = settings.column() == null ? 0 : input.indexOf(settings.column());
    return new Format(column, Dialect.unescape(settings.lineSeparator()));
  }

  private record Format(int column, String lineEnd) implements TextFormat {
    @Override
    public RowEncoder encoder(Batch batch) {
      Vector values = batch.column(column);
      ValueWriter writer = ValueWriter.of(values.type());
      byte[] end = lineEnd.getBytes(UTF_8);
      return (row, out) -> {
        if (!values.isNull(row)) {
          writer.write(values, row, out);
        }
        out.append(end);
      };
    }
  }
}
