package io.millrace.support.hadoop;

import io.millrace.api.Planner;
import io.millrace.api.settings.Editor;
import io.millrace.api.settings.Repository;
import io.millrace.api.settings.Setting;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where a Hadoop cluster is and who the job is there. It loads none of Hadoop's classes. */
@Repository("clusters")
public record Cluster(
    @Setting(
            help =
                "The folder of the cluster's core-site.xml, hdfs-site.xml and hbase-site.xml. Unless set, HADOOP_CONF_DIR and HBASE_CONF_DIR name it.",
            editor = Editor.PATH)
        @Nullable String configDirectory,
    @Setting(
            help =
                "Where a path without a scheme lies, such as hdfs://namenode:8020. Unless set, the configuration's fs.defaultFS.")
        @Nullable String fileSystem,
    @Setting(
            help =
                "The user's name on a cluster without Kerberos. Unless set, HADOOP_USER_NAME or the name on this machine.")
        @Nullable String user,
    @Setting(
            help =
                "How to log in with Kerberos. Where the configuration asks for Kerberos and this is not set, the ticket of kinit is used.")
        @Nullable Kerberos kerberos,
    @Setting(
            help = "Hadoop properties, which take the place of the configuration's.",
            editor = Editor.PROPERTIES,
            advanced = true)
        Map<String, String> properties) {
  /** The name of the library that holds Hadoop's client. */
  public static final String LIBRARY = "hadoop";

  /** The cluster that the environment describes. */
  public static final Cluster DEFAULT = new Cluster(null, null, null, null, Map.of());

  /** Asks for Hadoop's client, and checks a component's {@code cluster} setting. */
  public static void plan(@Nullable Cluster cluster, Planner planner) {
    planner.library(LIBRARY);
    if (cluster != null && cluster.kerberos != null) {
      if (cluster.user != null) {
        planner.problem("with kerberos, the principal is the user; remove user", "cluster", "user");
      }
      cluster.kerberos.check(planner, "cluster", "kerberos");
    }
  }
}
