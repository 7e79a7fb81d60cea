package io.millrace.engine.spark;

import io.millrace.api.data.Batch;
import io.millrace.api.data.Schema;
import io.millrace.runtime.engine.Workers;
import io.millrace.runtime.spill.Frames;
import io.millrace.support.spark.Blocks;
import io.millrace.support.spark.OnSpark;
import io.millrace.support.spark.SparkLease;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.spark.Partitioner;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.storage.StorageLevel;
import scala.Tuple2;

/** A subjob's datasets as RDDs, and what they keep on the executors until it ends. */
final class Rdds {
  private final SparkLease spark;
  private final List<Runnable> releases = new CopyOnWriteArrayList<>();

  Rdds(SparkLease spark) {
    this.spark = spark;
  }

  int cores() {
    return spark.context().defaultParallelism();
  }

  Workers.Dataset of(OnSpark rows) throws IOException {
    return new Rdd(rows.parts());
  }

  Workers.Dataset of(List<? extends Serializable> parts) {
    return new Rdd(
        parts.isEmpty()
            ? spark.context().emptyRDD()
            : spark.context().parallelize(parts, parts.size()));
  }

  Workers.Shared share(byte[][] frames) {
    Broadcast<byte[][]> broadcast = spark.context().broadcast(frames);
    releases.add(() -> broadcast.destroy(true));
    return broadcast::value;
  }

  void cancel() {
    spark.cancel();
  }

  void close() {
    spark.close();
    spark.tidy(() -> releases.forEach(Runnable::run));
  }

  private final class Rdd implements Workers.Dataset {
    private final JavaRDD<?> rdd;

    Rdd(JavaRDD<?> rdd) {
      this.rdd = rdd;
    }

    @SuppressWarnings("unchecked") // Only a source's parts are anything else, and they are mapped.
    private JavaRDD<byte[]> frames() {
      return (JavaRDD<byte[]>) rdd;
    }

    @Override
    public int partitions() throws IOException {
      return spark.call(rdd::getNumPartitions);
    }

    @Override
    public Workers.Dataset map(Workers.Task task) {
      return new Rdd(run(rdd, task));
    }

    @Override
    public Workers.Dataset kept() {
      rdd.persist(StorageLevel.DISK_ONLY());
      releases.add(() -> rdd.unpersist(true));
      return this;
    }

    @Override
    public Workers.Dataset shuffled(int targets) {
      return new Rdd(shuffle(frames(), targets));
    }

    @Override
    public Workers.Dataset beside(List<Workers.Dataset> others) {
      JavaRDD<Object> all = asOneElement(frames());
      for (Workers.Dataset other : others) {
        all = append(all, ((Rdd) other).frames());
      }
      return new Rdd(all);
    }

    @Override
    public Object batches(Schema schema) {
      return decode(frames(), schema);
    }

    @Override
    public Workers.Results fetch() throws IOException {
      Blocks blocks = new Blocks(spark, frames());
      return new Workers.Results() {
        @Override
        public Iterator<byte[]> read(int partition) throws Exception {
          return blocks.read(partition);
        }

        @Override
        public void close() {
          blocks.close();
        }
      };
    }
  }

  private static <T> JavaRDD<byte[]> run(JavaRDD<T> rdd, Workers.Task task) {
    // The task's own number is another once partitions have been merged further on.
    return rdd.mapPartitionsWithIndex(
        (partition, input) -> Spool.of(task, partition, input), false);
  }

  private static JavaRDD<Object> asOneElement(JavaRDD<byte[]> frames) {
    return frames.mapPartitions(all -> List.<Object>of(all).iterator());
  }

  private static JavaRDD<Object> append(JavaRDD<Object> iterators, JavaRDD<byte[]> frames) {
    return iterators.zipPartitions(
        frames,
        (earlier, last) -> {
          List<Object> all = new ArrayList<>();
          earlier.forEachRemaining(all::add);
          all.add(last);
          return all.iterator();
        });
  }

  private static JavaRDD<Batch> decode(JavaRDD<byte[]> frames, Schema schema) {
    return frames.map(frame -> Frames.rows(frame, schema));
  }

  private static JavaRDD<byte[]> shuffle(JavaRDD<byte[]> frames, int targets) {
    return frames
        .mapToPair(frame -> new Tuple2<>(Frames.key(frame), frame))
        .repartitionAndSortWithinPartitions(new ByTarget(targets))
        .values();
  }

  private static final class ByTarget extends Partitioner {
    private final int targets;

    ByTarget(int targets) {
      this.targets = targets;
    }

    @Override
    public int numPartitions() {
      return targets;
    }

    @Override
    public int getPartition(Object key) {
      return (int) ((Long) key >>> Workers.ORDER_BITS);
    }
  }
}
