package io.millrace.components.spark;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.millrace.api.JobException;
import io.millrace.api.RunContext;
import io.millrace.api.settings.Secret;
import io.millrace.support.hadoop.HadoopSession;
import io.millrace.support.hadoop.Surroundings;
import io.millrace.support.spark.RunningSpark;
import io.millrace.support.spark.SparkFailures;
import io.millrace.support.spark.SparkInstance;
import io.millrace.support.spark.SparkLease;
import io.millrace.support.spark.SparkProperties;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.encoders.RowEncoder;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** A SQL session on a Spark that this process drives, or on a Connect server. */
final class Session implements AutoCloseable {
  private final SparkSession spark;
  private final @Nullable SparkLease lease;
  private final String master;

  private Session(SparkInstance instance, Surroundings surroundings, Path state, String name)
      throws IOException {
    SparkProperties properties = new SparkProperties(instance, surroundings);
    master = properties.master();
    String warehouse = instance.warehouse();
    Path folder =
        warehouse == null
            ? state.resolve("spark").toAbsolutePath()
            : surroundings.path(warehouse).normalize();
    checkLibrary(instance);
    if (instance.isConnect()) {
      properties.reachMaster();
      System.getProperties().putIfAbsent("log4j2.level", "OFF");
      lease = null;
      Secret token = instance.token();
      String parameters =
          token == null
              ? ""
              : (master.matches("sc://[^/]*") ? "/" : "") + ";token=" + token.reveal();
      spark = SparkSession.builder().connect().remote(master + parameters).create();
    } else {
      lease = RunningSpark.lease(properties, surroundings, name);
      try {
        spark = lease.newSession(folder);
      } catch (IOException | RuntimeException e) {
        lease.close();
        throw e;
      }
    }
  }

  /** Returns the subjob's session. */
  static Session of(SparkInstance instance, RunContext context) throws Exception {
    Session session =
        context.sharedInSubjob(
            instance,
            Session.class,
            () ->
                new Session(
                    instance,
                    Surroundings.of(context),
                    context.stateDirectory(),
                    context.jobName()));
    context.onCancel(session::cancel);
    return session.configured(instance);
  }

  static Session outsideJob(SparkInstance instance) throws IOException {
    Path here = Path.of("").toAbsolutePath();
    Path project = here;
    while (project != null && !Files.exists(project.resolve("millrace.yaml"))) {
      project = project.getParent();
    }
    Surroundings surroundings = Surroundings.of(System::getenv, here, System.err::println);
    return new Session(
            instance,
            surroundings,
            requireNonNullElse(project, here).resolve(".millrace"),
            "millrace")
        .configured(instance);
  }

  private static void checkLibrary(SparkInstance instance) {
    boolean classic =
        Session.class.getResource("/org/apache/spark/sql/classic/SparkSession.class") != null;
    if (classic == instance.isConnect()) {
      throw new JobException(
          "Spark Connect and the other masters need libraries that cannot share a process; use one kind in a job, and choose it with --lib "
              + (classic ? "spark-connect" : "spark")
              + " if the master is not in the job file");
    }
  }

  private Session configured(SparkInstance instance) {
    return call(
        "connecting to " + master,
        () -> {
          SessionProperties.of(instance, spark.version()).forEach(spark.conf()::set);
          return this;
        });
  }

  SparkSession spark() {
    return spark;
  }

  String master() {
    return master;
  }

  boolean isConnect() {
    return lease == null;
  }

  /** Whether a property of the session has a value. */
  boolean has(String property, String value) {
    return value.equalsIgnoreCase(call("reading " + property, () -> spark.conf().get(property)));
  }

  SparkLease lease() {
    return requireNonNull(lease);
  }

  /** Does work as the cluster's user, and words its failure. */
  <T> T call(String doing, HadoopSession.Work<T> work) {
    try {
      return lease == null ? work.run() : lease.call(work);
    } catch (Exception e) {
      if (e instanceof InterruptedException) {
        Thread.currentThread().interrupt();
      }
      throw lease == null ? SparkFailures.of(doing, e) : lease.failure(doing, e);
    }
  }

  /** Rows of java.time values, which Connect's client takes only through a lenient encoder. */
  Dataset<Row> frameOf(List<Row> rows, StructType type) {
    return lease == null
        ? spark.createDataset(rows, RowEncoder.encoderFor(type, true))
        : spark.createDataFrame(rows, type);
  }

  List<Row> sql(String doing, String statement) {
    return call(doing, () -> spark.sql(statement).collectAsList());
  }

  /** Runs a statement under properties that the session does not have otherwise. */
  List<Row> sql(String doing, String statement, Map<String, String> properties) {
    return call(
        doing,
        () -> {
          properties.forEach(spark.conf()::set);
          try {
            return spark.sql(statement).collectAsList();
          } finally {
            properties.keySet().forEach(spark.conf()::unset);
          }
        });
  }

  private void cancel() {
    if (lease == null) {
      spark.interruptAll();
    } else {
      lease.cancel();
    }
  }

  @Override
  public void close() throws IOException {
    if (lease == null) {
      spark.close();
    } else {
      lease.close();
    }
  }
}
