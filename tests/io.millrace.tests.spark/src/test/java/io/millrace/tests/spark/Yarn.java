package io.millrace.tests.spark;

import io.millrace.testkit.hadoop.Hdfs;
import io.millrace.testkit.hadoop.Kdc;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.apache.hadoop.yarn.server.MiniYARNCluster;

/** A real ResourceManager and NodeManager on loopback, with the queues default and etl. */
final class Yarn implements AutoCloseable {
  private final MiniYARNCluster cluster;

  Yarn(Hdfs hdfs, boolean secure, Path folder) throws IOException {
    YarnConfiguration servers = new YarnConfiguration();
    servers.addResource(hdfs.clientConfiguration());
    servers.set("yarn.scheduler.capacity.root.queues", "default,etl");
    servers.set("yarn.scheduler.capacity.root.default.capacity", "50");
    servers.set("yarn.scheduler.capacity.root.etl.capacity", "50");
    servers.set("yarn.scheduler.capacity.maximum-am-resource-percent", "1");
    servers.set("yarn.scheduler.minimum-allocation-mb", "256");
    servers.set("yarn.cluster.max-application-priority", "5");
    servers.set("yarn.nodemanager.disk-health-checker.enable", "false");

    servers.set("yarn.nodemanager.admin-env", "JAVA_HOME=" + System.getProperty("java.home"));
    for (String server : List.of("resourcemanager", "nodemanager")) {
      servers.set("yarn." + server + ".bind-host", "127.0.0.1");
      if (secure) {
        String keytab = ClusterTest.serversKeytab();
        servers.set("yarn." + server + ".principal", Kdc.principal(Hdfs.SERVICE));
        servers.set("yarn." + server + ".keytab", keytab);
        servers.set("yarn." + server + ".webapp.spnego-principal", Kdc.principal("HTTP/localhost"));
        servers.set("yarn." + server + ".webapp.spnego-keytab-file", keytab);
      }
    }
    if (secure) {
      Configuration.addDefaultResource("localizer-site.xml");
    }
    System.setProperty("test.build.data", folder.toString());
    cluster = new MiniYARNCluster("millrace", 1, 1, 1);
    cluster.init(servers);
    cluster.start();
  }

  /** What a client's yarn-site.xml holds. */
  Configuration site() {
    Configuration site = new Configuration(false);
    cluster
        .getConfig()
        .getValByRegex("^yarn\\.resourcemanager\\.(.*address|principal)$")
        .forEach(site::set);
    return site;
  }

  List<ApplicationReport> applications() throws IOException, YarnException {
    try (YarnClient client = YarnClient.createYarnClient()) {
      client.init(cluster.getConfig());
      client.start();
      return client.getApplications();
    }
  }

  @Override
  public void close() {
    cluster.stop();
  }
}
