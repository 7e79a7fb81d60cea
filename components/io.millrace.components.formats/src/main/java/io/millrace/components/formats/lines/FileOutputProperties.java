package io.millrace.components.formats.lines;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.data.Batch;
import io.millrace.api.data.Schema;
import io.millrace.api.data.ValueException;
import io.millrace.api.settings.Editor;
import io.millrace.api.settings.Setting;
import io.millrace.components.formats.fields.TextFileWriter;
import io.millrace.components.formats.fields.TextFormat;
import io.millrace.components.formats.fields.TextSink;
import io.millrace.components.formats.rows.Help;
import io.millrace.support.storage.Storage;
import io.millrace.support.text.ValueText;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Properties;

/** Writes a Java properties file. */
@Palette(
    name = "FileOutputProperties",
    family = "File",
    help =
        "Writes rows of key and value as a Java properties file, in ASCII with escapes. A row with a null is rejected."
            + Help.ALL_AT_ONCE,
    aliases = {"tFileOutputProperties"})
public final class FileOutputProperties implements TextSink<FileOutputProperties.Settings> {
  public record Settings(
      @Setting(help = Help.OUTPUT_PATH, editor = Editor.PATH) String path,
      @Setting(help = Help.APPEND, defaultValue = "false") boolean append) {}

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public void plan(Settings settings, Planner planner) {
    Storage.plan(settings.path(), planner);
    if (planner.input().size() != 2) {
      planner.problem("the input must have two columns, the key and the value");
    }
  }

  @Override
  public TextFileWriter.Options file(Settings settings) {
    return new TextFileWriter.Options(settings.path(), UTF_8, settings.append(), false);
  }

  @Override
  public TextFormat format(Settings settings, Schema input) {
    return batch -> (row, out) -> out.append(entry(text(batch, row, 0), text(batch, row, 1)));
  }

  private static String text(Batch batch, int row, int column) {
    Object value = batch.column(column).get(row);
    if (value == null) {
      throw ValueException.required().in(batch.schema().column(column));
    }
    return ValueText.format(value);
  }

  private static String entry(String key, String value) {
    Properties one = new Properties();
    one.setProperty(key, value);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try {
      one.store(bytes, null);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    // The first line is the date.
    return bytes.toString(ISO_8859_1).lines().toList().get(1) + "\n";
  }
}
