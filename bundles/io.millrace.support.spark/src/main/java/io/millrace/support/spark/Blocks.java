package io.millrace.support.spark;

import io.millrace.api.JobException;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.apache.spark.SimpleFutureAction;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.storage.BlockManager;
import org.apache.spark.storage.BlockResult;
import org.apache.spark.storage.RDDBlockId;
import org.apache.spark.storage.StorageLevel;
import scala.Option;
import scala.jdk.javaapi.CollectionConverters;
import scala.runtime.BoxedUnit;

/**
 * An RDD of byte arrays that the driver reads as a stream. The executors compute all partitions at
 * once and keep them on their disks. A partition is fetched whole before its first array is handed
 * out, so it comes from one attempt, and one that was lost with its executor is computed again.
 */
public final class Blocks implements AutoCloseable {
  private static final int ATTEMPTS = 4;

  private final SparkLease spark;
  private final JavaRDD<byte[]> rdd;
  private final int partitions;
  private final BitSet computed = new BitSet();
  private SimpleFutureAction<?> job;
  private Iterator<byte[]> reading = Collections.emptyIterator();

  /** Starts computing. */
  public Blocks(SparkLease spark, JavaRDD<byte[]> rdd) throws IOException {
    this.spark = spark;
    this.rdd = rdd.persist(StorageLevel.DISK_ONLY());
    partitions = spark.call(rdd::getNumPartitions);
    job = computeFrom(0);
  }

  public int partitions() {
    return partitions;
  }

  private SimpleFutureAction<?> computeFrom(int first) throws IOException {
    List<Object> wanted = new ArrayList<>();
    for (int partition = first; partition < partitions; partition++) {
      wanted.add(partition);
    }
    return spark.call(
        () ->
            spark
                .context()
                .sc()
                .submitJob(
                    rdd.rdd(),
                    new Keep(),
                    CollectionConverters.asScala(wanted).toSeq(),
                    (index, nothing) -> {
                      synchronized (computed) {
                        computed.set(first + (Integer) index);
                        computed.notifyAll();
                      }
                      return BoxedUnit.UNIT;
                    },
                    () -> true));
  }

  /** Waits for a partition. They are to be read in order, by one thread at a time. */
  public Iterator<byte[]> read(int partition) throws IOException, InterruptedException {
    BlockManager blocks = spark.context().env().blockManager();
    for (int attempt = 1; attempt <= ATTEMPTS; attempt++) {
      await(() -> computed.get(partition));
      Option<BlockResult> block = blocks.get(new RDDBlockId(rdd.id(), partition), rdd.classTag());
      if (block.isDefined()) {
        reading = CollectionConverters.asJava(block.get().data().map(byte[].class::cast));
        return reading;
      }
      // What is still running may be lost too; what is not will be found in its place.
      await(() -> false);
      synchronized (computed) {
        computed.clear();
      }
      job = computeFrom(partition);
    }
    throw new JobException(
        "Spark lost the result of task "
            + partition
            + " "
            + ATTEMPTS
            + " times; see its executors' logs");
  }

  /** Waits for a state of {@link #computed}, or until the job has ended. */
  private void await(BooleanSupplier enough) throws InterruptedException {
    int patience = spark.properties().instance().waitSeconds();
    long lastExecutorSeen = System.nanoTime();
    while (true) {
      boolean ended = job.isCompleted();
      synchronized (computed) {
        if (enough.getAsBoolean()) {
          return;
        }
        if (!ended) {
          computed.wait(100);
        }
      }
      if (ended) {
        if (job.value().get().isFailure()) {
          throw spark.failure("Spark failed", job.value().get().failed().get());
        }
        return;
      }
      // The driver is listed too.
      if (spark.properties().isEmbedded()
          || spark.context().sc().statusTracker().getExecutorInfos().length > 1) {
        lastExecutorSeen = System.nanoTime();
      } else if (System.nanoTime() - lastExecutorSeen > patience * 1_000_000_000L) {
        throw new JobException(
            "Spark at "
                + spark.properties().master()
                + " gave the job no executor in "
                + patience
                + " s; check that it has workers with free cores and memory, or raise waitSeconds");
      }
    }
  }

  @Override
  public void close() {
    spark.tidy(
        () -> {
          job.cancel();
          reading.forEachRemaining(unread -> {}); // A block is locked until it is read to its end.
          rdd.unpersist(true);
        });
  }

  /** A task that only has its partition stored. Reading to the end releases the block's file. */
  private static final class Keep
      implements scala.Function1<scala.collection.Iterator<byte[]>, Object>, Serializable {
    @Override
    public Object apply(scala.collection.Iterator<byte[]> stored) {
      return stored.size();
    }
  }
}
