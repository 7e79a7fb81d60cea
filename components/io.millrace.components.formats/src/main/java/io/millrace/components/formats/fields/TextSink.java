package io.millrace.components.formats.fields;

import io.millrace.api.RunContext;
import io.millrace.api.SinkContext;
import io.millrace.api.data.Schema;
import io.millrace.api.spread.Shareable;
import io.millrace.support.storage.FileLayout;
import java.io.Serializable;

/**
 * A sink of a text file in some format. Unless that is serial, an engine's tasks spell the rows.
 */
public interface TextSink<S extends Record> extends Shareable<S> {
  TextFileWriter.Options file(S settings);

  default FileLayout layout(S settings) {
    return FileLayout.PLAIN;
  }

  TextFormat format(S settings, Schema input);

  @Override
  default Writer<?> open(S settings, SinkContext context) throws Exception {
    TextFileWriter.Options file = file(settings);
    return layout(settings)
        .open(
            file.path(),
            file.append(),
            context,
            target -> new TextFileWriter(file, format(settings, context.input()), target));
  }

  @Override
  default Writer<?> openPart(S settings, Serializable plan, RunContext context, Handover driver) {
    return TextFileWriter.part(file(settings), format(settings, context.input()), driver);
  }
}
