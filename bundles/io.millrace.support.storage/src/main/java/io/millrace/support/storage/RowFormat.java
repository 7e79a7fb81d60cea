package io.millrace.support.storage;

import io.millrace.api.JobException;
import io.millrace.api.Sink;
import io.millrace.api.Source;
import io.millrace.api.data.Schema;
import java.io.IOException;
import java.util.List;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/** A file format with typed columns, which its bundle offers to others as a service. */
public interface RowFormat {
  /** In lower case; also the name of its library. */
  String name();

  /**
   * Returns a writer of one file.
   *
   * @param codec one of its output component's, such as {@code SNAPPY} or {@code NONE}
   */
  Sink.Writer<?> write(Schema schema, String codec, OutputFile file);

  /** Reads files by the columns' names, or with no schema, by the first file's. */
  Source.Rows read(List<InputFile> files, @Nullable Schema schema) throws IOException;

  static RowFormat named(String name) {
    for (RowFormat format : ServiceLoader.load(RowFormat.class, RowFormat.class.getClassLoader())) {
      if (format.name().equals(name)) {
        return format;
      }
    }
    throw new JobException("no installed component reads or writes " + name);
  }
}
