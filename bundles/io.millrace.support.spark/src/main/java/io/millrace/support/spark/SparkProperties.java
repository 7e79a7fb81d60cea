package io.millrace.support.spark;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.millrace.api.JobException;
import io.millrace.support.hadoop.Surroundings;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a connection, the environment and Spark's own files say together. It loads no Spark. */
public final class SparkProperties {
  private static final String MASTER = "spark.master";
  private static final Pattern SECRET_NAME =
      Pattern.compile("(?i)secret|passw|token$|access[._]?key|account[._]key|credentials?$");

  /**
   * How spark-submit passes its options on. A running Spark adds some, which are not the user's.
   */
  private static final Properties SUBMITTED = (Properties) System.getProperties().clone();

  private final SparkInstance instance;
  private final @Nullable Path configDirectory;
  private final Map<String, String> values = new TreeMap<>();

  public SparkProperties(SparkInstance instance, Surroundings surroundings) throws IOException {
    this.instance = instance;
    configDirectory = configDirectory(instance, surroundings);
    Properties given = new Properties();
    Path defaults = file("spark-defaults.conf");
    if (defaults != null) {
      try (Reader text = Files.newBufferedReader(defaults)) {
        given.load(text);
      }
    }
    given.putAll(SUBMITTED);
    for (String name : given.stringPropertyNames()) {
      if (name.startsWith("spark.")) {
        values.put(name, given.getProperty(name).strip());
      }
    }
    values.putAll(instance.properties());
    values.put(
        MASTER, requireNonNullElse(instance.master(), values.getOrDefault(MASTER, "local[*]")));
    if (!SparkInstance.isMaster(master())) {
      throw new JobException(SparkInstance.notAMaster(master()));
    }
    if (master().equals("yarn")) {
      values.put("spark.yarn.priority", Integer.toString(instance.priority().ordinal() + 1));
      if (instance.queue() != null) {
        values.put("spark.yarn.queue", instance.queue());
      }
    }
  }

  private static @Nullable Path configDirectory(SparkInstance instance, Surroundings surroundings) {
    String named =
        instance.configDirectory() != null
            ? instance.configDirectory()
            : surroundings.variable("SPARK_CONF_DIR");
    if (named == null) {
      String home = surroundings.variable("SPARK_HOME");
      return home == null ? null : surroundings.path(home).resolve("conf");
    }
    if (!Files.isDirectory(surroundings.path(named))) {
      throw new JobException("Spark's configuration folder " + named + " does not exist");
    }
    return surroundings.path(named);
  }

  /** A file of Spark's configuration folder, if it is there. */
  @Nullable Path file(String name) {
    return configDirectory == null || !Files.exists(configDirectory.resolve(name))
        ? null
        : configDirectory.resolve(name);
  }

  public SparkInstance instance() {
    return instance;
  }

  public String master() {
    return requireNonNull(values.get(MASTER));
  }

  /** Whether the tasks run in this process. */
  public boolean isEmbedded() {
    return master().startsWith("local");
  }

  public Map<String, String> values() {
    return values;
  }

  static boolean isSecret(String name) {
    return SECRET_NAME.matcher(name).find();
  }

  /**
   * Fails unless one of the master's addresses answers. Returns whether all of Spark is on this
   * machine.
   */
  public boolean reachMaster() {
    boolean connect = master().startsWith("sc://");
    if (!connect && !master().startsWith("spark://")) {
      return isEmbedded();
    }
    return Probe.reach(master(), master().replaceAll("^\\w+://|[/;].*", ""), connect ? 15002 : -1);
  }
}
