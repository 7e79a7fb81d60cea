package io.millrace.components.formats.parquet;

import io.millrace.api.Palette;
import io.millrace.components.formats.binary.TypedFile;
import io.millrace.components.formats.binary.TypedInput;
import io.millrace.components.formats.rows.FileNames;
import io.millrace.support.storage.InputFile;
import java.io.IOException;
import java.nio.file.Path;

/** Reads Parquet files. */
@Palette(
    name = "FileInputParquet",
    family = "File",
    help = "Reads Parquet files. Only the columns of the schema are read from them.",
    aliases = {"tFileInputParquet"})
public final class FileInputParquet extends TypedInput {
  public FileInputParquet() {
    super("parquet", 64);
  }

  @Override
  protected TypedFile openFile(InputFile file, int mostBytes) throws IOException {
    return ParquetFile.open(file, mostBytes);
  }

  @Override
  public boolean recognizes(Path file) {
    return FileNames.endsIn(file, "parquet", "parq");
  }
}
