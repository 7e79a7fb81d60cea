package io.millrace.components.hbase.write;

import io.millrace.api.Rejects;
import io.millrace.api.data.Batch;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One output's way of getting its rows into the table. */
interface Load extends AutoCloseable {
  /** Takes a batch's rows. All earlier ones are in the table or known to this load. */
  void add(Batch batch, List<EncodedRow> rows, Rejects rejects)
      throws IOException, InterruptedException;

  /** Called after the last batch. */
  void end(Rejects rejects) throws IOException, InterruptedException;

  default void prepare() throws IOException, InterruptedException {}

  default void commit() throws IOException, InterruptedException {}

  /** How much of the input the table has taken, in words; null if it is certainly none. */
  @Nullable String progress();

  @Override
  void close() throws IOException;
}
