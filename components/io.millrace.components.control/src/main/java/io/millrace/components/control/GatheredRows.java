package io.millrace.components.control;

import io.millrace.api.Output;
import io.millrace.api.RunContext;
import io.millrace.api.Source;
import io.millrace.api.data.Batch;
import io.millrace.api.data.BatchBuilder;
import io.millrace.api.data.Schema;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The rows that the run gathered for a catcher or a collector. */
public final class GatheredRows {
  private GatheredRows() {}

  public static Source.Rows of(RunContext context) throws IOException {
    return Source.Rows.of(context.output(Output.MAIN), context.control().gathered());
  }

  /** Returns a batch of one row. */
  public static Batch row(Schema schema, @Nullable Object... values) {
    BatchBuilder row = new BatchBuilder(schema, 1);
    row.addRow(values);
    return row.build();
  }
}
