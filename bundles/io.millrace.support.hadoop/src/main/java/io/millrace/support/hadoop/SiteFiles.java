package io.millrace.support.hadoop;

import static java.util.Objects.requireNonNullElse;

import io.millrace.api.JobException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;

/** Reads a cluster's own configuration files. */
final class SiteFiles {
  private static final List<String> HADOOP_FILES =
      List.of("core-site.xml", "hdfs-site.xml", "yarn-site.xml", "mapred-site.xml");
  private static final List<String> HBASE_FILES = List.of("hbase-site.xml");

  /** Where Hadoop's defaults suit a daemon but not a job. The cluster's files override these. */
  private static final Map<String, String> DEFAULTS =
      Map.of(
          "ipc.client.connect.max.retries", "3",
          "ipc.client.connect.max.retries.on.timeouts", "3",
          // Hadoop's shutdown hook would close the file systems under a job that is cleaning up.
          "fs.automatic.close", "false",
          "io.file.buffer.size", "131072",
          // Closing a file often takes a second try, for which Hadoop would wait 400 ms.
          "dfs.client.block.write.locateFollowingBlock.initial.delay.ms", "10",
          "dfs.client.block.write.locateFollowingBlock.retries", "11",
          // The client only needs some short name; the server applies its own rules.
          "hadoop.security.auth_to_local", "RULE:[1:$1] RULE:[2:$1] DEFAULT");

  private final Configuration configuration = new Configuration();
  private final Surroundings surroundings;

  private SiteFiles(Surroundings surroundings) {
    this.surroundings = surroundings;
    Configuration defaults = new Configuration(false);
    DEFAULTS.forEach(defaults::set);
    configuration.addResource(defaults);
  }

  static Configuration read(Cluster cluster, Surroundings surroundings) {
    SiteFiles files = new SiteFiles(surroundings);
    String named = cluster.configDirectory();
    if (named == null) {
      files.addFromEnvironment("HADOOP_CONF_DIR", "HADOOP_HOME", "etc/hadoop");
      files.addFromEnvironment("HBASE_CONF_DIR", "HBASE_HOME", "conf");
    } else if (!files.add(named, "configDirectory")) {
      throw new JobException(
          "configDirectory: " + named + " holds no core-site.xml, hdfs-site.xml or hbase-site.xml");
    }
    Configuration configuration = files.configuration;
    try {
      configuration.size();
    } catch (RuntimeException e) {
      Throwable cause = requireNonNullElse(e.getCause(), e);
      throw new JobException(
          "the cluster's configuration cannot be read: "
              + String.valueOf(cause.getMessage()).replaceAll("\\s+", " "),
          e);
    }
    if (cluster.fileSystem() != null) {
      configuration.set("fs.defaultFS", cluster.fileSystem());
    }
    if (cluster.kerberos() != null) {
      configuration.set("hadoop.security.authentication", "kerberos");
    }
    cluster.properties().forEach(configuration::set);
    return configuration;
  }

  private void addFromEnvironment(String variable, String homeVariable, String belowHome) {
    String folder = surroundings.variable(variable);
    String home = surroundings.variable(homeVariable);
    if (folder != null) {
      add(folder, variable);
    } else if (home != null && Files.isDirectory(surroundings.path(home).resolve(belowHome))) {
      add(home + "/" + belowHome, homeVariable);
    }
  }

  /** Returns whether the folder holds any of the files. */
  private boolean add(String folder, String origin) {
    Path directory = surroundings.path(folder);
    if (!Files.isDirectory(directory)) {
      throw new JobException(origin + " names " + folder + ", which is not a folder");
    }
    List<Path> present =
        Stream.concat(HADOOP_FILES.stream(), HBASE_FILES.stream())
            .map(directory::resolve)
            .filter(Files::exists)
            .toList();
    for (Path file : present) {
      configuration.addResource(new org.apache.hadoop.fs.Path(file.toUri()));
    }
    return !present.isEmpty();
  }
}
