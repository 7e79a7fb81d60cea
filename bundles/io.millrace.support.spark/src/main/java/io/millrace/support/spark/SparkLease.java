package io.millrace.support.spark;

import io.millrace.api.JobException;
import io.millrace.support.hadoop.HadoopSession;
import java.io.IOException;
import java.nio.file.Path;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;

/** One user's hold on the running Spark. */
public final class SparkLease implements AutoCloseable {
  private static final String GROUP = "spark.jobGroup.id";
  private static final int SECONDS_TO_TIDY = 5;

  private final RunningSpark spark;
  private final SparkProperties properties;
  private final String group = "millrace-" + UUID.randomUUID();
  private final AtomicBoolean closed = new AtomicBoolean();

  SparkLease(RunningSpark spark, SparkProperties properties) {
    this.spark = spark;
    this.properties = properties;
  }

  public JavaSparkContext context() {
    return spark.context();
  }

  public SparkProperties properties() {
    return properties;
  }

  /** Returns a SQL session, whose tables lie in a folder unless there is a metastore. */
  public SparkSession newSession(Path warehouse) throws IOException {
    return call(() -> spark.newSession(properties.instance().metastore(), warehouse));
  }

  /** Does work as the cluster's user, so that {@link #cancel} ends the jobs that it starts. */
  public <T> T call(HadoopSession.Work<T> work) throws IOException {
    String outer = context().getLocalProperty(GROUP);
    context().setLocalProperty(GROUP, group);
    try {
      return spark.hadoop().call(work);
    } finally {
      context().setLocalProperty(GROUP, outer);
    }
  }

  /**
   * Words a failure. One that comes of the cluster's ending the application says nothing of use.
   */
  public JobException failure(String doing, Throwable cause) {
    return context().sc().isStopped()
        ? new JobException(
            "%s: the application %s at %s has ended; its log on the cluster says why"
                .formatted(doing, context().sc().applicationId(), properties.master()),
            cause)
        : SparkFailures.of(doing, cause);
  }

  /** Puts a jar on the executors' class path, unless it is there already. */
  public void ship(Path original, HadoopSession.Work<Path> asJar) throws IOException {
    spark.ship(original, asJar);
  }

  /**
   * Frees what the executors hold. It waits for that, since Spark prints stack traces if it stops
   * meanwhile; but not for long, since a lost executor or a stuck task can hold it up.
   */
  public void tidy(Runnable release) {
    FutureTask<?> task = new FutureTask<>(release, true);
    Thread thread = new Thread(task, "millrace-spark-tidy");
    thread.setDaemon(true);
    thread.start();
    try {
      task.get(SECONDS_TO_TIDY, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } catch (ExecutionException | java.util.concurrent.TimeoutException e) {
      // Spark frees it all when the application ends.
    }
  }

  public void cancel() {
    if (!context().sc().isStopped()) {
      context().cancelJobGroup(group);
    }
  }

  @Override
  public void close() {
    if (!closed.getAndSet(true)) {
      RunningSpark.release(spark);
      cancel();
    }
  }
}
