package io.millrace.components.formats.parquet;

import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.Sink;
import io.millrace.api.SinkContext;
import io.millrace.api.settings.Editor;
import io.millrace.api.settings.Setting;
import io.millrace.components.formats.binary.TimeUnit;
import io.millrace.components.formats.rows.Help;
import io.millrace.support.storage.OutputFile;
import io.millrace.support.storage.Storage;
import java.io.Writer;

/** Writes a Parquet file. */
@Palette(
    name = "FileOutputParquet",
    family = "File",
    help = "Writes a Parquet file." + Help.ALL_AT_ONCE,
    aliases = {"tFileOutputParquet"})
public final class FileOutputParquet implements Sink<FileOutputParquet.Settings> {
  /** How pages are compressed. */
  public enum Compression {
    SNAPPY,
    ZSTD,
    GZIP,
    NONE
  }

  public record Settings(
      @Setting(help = Help.OUTPUT_PATH, editor = Editor.PATH) String path,
      @Setting(help = "How the pages are compressed.", defaultValue = "snappy")
          Compression compression,
      @Setting(help = Help.TIME_UNIT, defaultValue = "micros", advanced = true) TimeUnit timeUnit,
      @Setting(
              help =
                  "A row group ends after about this many rows, or sooner if it fills an eighth of the heap.",
              defaultValue = "131072",
              advanced = true,
              min = 1)
          int rowGroupRows) {}

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public void plan(Settings settings, Planner planner) {
    planner.library("parquet");
    Storage.plan(settings.path(), planner);
  }

  @Override
  public Writer<?> open(Settings settings, SinkContext context) throws Exception {
    OutputFile file = Storage.stage(settings.path(), context);
    file.claim(context.componentId(), false);
    return new ParquetWriter(settings, context.input(), file);
  }
}
