package io.millrace.components.formats.fields;

import io.millrace.api.RunContext;
import io.millrace.api.SinkContext;
import io.millrace.api.data.Schema;
import io.millrace.api.spread.Shareable;
import java.io.Serializable;
import java.io.Writer;

/**
 * A sink of a text file in some format. Unless that is serial, an engine's tasks spell the rows.
 */
public interface TextSink<S extends Record> extends Shareable<S> {
  TextFileWriter.Options file(S settings);

  TextFormat format(S settings, Schema input);

  @Override
  default Writer<?> open(S settings, SinkContext context) throws Exception {
    return new TextFileWriter(file(settings), format(settings, context.input()), context);
  }

  @Override
  default Writer<?> openPart(S settings, Serializable plan, RunContext context, Handover driver) {
    return TextFileWriter.part(file(settings), format(settings, context.input()), driver);
  }
}
