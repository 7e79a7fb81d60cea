package io.millrace.support.hbase;

import io.millrace.api.JobException;
import io.millrace.api.RunContext;
import io.millrace.support.hadoop.HadoopSession;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.HBaseConfiguration;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.ConnectionFactory;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.security.User;

/** A connection to an HBase that has answered, as a logged-in user. Threads may share one. */
public final class HBaseSession implements AutoCloseable {
  /** Where HBase's defaults would keep a job waiting. The cluster's files override these. */
  private static final Map<String, String> DEFAULTS =
      Map.of(
          HConstants.HBASE_CLIENT_OPERATION_TIMEOUT, "180000",
          HConstants.HBASE_CLIENT_META_OPERATION_TIMEOUT, "180000");

  private static final String AUTHENTICATION = "hbase.security.authentication";
  private static final List<String> ADDRESSES =
      List.of(HConstants.ZOOKEEPER_QUORUM, "hbase.client.bootstrap.servers", "hbase.masters");

  private final HadoopSession hadoop;
  private final Configuration configuration;
  private final String address;
  private final Connection connection;

  /** Connects outside any job. The caller closes this, and then the Hadoop session. */
  public HBaseSession(Endpoint endpoint, HadoopSession hadoop) {
    this.hadoop = hadoop;
    Configuration site = hadoop.configuration();
    String zookeeper = endpoint.zookeeper();
    if (zookeeper != null) {
      int slash = zookeeper.indexOf('/');
      site.set(HConstants.ZOOKEEPER_QUORUM, slash < 0 ? zookeeper : zookeeper.substring(0, slash));
      if (slash >= 0) {
        site.set(HConstants.ZOOKEEPER_ZNODE_PARENT, zookeeper.substring(slash));
      }
    }
    address =
        ADDRESSES.stream()
            .map(site::get)
            .filter(Objects::nonNull)
            .findFirst()
            .orElseThrow(
                () ->
                    new JobException(
                        "nothing says where HBase is; name its ZooKeeper servers, or set"
                            + " cluster.configDirectory or HBASE_CONF_DIR to the folder of its"
                            + " hbase-site.xml"));
    DEFAULTS.forEach(site::setIfUnset);

    if (hadoop.hasKerberosLogin()) {
      site.setIfUnset(AUTHENTICATION, "kerberos");
    }
    try {
      configuration = HBaseConfiguration.create(site);
      awaitAnswer(endpoint.connectSeconds());
      connection = connect(configuration);
    } catch (IOException | IllegalArgumentException e) {
      throw HBaseFailures.of("reach", this, e);
    }
  }

  /** Returns the run's session with an HBase. */
  public static HBaseSession of(Endpoint endpoint, RunContext context) throws Exception {
    HadoopSession hadoop = HadoopSession.of(endpoint.cluster(), context);
    return context.sharedInJob(
        endpoint, HBaseSession.class, () -> new HBaseSession(endpoint, hadoop));
  }

  private Connection connect(Configuration with) throws IOException {
    return hadoop.call(() -> ConnectionFactory.createConnection(with, User.create(hadoop.user())));
  }

  /**
   * A connection that is patient enough to outlast a server's restart would also spend minutes on a
   * wrong address or login, so an impatient one goes first.
   */
  private void awaitAnswer(int seconds) throws IOException {
    Configuration impatient = new Configuration(configuration);
    impatient.setInt(HConstants.HBASE_CLIENT_RETRIES_NUMBER, 3);
    impatient.setInt("zookeeper.recovery.retry", 1);
    AtomicReference<IOException> restarting = new AtomicReference<>();
    FutureTask<Boolean> answer =
        new FutureTask<>(
            () -> {
              while (true) {
                try (Connection trial = connect(impatient);
                    Table catalog = trial.getTable(TableName.META_TABLE_NAME)) {
                  return catalog.exists(new Get(TableName.META_TABLE_NAME.getName()));
                } catch (IOException e) {
                  if (!HBaseFailures.mayBeARestart(e)) {
                    throw e;
                  }
                  restarting.set(e);
                  Thread.sleep(500);
                }
              }
            });
    Thread thread = new Thread(answer, "hbase-connect");
    thread.setDaemon(true);
    thread.start();
    try {
      answer.get(seconds, TimeUnit.SECONDS);
    } catch (TimeoutException e) {
      IOException last = restarting.get();
      if (last != null) {
        throw last;
      }
      throw new IOException(
          "no answer in " + seconds + " s; check the address, and that HBase is running", e);
    } catch (ExecutionException e) {
      throw HBaseFailures.of("reach", this, e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted");
    } finally {
      answer.cancel(true);
    }
  }

  public Connection connection() {
    return connection;
  }

  public HadoopSession hadoop() {
    return hadoop;
  }

  /** HBase's defaults and the cluster's files. It must not be changed. */
  public Configuration configuration() {
    return configuration;
  }

  /** The most bytes that the client lets a cell have, with its key and names. */
  public int largestCell() {
    int limit = configuration.getInt("hbase.client.keyvalue.maxsize", 0);
    return limit > 0 ? limit : Integer.MAX_VALUE;
  }

  /** Names a table, which need not exist. */
  public HBaseTable table(String name) {
    try {
      return new HBaseTable(this, TableName.valueOf(name));
    } catch (IllegalArgumentException e) {
      throw new JobException(
          "'"
              + name
              + "' cannot name an HBase table: use letters, digits, _, - and ., after NAMESPACE: if there is one",
          e);
    }
  }

  /** The tables that the user may see, in order. */
  public List<String> tableNames() throws IOException {
    try (Admin admin = connection.getAdmin()) {
      return Stream.of(admin.listTableNames()).map(TableName::getNameAsString).sorted().toList();
    }
  }

  @Override
  public String toString() {
    return "HBase at " + address;
  }

  @Override
  public void close() throws IOException {
    connection.close();
  }
}
