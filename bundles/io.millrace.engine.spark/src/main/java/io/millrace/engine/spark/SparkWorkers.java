package io.millrace.engine.spark;

import io.millrace.api.spread.Divisible;
import io.millrace.api.spread.Shareable;
import io.millrace.runtime.engine.Workers;
import io.millrace.runtime.state.Run;
import io.millrace.runtime.state.Shared;
import io.millrace.support.hadoop.Surroundings;
import io.millrace.support.spark.OnSpark;
import io.millrace.support.spark.RunningSpark;
import io.millrace.support.spark.SparkInstance;
import io.millrace.support.spark.SparkLease;
import io.millrace.support.spark.SparkProperties;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The Spark of one subjob. It loads none of Spark's classes until it has work. */
final class SparkWorkers implements Workers {
  private final Run run;
  private final SparkProperties properties;
  private final Surroundings surroundings;
  private volatile @Nullable Rdds rdds;

  SparkWorkers(Run run, SparkProperties properties, Surroundings surroundings) {
    this.run = run;
    this.properties = properties;
    this.surroundings = surroundings;
  }

  @Override
  public String name() {
    return "Spark at " + properties.master();
  }

  @Override
  public @Nullable String obstacle() {
    return properties.instance().isConnect() ? "Spark Connect takes only SQL" : null;
  }

  @Override
  public Shareable.Tasks where() {
    if (properties.isEmbedded()) {
      return Shareable.Tasks.IN_THIS_PROCESS;
    }
    return properties.instance().sharedFiles() ? Shareable.Tasks.NEARBY : Shareable.Tasks.ELSEWHERE;
  }

  private synchronized Rdds started() throws IOException {
    Rdds known = rdds;
    if (known == null) {
      SparkLease spark = RunningSpark.lease(properties, surroundings, run.outermost().job().name());
      known = new Rdds(spark);
      rdds = known;
      if (!properties.isEmbedded()) {
        Shipping.shipClassPath(run.job(), spark, surroundings);
      }
    }
    return known;
  }

  @Override
  public int tasks() throws IOException {
    Integer chosen = properties.instance().tasks();
    return chosen != null ? chosen : Math.min(SparkInstance.MOST_TASKS, 2 * started().cores());
  }

  @Override
  public Dataset partsOf(Divisible.Whole rows) throws Exception {
    return rows instanceof OnSpark there ? started().of(there) : of(rows.divide(tasks()));
  }

  @Override
  public Dataset of(List<? extends Serializable> parts) throws IOException {
    return started().of(parts);
  }

  @Override
  public long mostSharedBytes() {
    return (long) properties.instance().broadcastMegabytes() << 20;
  }

  @Override
  public Shared share(byte[][] frames) throws IOException {
    return started().share(frames);
  }

  @Override
  public void cancel() {
    Rdds known = rdds;
    if (known != null) {
      known.cancel();
    }
  }

  @Override
  public void close() {
    Rdds known = rdds;
    if (known != null) {
      known.close();
    }
  }
}
