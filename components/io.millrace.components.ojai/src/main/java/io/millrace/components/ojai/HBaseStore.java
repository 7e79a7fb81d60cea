package io.millrace.components.ojai;

import io.millrace.api.JobException;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.ojai.driver.spi.Storage;
import io.millrace.ojai.hbase.HBaseBackend;
import io.millrace.support.hadoop.Cluster;
import io.millrace.support.hbase.Endpoint;
import io.millrace.support.hbase.HBaseSession;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What {@code ojai:hbase:} needs of a job. A job on another store loads nothing of HBase. */
final class HBaseStore {
  static final String HELP =
      "For ojai:hbase:, the cluster's configuration and login. Unless set, HADOOP_CONF_DIR and HBASE_CONF_DIR describe it.";

  private HBaseStore() {}

  static void plan(String url, @Nullable Cluster cluster, Planner planner) {
    if (planner.isKnown("url") ? url.startsWith(OjaiUrl.HBASE) : cluster != null) {
      Cluster.plan(cluster, planner);
      planner.library(Endpoint.LIBRARY);
    }
  }

  static Storage open(String url, @Nullable Cluster cluster, RunContext context) throws Exception {
    for (String needed :
        List.of(
            "/org/apache/hadoop/conf/Configuration.class",
            "/org/apache/hadoop/hbase/TableName.class")) {
      if (HBaseStore.class.getResource(needed) == null) {
        throw new JobException(
            "ojai:hbase: needs HBase's client, which this job was not given; run it with"
                + " --lib hadoop --lib hbase, or build its jar with --with hadoop --with hbase");
      }
    }
    Endpoint endpoint = HBaseBackend.endpoint(url.substring(OjaiUrl.HBASE.length()), cluster);
    return HBaseBackend.open(HBaseSession.of(endpoint, context));
  }
}
