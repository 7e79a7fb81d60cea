package io.millrace.components.spark;

import io.millrace.api.Source;
import io.millrace.api.Splits;
import io.millrace.api.data.Kind;
import io.millrace.api.data.Schema;
import io.millrace.support.spark.Blocks;
import io.millrace.support.spark.OnSpark;
import io.millrace.support.spark.SparkFailures;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.encoders.ExpressionEncoder;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.Platform;
import org.jspecify.annotations.Nullable;

/**
 * A query's rows on a Spark that this process drives. Executors pack them in Spark's own binary
 * form, and they are unpacked on the driver's threads or, under the spark engine, in place.
 */
final class PartitionedRows implements OnSpark {
  private static final int PACK_BYTES = 1 << 20;

  private final Session session;
  private final Query query;
  private final Unpacking unpacking;
  private @Nullable Blocks blocks;
  private Splits current = Splits.NONE;
  private int started;
  private volatile double progress;

  private PartitionedRows(Session session, Query query) {
    this.session = session;
    this.query = query;
    ExpressionEncoder<Row> encoder = ExpressionEncoder.apply(query.rows().schema());
    unpacking =
        new Unpacking(
            encoder.resolveAndBind(
                encoder.resolveAndBind$default$1(), encoder.resolveAndBind$default$2()),
            query.kinds());
  }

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
    Unpacking how = unpacking;
    return packs()
        .mapPartitionsWithIndex(
            (number, packs) -> List.<Object>of(new Part(how, number, packs)).iterator(), false);
  }

  private JavaRDD<byte[]> packs() {
    StructType type = query.rows().schema();
    return session.call(
        "reading " + query.label(),
        () -> query.rows().queryExecution().toRdd().toJavaRDD().mapPartitions(new Packing(type)));
  }

  @Override
  public @Nullable Split next() throws Exception {
    if (blocks == null) {
      blocks = new Blocks(session.lease(), packs());
    }
    Split split = current.next();
    while (split == null && started < blocks.partitions()) {
      current =
          new Part(unpacking, started, blocks.read(started)).splits(query.schema(), query.label());
      progress = (double) started++ / blocks.partitions();
      split = current.next();
    }
    return split;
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

  /** A pack is its number of rows, and then each row's length and bytes. */
  private record Packing(StructType type)
      implements org.apache.spark.api.java.function.FlatMapFunction<Iterator<InternalRow>, byte[]> {
    @Override
    public Iterator<byte[]> call(Iterator<InternalRow> rows) {
      UnsafeProjection projection = UnsafeProjection.create(type);
      return new Iterator<>() {
        @Override
        public boolean hasNext() {
          return rows.hasNext();
        }

        @Override
        public byte[] next() {
          ByteArrayOutputStream bytes = new ByteArrayOutputStream();
          DataOutputStream out = new DataOutputStream(bytes);
          byte[] buffer = new byte[4096];
          int count = 0;
          try {
            out.writeInt(0);
            for (; bytes.size() < PACK_BYTES && rows.hasNext(); count++) {
              UnsafeRow row = projection.apply(rows.next());
              out.writeInt(row.getSizeInBytes());
              row.writeToStream(out, buffer);
            }
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
          byte[] pack = bytes.toByteArray();
          ByteBuffer.wrap(pack).putInt(count);
          return pack;
        }
      };
    }
  }

  private record Unpacking(ExpressionEncoder<Row> encoder, List<Kind> kinds)
      implements Serializable {
    Iterator<Row> rows(byte[] pack) {
      ExpressionEncoder.Deserializer<Row> deserializer = encoder.createDeserializer();
      ByteBuffer in = ByteBuffer.wrap(pack).position(Integer.BYTES);
      UnsafeRow row = new UnsafeRow(kinds.size());
      return new Iterator<>() {
        @Override
        public boolean hasNext() {
          return in.hasRemaining();
        }

        @Override
        public Row next() {
          int length = in.getInt();
          row.pointTo(pack, Platform.BYTE_ARRAY_OFFSET + (long) in.position(), length);
          in.position(in.position() + length);
          return deserializer.apply(row);
        }
      };
    }
  }

  private record Part(Unpacking unpacking, int number, Iterator<byte[]> packs) {
    Splits splits(Schema schema, String label) {
      RowReader reader =
          new RowReader(schema, unpacking.kinds(), label + ", partition " + (number + 1));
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
        long first = taken.getAndAdd(ByteBuffer.wrap(pack).getInt()) + 1;
        return output -> reader.emit(unpacking.rows(pack), first, output);
      };
    }
  }
}
