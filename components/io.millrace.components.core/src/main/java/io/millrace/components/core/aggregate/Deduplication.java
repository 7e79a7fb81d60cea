package io.millrace.components.core.aggregate;

import io.millrace.api.Output;
import io.millrace.api.RunContext;
import io.millrace.api.Splits;
import io.millrace.api.Transform;
import io.millrace.api.data.Batch;
import io.millrace.api.data.BytesVector;
import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.LongVector;
import io.millrace.api.data.Schema;
import io.millrace.api.data.Vector;
import io.millrace.components.core.Columns;
import io.millrace.components.core.Routing;
import io.millrace.components.core.keys.CaseFolding;
import io.millrace.components.core.keys.KeptBatches;
import io.millrace.components.core.keys.Pieces;
import io.millrace.components.core.keys.Scratch;
import io.millrace.components.core.keys.SplitReader;
import io.millrace.components.core.sort.ExternalSorter;
import io.millrace.components.core.sort.Reordering;
import io.millrace.components.core.sort.SortKey;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A running {@link UniqRow}. It keeps the rows that may still be wanted, groups their keys to find
 * each key's winning position, and then walks rows and winners side by side.
 */
final class Deduplication implements Transform.Operator {
  private final UniqRow.Settings settings;
  private final RunContext context;
  private final int[] keys;
  private final boolean[] folded;
  private final Schema keyed;
  private final Aggregation winners;
  private final Scratch scratch;

  /** The input's columns, and each row's position. */
  private final Schema placed;

  private final KeptBatches rows;
  private @Nullable ExternalSorter sorter;

  Deduplication(UniqRow.Settings settings, RunContext context) {
    this.settings = settings;
    this.context = context;
    Schema input = context.input();
    keys = Columns.indexes(input, settings.keysOf(input));
    folded = new boolean[keys.length];
    List<Column> columns = new ArrayList<>();
    int[] groupBy = new int[keys.length];
    for (int i = 0; i < keys.length; i++) {
      Column key = input.column(keys[i]);
      folded[i] = settings.ignoreCase().contains(key.name());
      columns.add(Column.of("key" + i, folded[i] ? DataType.BYTES : key.type()));
      groupBy[i] = i;
    }
    columns.add(Column.of("at", DataType.LONG));
    keyed = new Schema(columns);
    // Either way, the winner's position follows the keys: a group knows its first row anyway.
    Measure last = Measure.of("at", new AggregateRow.Aggregate("max(at)", null, "", false), keyed);
    List<Measure> measures = settings.keep() == UniqRow.Keep.FIRST ? List.of() : List.of(last);
    winners = new Aggregation(keyed, groupBy, measures, context);
    scratch = new Scratch(context);
    placed = Reordering.withPosition(input);
    rows = new KeptBatches(scratch, placed);
  }

  @Override
  public Transform.Worker worker(Output output) {
    Aggregation.Grouper grouper = winners.grouper();
    boolean dropsEarly =
        settings.keep() == UniqRow.Keep.FIRST && !output.isLinked(UniqRow.DUPLICATES);
    return (batch, position) -> {
      boolean[] firsts =
          grouper.add(
              Batch.lazy(keyed, batch.size(), index -> keyedColumn(batch, position, index)),
              position);
      Batch kept = Batch.lazy(placed, batch.size(), index -> placedColumn(batch, position, index));
      if (dropsEarly && firsts != null) {
        // Nothing reads these rows, but the run counts them.
        Routing.emit(output, UniqRow.DUPLICATES, batch, firsts, false);
        kept = Routing.flagged(kept, firsts, true);
      }
      if (kept.size() > 0) {
        rows.add(kept, position, batch.size());
      }
    };
  }

  private static Vector placedColumn(Batch batch, long position, int index) {
    return index < batch.schema().size()
        ? batch.column(index)
        : Columns.numbers(position, batch.size());
  }

  private Vector keyedColumn(Batch batch, long position, int index) {
    if (index == keys.length) {
      return Columns.numbers(position, batch.size());
    }
    Vector key = batch.column(keys[index]);
    return folded[index] ? CaseFolding.of((BytesVector) key) : key;
  }

  @Override
  public Splits finish() throws Exception {
    Schema positions = Schema.of(keyed.column(keys.length));
    Splits found =
        Pieces.map(
            winners.withPositions(),
            groups -> Columns.pick(groups, new int[] {keys.length}, positions));
    // Groups come in the order of their first rows, so only last rows need sorting.
    Winners rising =
        new Winners(settings.keep() == UniqRow.Keep.FIRST ? found : sorted(found, positions));
    return () -> {
      KeptBatches.Kept kept = rows.poll();
      if (kept == null) {
        return null;
      }
      boolean[] won = rising.among(kept.position(), kept.span());
      return output -> emit(rows.read(kept), kept.position(), won, output);
    };
  }

  /** Parts kept rows by {@code wonFromFirst}, which has a flag for each position. */
  private void emit(Batch kept, long first, boolean[] wonFromFirst, Output output) {
    long[] positions = ((LongVector) kept.column(placed.size() - 1)).values();
    boolean[] won = new boolean[kept.size()];
    for (int row = 0; row < won.length; row++) {
      won[row] = wonFromFirst[(int) (positions[row] - first)];
    }
    Batch batch = Batch.lazy(context.input(), kept.size(), kept::column);
    Routing.emit(output, Output.MAIN, batch, won, true);
    Routing.emit(output, UniqRow.DUPLICATES, batch, won, false);
  }

  private Splits sorted(Splits found, Schema positions) throws Exception {
    sorter = new ExternalSorter(context, positions, List.of(SortKey.ascending(0)));
    Transform.Worker worker = sorter.worker();
    long count = 0;
    SplitReader reader = new SplitReader(found);
    for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
      worker.accept(batch, count);
      count += batch.size();
    }
    worker.end();
    return sorter.finish();
  }

  @Override
  public void close() throws IOException {
    try (scratch;
        winners) {
      if (sorter != null) {
        sorter.close();
      }
    }
  }

  /** A cursor over rising positions. */
  private static final class Winners {
    private final SplitReader reader;
    private long[] positions = {};
    private int next;
    private int size;

    Winners(Splits splits) {
      reader = new SplitReader(splits);
    }

    boolean[] among(long first, int count) throws Exception {
      boolean[] won = new boolean[count];
      while ((next < size || refill()) && positions[next] < first + count) {
        won[(int) (positions[next++] - first)] = true;
      }
      return won;
    }

    private boolean refill() throws Exception {
      Batch batch = reader.next();
      if (batch != null) {
        positions = ((LongVector) batch.column(0)).values();
        size = batch.size();
        next = 0;
      }
      return batch != null;
    }
  }
}
