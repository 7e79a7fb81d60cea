package io.millrace.components.formats.binary;

import static java.util.Objects.requireNonNullElse;

import io.millrace.api.FileFormat;
import io.millrace.api.Output;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.Splits;
import io.millrace.api.data.Schema;
import io.millrace.api.settings.Editor;
import io.millrace.api.settings.Setting;
import io.millrace.api.spread.Divisible;
import io.millrace.components.formats.rows.Help;
import io.millrace.support.storage.InputFile;
import io.millrace.support.storage.Storage;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.poi.ss.formula.functions.Rows;
import org.jspecify.annotations.Nullable;

/** An input of files that state their own columns and types. */
public abstract class TypedInput implements Divisible<TypedInput.Settings>, FileFormat {
  private final String library;
  private final int defaultMegabytes;

  public record Settings(
      @Setting(help = Help.INPUT_PATH, editor = Editor.PATH) String path,
      @Setting(help = Help.STORED_SCHEMA) @Nullable Schema schema,
      @Setting(help = Help.MISSING_COLUMNS, defaultValue = "false", advanced = true)
          boolean allowMissingColumns,
      @Setting(help = Help.LIMIT, advanced = true, min = 0) @Nullable Long limit,
      @Setting(
              help = Help.MAX_BLOCK + " Unless set, 64 for Parquet and 32 for Avro.",
              advanced = true,
              min = 1,
              max = 1024)
          @Nullable Integer maxBlockMegabytes) {
    TypedRows.Options options() {
      return new TypedRows.Options(schema, allowMissingColumns, limit);
    }
  }

  protected TypedInput(String library, int defaultMegabytes) {
    this.library = library;
    this.defaultMegabytes = defaultMegabytes;
  }

  protected abstract TypedFile openFile(InputFile file, int mostBytes) throws IOException;

  public final TypedFile.Opener opener(@Nullable Integer maxBlockMegabytes) {
    return file -> openFile(file, requireNonNullElse(maxBlockMegabytes, defaultMegabytes) << 20);
  }

  @Override
  public final Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public final void plan(Settings settings, Planner planner) {
    planner.library(library);
    Storage.plan(settings.path(), planner);
    if (settings.schema() != null) {
      planner.output(Output.MAIN, settings.schema());
    }
  }

  @Override
  public final Rows open(Settings settings, RunContext context) throws IOException {
    return new TypedRows(
        Storage.list(settings.path(), context),
        opener(settings.maxBlockMegabytes),
        settings.options());
  }

  @Override
  public final Splits openPart(Settings settings, Schema schema, Object part, RunContext context)
      throws IOException {
    return TypedRows.ofPart(
        part,
        Storage.list(settings.path(), context),
        opener(settings.maxBlockMegabytes),
        settings.options(),
        schema);
  }

  @Override
  public final Guess guess(Path path) throws IOException {
    return TypedRows.guess(path, opener(null));
  }
}
