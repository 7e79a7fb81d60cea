package io.millrace.components.hbase.write;

import static java.util.Objects.requireNonNull;

import io.millrace.api.Rejects;
import io.millrace.api.RunContext;
import io.millrace.api.Spill;
import io.millrace.api.data.Batch;
import io.millrace.components.hbase.HBaseOutput;
import io.millrace.support.hbase.HBaseTable;
import java.io.IOException;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Keeps all rows here, and leaves the table as it is until the commit. */
final class StagedLoad implements Load {
  private final HBaseOutput.Settings settings;
  private final TableSetup setup;
  private final RowCells cells;
  private final Screen screen;
  private final SortedRows sorted;
  private final PutLanes lanes;
  private final @Nullable HFiles files;

  /** The input as it came, where a row may turn out at the end to repeat a key. */
  private final @Nullable Spill input;

  private List<byte[]> splitKeys = List.of();
  private int batches;
  private boolean loading;

  StagedLoad(
      HBaseTable table,
      HBaseOutput.Settings settings,
      TableSetup setup,
      RowCells cells,
      RunContext context)
      throws IOException {
    this.settings = settings;
    this.setup = setup;
    this.cells = cells;
    files =
        settings.bulkLoad() ? new HFiles(table, settings.stagingDirectory(), context::note) : null;
    screen = new Screen(table, settings.actionOnData(), context);
    boolean keepFirst = settings.actionOnData().keepsExisting();
    sorted = new SortedRows(context, keepFirst);
    input = keepFirst ? context.spill(context.input()) : null;
    Changes changes =
        new Changes(table, cells, !setup.startsEmpty(), setup.startsEmpty(), context::note);
    lanes = new PutLanes(table, changes, settings.writers());
    context.onCancel(lanes::close);
  }

  @Override
  public void add(Batch batch, List<EncodedRow> rows, Rejects rejects) throws IOException {
    if (input != null) {
      input.write(batch);
    }
    sorted.add(screen.pass(batch, rows, setup.startsEmpty(), rejects), batches++);
  }

  @Override
  public void end(Rejects rejects) throws IOException, InterruptedException {
    if (input == null) {
      return;
    }
    LongStream.Builder repeats = LongStream.builder();
    sorted.forEach(row -> {}, row -> repeats.add(row.position()));
    Batch batch = null;
    int number = -1;
    for (long position : repeats.build().sorted().toArray()) {
      if (batch == null || EncodedRow.batchOf(position) != number) {
        number = EncodedRow.batchOf(position);
        batch = input.read(number);
      }
      int row = EncodedRow.rowOf(position);
      screen.holdBack(batch, row, cells.keyOf(batch, row), rejects);
    }
  }

  @Override
  public void prepare() throws IOException, InterruptedException {
    splitKeys =
        setup.needsKeys()
            ? sorted.quantiles(requireNonNull(settings.regions()))
            : setup.splitKeys();
    if (files != null) {
      files.write(sorted, cells, setup, splitKeys);
    }
  }

  @Override
  public void commit() throws IOException, InterruptedException {
    if (files != null) {
      files.requireAll();
    }
    setup.apply(splitKeys);
    if (files == null) {
      sorted.forEach(lanes::add);
      lanes.flush();
    } else {
      loading = true;
      files.load();
    }
  }

  @Override
  public @Nullable String progress() {
    return loading ? "may have taken this run's rows in some of its regions" : lanes.progress();
  }

  @Override
  public void close() throws IOException {
    try (lanes;
        files;
        input) {
      sorted.close();
    }
  }
}
