package io.millrace.components.formats.avro;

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

/** Writes an Avro data file. */
@Palette(
    name = "FileOutputAvro",
    family = "File",
    help = "Writes an Avro data file." + Help.ALL_AT_ONCE,
    aliases = {"tAvroOutput", "tFileOutputAvro"})
public final class FileOutputAvro implements Sink<FileOutputAvro.Settings> {
  private static final String NAME = "[A-Za-z_][A-Za-z0-9_]*";

  /** How blocks are compressed. */
  public enum Compression {
    SNAPPY,
    ZSTD,
    DEFLATE,
    NONE
  }

  public record Settings(
      @Setting(help = Help.OUTPUT_PATH, editor = Editor.PATH) String path,
      @Setting(help = "How the blocks are compressed.", defaultValue = "snappy")
          Compression compression,
      @Setting(
              help = "The name of the record type, with its namespace if it has one.",
              defaultValue = "Row",
              advanced = true)
          String recordName,
      @Setting(help = Help.TIME_UNIT, defaultValue = "micros", advanced = true)
          TimeUnit timeUnit) {}

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public void plan(Settings settings, Planner planner) {
    planner.library("avro");
    Storage.plan(settings.path(), planner);
    String rule = "; Avro's names have only ASCII letters, digits and _, and start with no digit";
    if (planner.isKnown("recordName")
        && !settings.recordName().matches(NAME + "(\\." + NAME + ")*")) {
      planner.problem("'" + settings.recordName() + "' cannot name a record" + rule, "recordName");
    }
    for (String name : planner.input().names()) {
      if (!name.matches(NAME)) {
        planner.problem("rename the column '" + name + "'" + rule);
      }
    }
  }

  @Override
  public Writer<?> open(Settings settings, SinkContext context) throws Exception {
    OutputFile file = Storage.stage(settings.path(), context);
    file.claim(context.componentId(), false);
    return new AvroWriter(settings, context.input(), file);
  }
}
