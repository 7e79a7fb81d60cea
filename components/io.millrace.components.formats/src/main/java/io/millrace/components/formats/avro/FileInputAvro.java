package io.millrace.components.formats.avro;

import io.millrace.api.Palette;
import io.millrace.components.formats.binary.TypedFile;
import io.millrace.components.formats.binary.TypedInput;
import io.millrace.components.formats.rows.FileNames;
import io.millrace.support.storage.InputFile;
import java.io.IOException;
import java.nio.file.Path;

/** Reads Avro data files. */
@Palette(
    name = "FileInputAvro",
    family = "File",
    help = "Reads Avro data files, each of which holds its own schema.",
    aliases = {"tAvroInput", "tFileInputAvro"})
public final class FileInputAvro extends TypedInput {
  public FileInputAvro() {
    super("avro", 32);
  }

  @Override
  protected TypedFile openFile(InputFile file, int mostBytes) throws IOException {
    return AvroFile.open(file, mostBytes);
  }

  @Override
  public boolean recognizes(Path file) {
    return FileNames.endsIn(file, "avro");
  }
}
