package io.millrace.support.hbase;

import io.millrace.api.Planner;
import io.millrace.support.hadoop.Cluster;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Which HBase to connect to. It loads none of HBase's classes.
 *
 * @param zookeeper takes the place of the quorum in hbase-site.xml
 */
public record Endpoint(@Nullable Cluster cluster, @Nullable String zookeeper, int connectSeconds) {
  /** The name of the library that holds HBase's client. */
  public static final String LIBRARY = "hbase";

  public static final String CONNECT_SECONDS = "20";
  public static final String CLUSTER_HELP =
      "The cluster's configuration and login. Unless set, HADOOP_CONF_DIR and HBASE_CONF_DIR describe it.";
  public static final String ZOOKEEPER_HELP =
      "HBase's ZooKeeper servers, such as zk1:2181,zk2:2181/hbase. Unless set, those of hbase-site.xml.";
  public static final String CONNECT_HELP = "How long HBase may take to answer for the first time.";

  private static final Pattern SERVERS = Pattern.compile("[\\w.,:\\[\\]-]+(/[\\w.-]+)*");

  /** Asks for the client libraries, and checks the settings of these names. */
  public void plan(Planner planner) {
    Cluster.plan(cluster, planner);
    planner.library(LIBRARY);
    if (zookeeper != null && planner.isKnown("zookeeper") && !isZookeeper(zookeeper)) {
      planner.problem("zookeeper looks like zk1:2181,zk2:2181, and may end in /hbase", "zookeeper");
    }
  }

  public static boolean isZookeeper(String text) {
    return SERVERS.matcher(text).matches();
  }
}
