package io.millrace.ojai.hbase;

import io.millrace.api.JobException;
import io.millrace.api.settings.Secret;
import io.millrace.ojai.driver.spi.Backend;
import io.millrace.ojai.driver.spi.Storage;
import io.millrace.support.hadoop.Cluster;
import io.millrace.support.hadoop.HadoopSession;
import io.millrace.support.hadoop.Kerberos;
import io.millrace.support.hadoop.Surroundings;
import io.millrace.support.hbase.Endpoint;
import io.millrace.support.hbase.HBaseSession;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ojai.Document;
import org.ojai.store.exceptions.ConnectionException;

/**
 * {@code ojai:hbase:[ZOOKEEPER]}: a store is a table, and a document is a row. The options under
 * {@code ojai.hbase} are configDirectory, user, principal, password, keytab and ticketCache.
 */
public final class HBaseBackend implements Backend {
  private static final String OPTIONS = "ojai.hbase.";

  @Override
  public String scheme() {
    return "hbase";
  }

  @Override
  public Storage open(String location, Document options) {
    Cluster cluster = clusterOf(options);
    Endpoint endpoint = endpoint(location, cluster);
    System.Logger log = System.getLogger(HBaseBackend.class.getName());
    Surroundings process =
        Surroundings.of(
            System::getenv, Path.of(""), warning -> log.log(System.Logger.Level.WARNING, warning));
    try {
      HadoopSession hadoop = new HadoopSession(cluster, process);
      try {
        HBaseSession session = new HBaseSession(endpoint, hadoop);
        return new HBaseStorage(session, List.of(session::close, hadoop::close));
      } catch (RuntimeException e) {
        hadoop.close();
        throw e;
      }
    } catch (IOException | JobException e) {
      throw new ConnectionException(e.getMessage(), e);
    }
  }

  /** Opens a storage on a session that outlives it. */
  public static Storage open(HBaseSession session) {
    return new HBaseStorage(session, List.of());
  }

  /** The HBase that a URL names by what follows {@code ojai:hbase:}. */
  public static Endpoint endpoint(String location, @Nullable Cluster cluster) {
    if (!location.isEmpty() && !Endpoint.isZookeeper(location)) {
      throw new IllegalArgumentException(
          "the URL is ojai:hbase: alone, or with ZooKeeper's servers, as in ojai:hbase:zk1:2181,zk2:2181");
    }
    return new Endpoint(
        cluster, location.isEmpty() ? null : location, Integer.parseInt(Endpoint.CONNECT_SECONDS));
  }

  private static Cluster clusterOf(Document options) {
    String password = options.getString(OPTIONS + "password");
    Kerberos kerberos =
        new Kerberos(
            options.getString(OPTIONS + "principal"),
            password == null ? null : new Secret(password),
            options.getString(OPTIONS + "keytab"),
            options.getString(OPTIONS + "ticketCache"),
            null);
    return new Cluster(
        options.getString(OPTIONS + "configDirectory"),
        null,
        options.getString(OPTIONS + "user"),
        kerberos.equals(Kerberos.DEFAULT) ? null : kerberos,
        Map.of());
  }
}
