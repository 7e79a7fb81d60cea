package io.millrace.support.spark;

import io.millrace.api.Planner;
import io.millrace.api.settings.Editor;
import io.millrace.api.settings.Repository;
import io.millrace.api.settings.Secret;
import io.millrace.api.settings.Setting;
import io.millrace.support.hadoop.Cluster;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Which Spark a job uses, and who it is there. It loads none of Spark's classes. */
@Repository("connections")
public record SparkInstance(
    @Setting(
            help =
                "local[*] or local[N] for a Spark inside the job, spark://HOST:7077, yarn, or sc://HOST:15002 for Spark Connect. Unless set, that of spark-submit or spark-defaults.conf, else local[*].")
        @Nullable String master,
    @Setting(
            help =
                "The YARN queue. Unless set, the cluster's choice, which is usually root.default.")
        @Nullable String queue,
    @Setting(help = "The application's priority in its YARN queue.", defaultValue = "normal")
        Priority priority,
    @Setting(
            help =
                "How many tasks the rows are shared among. Unless set, it follows the cores and the data.",
            min = 1,
            max = SparkInstance.MOST_TASKS)
        @Nullable Integer tasks,
    @Setting(
            help =
                "The Hive metastore, such as thrift://host:9083. Unless set, that of hive-site.xml, else one in the warehouse folder.")
        @Nullable String metastore,
    @Setting(
            help =
                "Where the tables lie when there is no metastore. Unless set, spark in the state directory.",
            editor = Editor.PATH,
            advanced = true)
        @Nullable String warehouse,
    @Setting(
            help =
                "The folder of spark-defaults.conf and hive-site.xml. Unless set, SPARK_CONF_DIR or SPARK_HOME/conf.",
            editor = Editor.PATH,
            advanced = true)
        @Nullable String configDirectory,
    @Setting(help = "The Hadoop cluster and its Kerberos login. Unless set, the environment's.")
        @Nullable Cluster cluster,
    @Setting(help = "Spark Connect's access token.", advanced = true) @Nullable Secret token,
    @Setting(
            help =
                "Whether every executor sees this machine's files at the same paths, so that tasks may read them.",
            defaultValue = "false",
            advanced = true)
        boolean sharedFiles,
    @Setting(
            help =
                "A lookup of up to this size goes to every task whole; a larger one is shuffled.",
            defaultValue = "32",
            min = 0,
            advanced = true)
        int broadcastMegabytes,
    @Setting(
            help = "How long to wait while Spark gives the job no executor.",
            defaultValue = "300",
            min = 1,
            advanced = true)
        int waitSeconds,
    @Setting(
            help = "Spark properties, such as spark.executor.memory.",
            editor = Editor.PROPERTIES,
            advanced = true)
        Map<String, String> properties) {

  public static final int MOST_TASKS = 3000;

  /** The Spark that the environment describes. */
  public static final SparkInstance DEFAULT =
      new SparkInstance(
          null,
          null,
          Priority.NORMAL,
          null,
          null,
          null,
          null,
          null,
          null,
          false,
          32,
          300,
          Map.of());

  /** Loader's and MapReduce's names for YARN's priorities 1 to 5. */
  public enum Priority {
    VERY_LOW,
    LOW,
    NORMAL,
    HIGH,
    VERY_HIGH
  }

  /** The settings of a component that uses Spark. A job's first one tells the engine which. */
  public interface User {
    SparkInstance spark();
  }

  public SparkInstance withMaster(@Nullable String other) {
    return other == null
        ? this
        : new SparkInstance(
            other,
            queue,
            priority,
            tasks,
            metastore,
            warehouse,
            configDirectory,
            cluster,
            token,
            sharedFiles,
            broadcastMegabytes,
            waitSeconds,
            properties);
  }

  public boolean isConnect() {
    return master != null && master.startsWith("sc://");
  }

  public List<String> libraries() {
    return isConnect() ? List.of("spark-connect") : List.of(Cluster.LIBRARY, "spark");
  }

  /** Asks for the libraries, and checks a component's {@code connection} and {@code master}. */
  public void plan(Planner planner) {
    libraries().forEach(planner::library);
    if (master != null
        && planner.isKnown("master")
        && planner.isKnown("connection", "master")
        && !isMaster(master)) {
      planner.problem(notAMaster(master), "connection", "master");
    }
    if (cluster != null && cluster.kerberos() != null) {
      cluster.kerberos().check(planner, "connection", "cluster", "kerberos");
    }
  }

  static boolean isMaster(String text) {
    return text.matches(
        "local(\\[(\\*|[1-9]\\d*)(, *\\d+)?])?|yarn|(spark|k8s)://\\S+|sc://[^\\s;]+(;(?!token=)[^\\s;]+)*");
  }

  static String notAMaster(String text) {
    return text.contains(";token=")
        ? "move the token from the master to the connection's token"
        : "'"
            + text
            + "' is not a Spark master; give local[*], spark://HOST:PORT, yarn or sc://HOST:PORT";
  }
}
