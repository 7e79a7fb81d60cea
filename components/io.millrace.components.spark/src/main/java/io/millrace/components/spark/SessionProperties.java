package io.millrace.components.spark;

import io.millrace.support.spark.SparkInstance;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What a {@link Session} is set to. The connection's own properties come first. */
final class SessionProperties {
  private static final Map<String, String> ALWAYS =
      Map.of(
          "spark.sql.session.timeZone", "UTC",
          "hive.exec.dynamic.partition.mode", "nonstrict",
          // It would reach into names and values.
          "spark.sql.variable.substitute", "false",
          // A cluster's defaults may say otherwise, and would then lose or alter rows in silence.
          "spark.sql.storeAssignmentPolicy", "ANSI",
          "spark.sql.files.ignoreCorruptFiles", "false",
          "spark.sql.files.ignoreMissingFiles", "false",
          "mapreduce.fileoutputcommitter.algorithm.version", "1",
          // A query's shuffle that is run again may deal its rows otherwise; Spark has to notice.
          "spark.sql.shuffle.orderIndependentChecksum.enabled", "true",
          "spark.sql.shuffle.orderIndependentChecksum.enableFullRetryOnMismatch", "true");

  private static final List<String> TASKS =
      List.of(
          "spark.sql.shuffle.partitions",
          "spark.sql.files.minPartitionNum",
          "spark.sql.files.maxPartitionNum",
          "spark.sql.leafNodeDefaultParallelism");

  /** Connect's client asks for these, and a 4.0 server takes rows only in one piece. */
  private static final List<String> PIECES =
      List.of("ChunkSizeRows", "ChunkSizeBytes", "BatchOfChunksSizeBytes", "CacheThreshold");

  private SessionProperties() {}

  static Map<String, String> of(SparkInstance instance, String sparkVersion) {
    Map<String, String> values = new HashMap<>(ALWAYS);
    Integer tasks = instance.tasks();
    if (tasks != null) {
      TASKS.forEach(name -> values.put(name, tasks.toString()));
    }
    if (!instance.isConnect()) {
      values.keySet().removeAll(instance.properties().keySet()); // The driver started with them.
      return values;
    }
    if (sparkVersion.startsWith("4.0.")) {
      PIECES.forEach(
          name -> values.put("spark.sql.session.localRelation" + name, Integer.toString(1 << 30)));
    }
    values.putAll(instance.properties());
    return values;
  }
}
