package io.millrace.components.spark;

import io.millrace.api.JobException;
import io.millrace.api.Rejects;
import io.millrace.api.Sink;
import io.millrace.api.SinkContext;
import io.millrace.api.data.Batch;
import io.millrace.api.spread.Shareable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.spark.sql.Row;

/** Hands rows to Spark: the driver's some megabytes at a time, and the tasks' where they are. */
final class TableWriter implements Shareable.Whole<TableWriter.Encoded> {
  private static final long BYTES_PER_FILE =
      Math.min(32 << 20, Runtime.getRuntime().maxMemory() / 64);

  private final WorkTable work;
  private List<Row> waiting = new ArrayList<>();
  private long waitingBytes;

  record Encoded(List<Row> rows, long bytes) {}

  private TableWriter(WorkTable work) {
    this.work = work;
  }

  static Sink.Writer<?> open(SparkOutput.Settings settings, SinkContext context) throws Exception {
    Session session = Session.of(settings.spark(), context);
    String named = Sql.qualified(settings.schemaName(), settings.table());
    String table = named.contains(".") ? named : "default." + named;
    List<Object> key = List.of(session, table.toLowerCase(Locale.ROOT));
    String owner = context.sharedInSubjob(key, String.class, context::componentId);
    if (!owner.equals(context.componentId())) {
      throw new JobException(
          owner
              + " writes table "
              + settings.table()
              + " too; link both inputs to one SparkOutput");
    }
    context.excludeOtherIterations();
    TableChange change =
        context.transaction(
            key, TableChange.class, () -> new TableChange(session, settings, context));
    return new TableWriter(change.begin(context.input()));
  }

  static Sink.BatchWriter part(RowFitter fitter, Shareable.Handover driver) {
    return (batch, rejects) -> driver.keep(fitter.fitting(batch, rejects));
  }

  @Override
  public Shareable.Answer share(Shareable.Tasks where) {
    return new Shareable.Shared(work.fitter(), "whose rows Spark writes to a work table", true);
  }

  @Override
  public void kept(Shareable.KeptRows rows) {
    if (rows.count() > 0) {
      work.add(rows);
    }
  }

  @Override
  public Encoded encode(Batch batch, Rejects rejects) {
    return new Encoded(work.fitter().fit(batch, rejects), batch.bytes());
  }

  @Override
  public void write(Encoded encoded, Rejects rejects) {
    waiting.addAll(encoded.rows());
    waitingBytes += encoded.bytes();
    if (waitingBytes >= BYTES_PER_FILE) {
      end(rejects);
    }
  }

  @Override
  public void end(Rejects rejects) {
    if (!waiting.isEmpty()) {
      work.add(waiting);
    }
    waiting = new ArrayList<>();
    waitingBytes = 0;
  }
}
