package io.millrace.components.formats.avro;

import io.millrace.api.FileFormat;
import io.millrace.api.Output;
import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.Splits;
import io.millrace.api.data.Schema;
import io.millrace.api.settings.Editor;
import io.millrace.api.settings.Setting;
import io.millrace.api.spread.Divisible;
import io.millrace.components.formats.binary.TypedFile;
import io.millrace.components.formats.binary.TypedRows;
import io.millrace.components.formats.rows.FileNames;
import io.millrace.components.formats.rows.Help;
import io.millrace.support.storage.Storage;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.poi.ss.formula.functions.Rows;
import org.jspecify.annotations.Nullable;

/** Reads Avro data files. */
@Palette(
    name = "FileInputAvro",
    family = "File",
    help = "Reads Avro data files, each of which holds its own schema.",
    aliases = {"tAvroInput", "tFileInputAvro"})
public final class FileInputAvro implements Divisible<FileInputAvro.Settings>, FileFormat {
  static final int MAX_BLOCK_MEGABYTES = 32;

  public record Settings(
      @Setting(help = Help.INPUT_PATH, editor = Editor.PATH) String path,
      @Setting(help = Help.STORED_SCHEMA) @Nullable Schema schema,
      @Setting(help = Help.MISSING_COLUMNS, defaultValue = "false", advanced = true)
          boolean allowMissingColumns,
      @Setting(help = Help.LIMIT, advanced = true, min = 0) @Nullable Long limit,
      @Setting(
              help = Help.MAX_BLOCK,
              defaultValue = "" + MAX_BLOCK_MEGABYTES,
              advanced = true,
              min = 1,
              max = 1024)
          int maxBlockMegabytes) {}

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public void plan(Settings settings, Planner planner) {
    planner.library("avro");
    Storage.plan(settings.path(), planner);
    if (settings.schema() != null) {
      planner.output(Output.MAIN, settings.schema());
    }
  }

  @Override
  public Rows open(Settings settings, RunContext context) throws IOException {
    return new TypedRows(
        Storage.list(settings.path(), context), opener(settings), options(settings));
  }

  @Override
  public Splits openPart(Settings settings, Schema schema, Object part, RunContext context)
      throws IOException {
    return TypedRows.ofPart(
        part, Storage.list(settings.path(), context), opener(settings), options(settings), schema);
  }

  private static TypedFile.Opener opener(Settings settings) {
    return file -> AvroFile.open(file, settings.maxBlockMegabytes() << 20);
  }

  private static TypedRows.Options options(Settings settings) {
    return new TypedRows.Options(
        settings.schema(), settings.allowMissingColumns(), settings.limit());
  }

  @Override
  public boolean recognizes(Path file) {
    return FileNames.endsIn(file, "avro");
  }

  @Override
  public Guess guess(Path path) throws IOException {
    return TypedRows.guess(path, file -> AvroFile.open(file, MAX_BLOCK_MEGABYTES << 20));
  }
}
