package io.millrace.components.hbase.write;

import static java.util.Objects.requireNonNull;

import io.millrace.api.Rejects;
import io.millrace.api.Sink;
import io.millrace.api.SinkContext;
import io.millrace.api.TableAction;
import io.millrace.api.data.Batch;
import io.millrace.components.hbase.HBaseOutput;
import io.millrace.components.hbase.layout.Layout;
import io.millrace.components.hbase.table.Tables;
import io.millrace.support.hadoop.HadoopFailures;
import io.millrace.support.hbase.HBaseFailures;
import io.millrace.support.hbase.HBaseSession;
import io.millrace.support.hbase.HBaseTable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.hadoop.hbase.TableExistsException;
import org.jspecify.annotations.Nullable;

/** An open HBaseOutput. */
public final class TableWriter implements Sink.Writer<TableWriter.Encoded> {
  private final HBaseTable table;
  private final HBaseOutput.Settings settings;
  private final SinkContext context;
  private final Layout layout;
  private final RowCells cells;
  private @Nullable TableSetup setup;
  private @Nullable Load load;

  /** A batch, and those of its rows that HBase can hold. */
  record Encoded(Batch batch, List<EncodedRow> rows) {}

  /** A call to HBase. */
  private interface Call {
    void run() throws IOException, InterruptedException;
  }

  private TableWriter(HBaseTable table, HBaseOutput.Settings settings, SinkContext context) {
    this.table = table;
    this.settings = settings;
    this.context = context;
    layout = settings.layout(context.input(), context.now().getZone());
    boolean deletesRows = settings.actionOnData() == HBaseOutput.DataAction.DELETE;
    cells = new RowCells(layout, deletesRows, table.session().largestCell());
  }

  public static Sink.Writer<?> open(HBaseOutput.Settings settings, SinkContext context)
      throws Exception {
    HBaseTable table = HBaseSession.of(settings.endpoint(), context).table(settings.table());
    TableWriter writer = new TableWriter(table, settings, context);
    context.transaction(table.identity(), TableChanges.class, TableChanges::new).join(writer);
    if (Tables.beingRead(context).contains(table.identity())) {
      // A scan would otherwise meet the rows that this job has put ahead of it.
      context.waitForSources();
    }
    return writer;
  }

  /** Whether these settings can keep rows back until the commit. */
  boolean mayStage() {
    return settings.bulkLoad()
        || settings.regions() != null
        || settings.actionOnTable().discardsRows();
  }

  HBaseTable table() {
    return table;
  }

  String id() {
    return context.componentId();
  }

  @Override
  public void begin() throws InterruptedException {
    call(this::startLoad);
  }

  private void startLoad() throws IOException {
    boolean needsFamilies = !cells.deletesRows() || !table.exists();
    setup = new TableSetup(table, settings, needsFamilies ? layout.families() : List.of());
    if (setup.discards()) {
      context.discardsRowsOf(table.toString());
    }
    if (settings.bulkLoad() || setup.discards() || setup.needsKeys()) {
      load = new StagedLoad(table, settings, setup, cells, context);
    } else {
      try {
        setup.apply(setup.splitKeys());
      } catch (TableExistsException createdByAnotherJob) {
        startLoad();
        return;
      }
      Changes changes = new Changes(table, cells, true, setup.startsEmpty(), context::note);
      PutLanes lanes = new PutLanes(table, changes, settings.writers());
      context.onCancel(lanes::close);
      load = new DirectLoad(lanes, new Screen(table, settings.actionOnData(), context));
    }
  }

  @Override
  public Encoded encode(Batch batch, Rejects rejects) {
    return new Encoded(batch, cells.encode(batch, rejects));
  }

  @Override
  public void write(Encoded encoded, Rejects rejects) throws InterruptedException {
    call(() -> requireNonNull(load).add(encoded.batch(), encoded.rows(), rejects));
  }

  @Override
  public void end(Rejects rejects) throws InterruptedException {
    call(() -> requireNonNull(load).end(rejects));
  }

  void prepare() throws InterruptedException {
    call(requireNonNull(load)::prepare);
  }

  void commit() throws InterruptedException {
    call(requireNonNull(load)::commit);
    close();
  }

  /** Says what cannot be undone. */
  void abort() {
    close();
    List<String> changes =
        Stream.of(setup == null ? null : setup.done(), load == null ? null : load.progress())
            .filter(Objects::nonNull)
            .toList();
    if (!changes.isEmpty()) {
      context.warn(
          id()
              + ": HBase has no transactions, so "
              + table
              + " "
              + String.join(", and ", changes)
              + ". To finish, run the job again"
              + changesForRerun()
              + ".");
    }
  }

  private String changesForRerun() {
    List<String> changes = new ArrayList<>();
    if (settings.actionOnTable() == TableAction.CREATE) {
      changes.add("actionOnTable: createIfNotExists");
    } else if (settings.actionOnTable() == TableAction.DROP_AND_CREATE) {
      changes.add("actionOnTable: dropIfExistsAndCreate");
    }
    if (settings.actionOnData() == HBaseOutput.DataAction.INSERT
        && !settings.actionOnTable().discardsRows()) {
      changes.add("actionOnData: insertIfNotExists");
    }
    return changes.isEmpty() ? " as it is" : " with " + String.join(" and ", changes);
  }

  private void close() {
    try {
      if (load != null) {
        load.close();
      }
    } catch (IOException e) {
      context.warn("warning: " + id() + " left temporary files: " + HadoopFailures.reason(e));
    }
  }

  private void call(Call call) throws InterruptedException {
    try {
      call.run();
    } catch (IOException e) {
      throw HBaseFailures.of("write to", table, e);
    }
  }
}
