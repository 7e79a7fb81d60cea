package io.millrace.components.formats.fields;

import io.millrace.api.Output;
import io.millrace.api.RunContext;
import io.millrace.api.Source;
import io.millrace.api.data.Schema;
import io.millrace.support.delimited.read.LineInput;
import io.millrace.support.delimited.value.NumberStyle;
import io.millrace.support.storage.Storage;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the inputs with a record on each line have among their settings. */
public interface LineSettings {
  String path();

  Charset encoding();

  @Nullable String lineSeparator();

  int skipLines();

  int footerLines();

  @Nullable Long limit();

  int maxRecordMegabytes();

  /** Reads the files into the component's main output, with a splitter for each thread. */
  default Source.Rows read(
      Supplier<Splitter> splitters, boolean skipBlank, List<NumberStyle> styles, RunContext context)
      throws IOException {
    Schema schema = context.output(Output.MAIN);
    LineInput.Options lines =
        LineRecords.options(
            encoding(), lineSeparator(), skipLines(), footerLines(), maxRecordMegabytes());
    return new TextRows(
        Storage.list(path(), context),
        file -> new LineRecords(file, lines, schema.size(), skipBlank, splitters),
        schema,
        new TextRows.Options(styles, limit()),
        context);
  }
}
