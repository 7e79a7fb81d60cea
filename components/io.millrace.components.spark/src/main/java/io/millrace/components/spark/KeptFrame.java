package io.millrace.components.spark;

import io.millrace.api.data.Batch;
import io.millrace.api.spread.Shareable;
import java.io.Serializable;
import java.util.Arrays;
import org.apache.spark.Partition;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.rdd.PartitionCoalescer;
import org.apache.spark.rdd.PartitionGroup;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.encoders.RowEncoder;
import org.apache.spark.sql.types.StructType;
import scala.Option;

/** Makes a data frame of the rows that the engine's tasks have kept, without moving them. */
final class KeptFrame {
  private static final long BYTES_PER_FILE = 32 << 20;

  private KeptFrame() {}

  @SuppressWarnings("unchecked") // That is what the spark engine keeps them in.
  static Dataset<Row> of(
      Shareable.KeptRows kept, RowFitter fitter, StructType type, SparkSession spark) {
    JavaRDD<Row> rows =
        ((JavaRDD<Batch>) kept.inPlace())
            .flatMap(batch -> fitter.fit(batch, KeptFrame::refuse).iterator());
    int files = (int) Math.min(rows.getNumPartitions(), kept.bytes() / BYTES_PER_FILE + 1);
    return spark.createDataset(
        files == rows.getNumPartitions()
            ? rows.rdd()
            : rows.rdd().coalesce(files, false, Option.apply(new Neighbours()), null),
        RowEncoder.encoderFor(type, true));
  }

  private static void refuse(Batch batch, int row, String code, String message) {
    throw new IllegalStateException("a row that was kept does not fit: " + message);
  }

  /** Spark's own way merges partitions by where they lie, which would change the rows' order. */
  private static final class Neighbours implements PartitionCoalescer, Serializable {
    @Override
    public PartitionGroup[] coalesce(int count, RDD<?> parent) {
      Partition[] partitions = parent.partitions();
      PartitionGroup[] groups = new PartitionGroup[count];
      Arrays.setAll(groups, index -> new PartitionGroup(Option.empty()));
      for (int index = 0; index < partitions.length; index++) {
        groups[(int) ((long) index * count / partitions.length)]
            .partitions()
            .addOne(partitions[index]);
      }
      return groups;
    }
  }
}
