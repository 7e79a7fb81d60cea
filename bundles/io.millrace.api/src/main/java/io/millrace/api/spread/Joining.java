package io.millrace.api.spread;

import io.millrace.api.RunContext;
import io.millrace.api.Transform;
import io.millrace.api.data.Batch;
import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A stateless transform that finds lookup rows by key. An engine need not give each task all of a
 * large lookup: it is enough to give it, in order, the rows whose hashes its input seeks.
 */
public interface Joining<S extends Record> extends Transform<S> {
  /** The one column of what {@link #seek} emits. */
  Schema HASHES = new Schema(List.of(Column.of("hash", DataType.LONG)));

  /** Returns how a lookup is keyed, or null if every row may need all of it. */
  @Nullable Key key(S settings, String link, Schema input, Function<String, Schema> lookups);

  /**
   * Opens an operator that emits the hashes which its input looks for in one lookup, and rejects
   * nothing. Of the lookups, only those that the key {@link Key#needs} have any rows.
   */
  Operator seek(S settings, String link, RunContext context);

  /**
   * The key of a lookup.
   *
   * @param needs the earlier lookups without which the values that are sought cannot be computed
   * @param hashes gives a number for each of the lookup's rows that is the same in any process
   */
  record Key(List<String> needs, Function<Batch, long[]> hashes) {}
}
