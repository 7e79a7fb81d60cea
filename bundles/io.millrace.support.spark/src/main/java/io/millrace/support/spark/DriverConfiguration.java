package io.millrace.support.spark;

import io.millrace.api.JobException;
import io.millrace.support.hadoop.Cluster;
import io.millrace.support.hadoop.HadoopSession;
import io.millrace.support.hadoop.Kerberos;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.spark.SparkConf;

/** What a driver is started with: the user's properties, the cluster's files, and our defaults. */
final class DriverConfiguration {
  private static final String HADOOP = "spark.hadoop.";
  private static final String KEYTAB = "spark.kerberos.keytab";

  private final SparkProperties properties;
  private final SparkConf conf = new SparkConf(false);
  private final Map<String, String> secrets = new HashMap<>();

  DriverConfiguration(
      SparkProperties properties, HadoopSession hadoop, String name, boolean onThisMachine)
      throws IOException {
    this.properties = properties;
    addGiven(hadoop.configuration());
    conf.setIfMissing("spark.app.name", name);
    conf.setIfMissing("spark.ui.enabled", "false");
    conf.setIfMissing("spark.sql.catalogImplementation", "hive");
    conf.setIfMissing("spark.rdd.compress", "false");
    // LZ4 unpacks its native library where no setting moves it, and a kill would leave it there.
    conf.setIfMissing("spark.io.compression.codec", "snappy");
    // A stream holds on to this many records, and ours are whole batches.
    conf.setIfMissing("spark.serializer.objectStreamReset", "8");
    conf.setIfMissing("spark.cleaner.referenceTracking.blocking.shuffle", "true");
    // A cluster gives its executors folders of its own.
    conf.setIfMissing("spark.local.dir", SparkScratch.path().toString());
    if (onThisMachine) {
      conf.setIfMissing("spark.driver.bindAddress", "127.0.0.1");
      conf.setIfMissing("spark.driver.host", "127.0.0.1");
    }
    if (properties.isEmbedded()) {
      conf.setIfMissing("spark.shuffle.compress", "false");
      conf.setIfMissing("spark.shuffle.spill.compress", "false");

    } else if (properties.master().equals("yarn")) {
      addYarn(hadoop);
    }
  }

  SparkConf conf() {
    return conf;
  }

  /** The Hadoop properties that Spark must not publish. */
  Map<String, String> secrets() {
    return secrets;
  }

  private void addGiven(Configuration site) {
    Map<String, String> values = new TreeMap<>();
    for (Map.Entry<String, String> entry : site) {
      String[] sources = site.getPropertySources(entry.getKey());
      if (sources == null || !sources[0].endsWith("-default.xml")) {
        values.put(HADOOP + entry.getKey(), entry.getValue());
      }
    }
    Path hiveSite = properties.file("hive-site.xml");
    if (hiveSite != null) {
      Configuration hive = new Configuration(false);
      hive.addResource(new org.apache.hadoop.fs.Path(hiveSite.toUri()));
      hive.forEach(entry -> values.put(HADOOP + entry.getKey(), entry.getValue()));
    }
    values.putAll(properties.values());
    values.forEach(
        (key, value) -> {
          if (key.startsWith(HADOOP) && SparkProperties.isSecret(key)) {
            secrets.put(key.substring(HADOOP.length()), value);
          } else {
            conf.set(key, value);
          }
        });
  }

  /** With several, YARN's client finds the active one, and waits for a failover. */
  private void reachResourceManager() {
    YarnConfiguration yarn = new YarnConfiguration();
    Stream.of(conf.getAllWithPrefix(HADOOP)).forEach(entry -> yarn.set(entry._1(), entry._2()));
    if (!yarn.getBoolean(YarnConfiguration.RM_HA_ENABLED, false)) {
      String address = yarn.getTrimmed(YarnConfiguration.RM_ADDRESS);
      Probe.reach(
          "yarn, whose ResourceManager is " + address, address, YarnConfiguration.DEFAULT_RM_PORT);
    }
  }

  private void addYarn(HadoopSession hadoop) {
    reachResourceManager();
    // YARN's client would try for a quarter of an hour.
    conf.setIfMissing(HADOOP + "yarn.resourcemanager.connect.max-wait.ms", "60000");
    if (!conf.contains("spark.yarn.archive") && System.getenv("SPARK_HOME") == null) {
      conf.setIfMissing(
          "spark.yarn.jars",
          RunningSpark.folderOf(SparkConf.class).toUri()
              + "*.jar,"
              + RunningSpark.folderOf(Configuration.class).toUri()
              + "*.jar");
    }
    // Spark logs in again to get its executors' tokens: by this keytab, or else by kinit's ticket.
    Path keytab = hadoop.keytab();
    Cluster cluster = properties.instance().cluster();
    Kerberos kerberos = cluster == null ? null : cluster.kerberos();
    if (conf.contains(KEYTAB)) {
      return;
    } else if (keytab != null) {
      conf.set("spark.kerberos.principal", hadoop.user().getUserName());
      conf.set(KEYTAB, keytab.toUri().getRawPath());
    } else if (kerberos != null
        && (kerberos.password() != null || kerberos.ticketCache() != null)) {
      throw new JobException(
          "Spark on YARN logs in only by a keytab, or by the ticket cache that KRB5CCNAME names; set keytab under kerberos, or run kinit and set neither password nor ticketCache");
    }
  }
}
