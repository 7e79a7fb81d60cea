package io.millrace.components.formats.parquet;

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

/** Parquet for the components of other bundles. */
public final class ParquetFormat implements RowFormat {
  private static final int ROW_GROUP_ROWS = 1 << 20;

  @Override
  public String name() {
    return "parquet";
  }

  @Override
  public Sink.Writer<?> write(Schema schema, String codec, OutputFile file) {
    var compression = FileOutputParquet.Compression.valueOf(codec);
    return new ParquetWriter(
        new FileOutputParquet.Settings(
            file.toString(), compression, TimeUnit.MICROS, ROW_GROUP_ROWS),
        schema,
        file);
  }

  @Override
  public Source.Rows read(List<InputFile> files, @Nullable Schema schema) throws IOException {
    return new TypedRows(
        files, new FileInputParquet().opener(null), new TypedRows.Options(schema, false, null));
  }
}
