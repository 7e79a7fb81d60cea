package io.millrace.components.spark;

import io.millrace.api.Source;
import io.millrace.api.Splits;
import io.millrace.api.data.Schema;
import io.millrace.support.spark.Blocks;
import io.millrace.support.spark.OnSpark;
import io.millrace.support.spark.SparkFailures;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.types.StructField;
import org.jspecify.annotations.Nullable;

/**
 * A query's rows on a Spark that this process drives. Executors make {@link Packs} of them, which
 * are unpacked on the driver's threads or, under the spark engine, in place.
 */
final class PartitionedRows implements OnSpark {
  private final Session session;
  private final Query query;
  private final Packs form;
  private final Digests digests;
  private @Nullable Blocks blocks;
  private Splits current = Splits.NONE;
  private int started;
  private volatile double progress;

  private PartitionedRows(Session session, Query query) {
    this.session = session;
    this.query = query;
    form = new Packs(query.rows().schema());
    digests = new Digests(session.lease());
  }

  /** Its declared type keeps callers from loading classes that Connect's client lacks. */
  static Source.Rows of(Session session, Query query) {
    return new PartitionedRows(session, query);
  }

  static Splits openPart(Object part, Schema schema, String label) {
    return ((Part) part).splits(schema, label);
  }

  @Override
  public Schema schema() {
    return query.schema();
  }

  @Override
  public @Nullable String obstacle(boolean elsewhere) {
    return null;
  }

  @Override
  public JavaRDD<Object> parts() {
    Packs how = form;
    List<StructField> fields = query.fields();
    return packs()
        .mapPartitionsWithIndex(
            (number, packs) -> List.<Object>of(new Part(how, fields, number, packs)).iterator(),
            false);
  }

  private JavaRDD<byte[]> packs() {
    Packs how = form;
    Digests all = digests;
    return session
        .call("reading " + query.label(), () -> query.rows().queryExecution().toRdd().toJavaRDD())
        .mapPartitionsWithIndex(
            (number, rows) -> how.pack(rows, digest -> all.add(number, digest)), false);
  }

  @Override
  public @Nullable Split next() throws Exception {
    if (blocks == null) {
      blocks = new Blocks(session.lease(), packs());
    }
    Split split = current.next();
    while (split == null && started < blocks.partitions()) {
      current =
          new Part(form, query.fields(), started, blocks.read(started))
              .splits(query.schema(), query.label());
      progress = (double) started++ / blocks.partitions();
      split = current.next();
    }
    if (split == null) {
      digests.requireAgreement(query.label());
    }
    return split;
  }

  @Override
  public void checkTotal(long records) {
    digests.requireAgreement(query.label());
  }

  @Override
  public double progress() {
    return progress;
  }

  @Override
  public void close() {
    if (blocks != null) {
      blocks.close();
    }
  }

  private record Part(Packs form, List<StructField> fields, int number, Iterator<byte[]> packs) {
    Splits splits(Schema schema, String label) {
      RowReader reader = new RowReader(schema, fields, label + ", partition " + (number + 1));
      AtomicLong taken = new AtomicLong();
      return () -> {
        byte[] pack;
        try {
          if (!packs.hasNext()) {
            return null;
          }
          pack = packs.next();
        } catch (Exception e) {
          throw SparkFailures.of("Spark failed", e);
        }
        long first = taken.getAndAdd(Packs.size(pack)) + 1;
        return output -> reader.emit(form.unpack(pack), first, output);
      };
    }
  }
}
