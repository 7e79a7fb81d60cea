package io.millrace.support.spark;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.millrace.api.JobException;
import io.millrace.support.hadoop.Cluster;
import io.millrace.support.hadoop.HadoopSession;
import io.millrace.support.hadoop.Surroundings;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.deploy.SparkHadoopUtil;
import org.apache.spark.sql.classic.SparkSession;
import org.jspecify.annotations.Nullable;

/**
 * The one Spark driver that a process can have. It takes seconds to start, so it stays until the
 * process ends or, once nobody uses it, another is asked for.
 */
public final class RunningSpark {
  private static final String METASTORE = "hive.metastore.uris";
  private static final String METASTORE_DATABASE = "javax.jdo.option.ConnectionURL";
  private static @Nullable RunningSpark current;

  private final List<Object> identity;
  private final SparkProperties properties;
  private final HadoopSession hadoop;
  private final JavaSparkContext context;
  private final Map<Map<String, String>, SparkSession> catalogs = new HashMap<>();
  private final Set<Path> shipped = new HashSet<>();
  private final Map<String, String> secrets;
  private int users;

  private RunningSpark(
      List<Object> identity, SparkProperties properties, Surroundings surroundings, String name)
      throws IOException {
    this.identity = identity;
    this.properties = properties;
    boolean onThisMachine = properties.reachMaster();
    // Log4j would print errors on standard output, which carries the job's data.
    System.getProperties().putIfAbsent("log4j2.level", "OFF");
    SparkScratch.gather();
    keepHadoopSecurity();
    hadoop =
        new HadoopSession(
            requireNonNullElse(properties.instance().cluster(), Cluster.DEFAULT), surroundings);
    try {
      DriverConfiguration driver = new DriverConfiguration(properties, hadoop, name, onThisMachine);
      secrets = driver.secrets();
      if (hadoop.hasKerberosLogin()) {
        // Spark's pools have threads that do not inherit the user who started it.
        UserGroupInformation.setLoginUser(hadoop.user());
      }
      context = hadoop.call(() -> new JavaSparkContext(driver.conf()));
    } catch (IOException | RuntimeException e) {
      hadoop.close();
      throw SparkFailures.of("Spark did not start on " + properties.master(), e);
    }
    // Only now, when Spark has published its configuration in the UI and the event log.
    secrets.forEach(context.hadoopConfiguration()::set);
  }

  /** Starts Spark if need be. Closing the lease cancels what was run through it. */
  public static synchronized SparkLease lease(
      SparkProperties properties, Surroundings surroundings, String name) throws IOException {
    SparkInstance instance = properties.instance();
    List<Object> identity =
        Arrays.asList(properties.values(), instance.cluster(), properties.file("hive-site.xml"));
    RunningSpark spark = current;
    if (spark != null && (!spark.identity.equals(identity) || spark.context.sc().isStopped())) {
      if (spark.users > 0 && !spark.identity.equals(identity)) {
        throw new JobException(
            "a subjob can use only one Spark, and this one uses "
                + spark.properties.master()
                + " with other settings already; give its Spark components one connection");
      }
      current = null;
      spark.context.stop();
      spark.hadoop.close();
    }
    if (current == null) {
      current = new RunningSpark(identity, properties, surroundings, name);
    }
    current.users++;
    return new SparkLease(current, properties);
  }

  static synchronized void release(RunningSpark spark) {
    spark.users--;
  }

  /** Spark resets Hadoop's process-wide security switch the first time that it looks at Hadoop. */
  private static void keepHadoopSecurity() {
    boolean secure =
        UserGroupInformation.isInitialized() && UserGroupInformation.isSecurityEnabled();
    Configuration reset = SparkHadoopUtil.get().conf();
    if (secure && !UserGroupInformation.isSecurityEnabled()) {
      Configuration kept = new Configuration(reset);
      kept.set("hadoop.security.authentication", "kerberos");
      UserGroupInformation.setConfiguration(kept);
    }
  }

  /** The folder of the jar that a class came from. */
  public static Path folderOf(Class<?> type) {
    return requireNonNull(
        Path.of(URI.create(type.getProtectionDomain().getCodeSource().getLocation().toString()))
            .getParent());
  }

  JavaSparkContext context() {
    return context;
  }

  HadoopSession hadoop() {
    return hadoop;
  }

  /** Spark publishes its configuration again with each jar, so the secrets are out meanwhile. */
  synchronized void ship(Path original, HadoopSession.Work<Path> asJar) throws IOException {
    if (shipped.add(original)) {
      String jar = hadoop.call(asJar).toUri().toString();
      secrets.keySet().forEach(context.hadoopConfiguration()::unset);
      try {
        context.addJar(jar);
      } finally {
        secrets.forEach(context.hadoopConfiguration()::set);
      }
    }
  }

  /** Returns a session of its own on the metastore, or else on the catalog in a folder. */
  synchronized SparkSession newSession(@Nullable String metastore, Path warehouse)
      throws IOException {
    Map<String, String> catalog = new HashMap<>();
    Configuration known = context.hadoopConfiguration();
    if (metastore != null) {
      catalog.put(METASTORE, metastore);
    } else if (known.get(METASTORE) == null
        && known.get(METASTORE_DATABASE) == null
        && known.getResource("hive-site.xml") == null
        && !context.sc().conf().contains("spark." + METASTORE)) {
      if (warehouse.toString().contains(";")) {
        throw new JobException(
            "the warehouse " + warehouse + " has a semicolon in its path; choose another");
      }
      System.getProperties().putIfAbsent("derby.stream.error.method", "java.io.Writer.nullWriter");
      catalog.put("spark.sql.warehouse.dir", "file:" + warehouse.resolve("tables"));
      catalog.put(
          METASTORE_DATABASE, "jdbc:derby:" + warehouse.resolve("metastore") + ";create=true");
      catalog.put("datanucleus.connectionPoolingType", "None");
    }
    for (String folder : List.of("hive.downloaded.resources.dir", "hive.exec.local.scratchdir")) {
      catalog.put(folder, SparkScratch.path().resolve(folder).toString());
    }
    return catalogs
        .computeIfAbsent(
            catalog,
            options -> {
              SparkSession.Builder builder = SparkSession.builder().sparkContext(context.sc());
              options.forEach(builder::config);
              return builder.create();
            })
        .newSession();
  }
}
