package io.millrace.components.formats.avro;

import io.millrace.api.Sink;
import io.millrace.api.Source;
import io.millrace.api.data.Schema;
import io.millrace.components.formats.binary.TimeUnit;
import io.millrace.components.formats.binary.TypedRows;
import io.millrace.support.storage.InputFile;
import io.millrace.support.storage.OutputFile;
import io.millrace.support.storage.RowFormat;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Avro for the components of other bundles. */
public final class AvroFormat implements RowFormat {
  @Override
  public String name() {
    return "avro";
  }

  @Override
  public Sink.Writer<?> write(Schema schema, String codec, OutputFile file) {
    var compression = FileOutputAvro.Compression.valueOf(codec);
    return new AvroWriter(
        new FileOutputAvro.Settings(file.toString(), compression, "Row", TimeUnit.MICROS),
        schema,
        file);
  }

  @Override
  public Source.Rows read(List<InputFile> files, @Nullable Schema schema) throws IOException {
    return new TypedRows(
        files, new FileInputAvro().opener(null), new TypedRows.Options(schema, false, null));
  }
}
