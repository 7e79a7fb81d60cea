package io.millrace.testkit.hbase;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.testkit.hadoop.Hdfs;
import io.millrace.testkit.hadoop.Kdc;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.HBaseConfiguration;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.LocalHBaseCluster;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptorBuilder;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.ConnectionFactory;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.RegionLocator;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.client.TableDescriptorBuilder;
import org.apache.hadoop.hbase.security.access.AccessController;
import org.apache.hadoop.hbase.security.access.Permission;
import org.apache.hadoop.hbase.security.access.PermissionStorage;
import org.apache.hadoop.hbase.security.access.UserPermission;
import org.apache.hadoop.hbase.util.Bytes;
import org.apache.hadoop.hbase.util.JVMClusterUtil;
import org.apache.hadoop.hbase.zookeeper.MiniZooKeeperCluster;
import org.jspecify.annotations.Nullable;

/**
 * A real ZooKeeper, master and region server on loopback, over {@link Hdfs}, started on first use
 * and kept for the JVM. A JVM has either {@link #shared} or {@link #secure}, and needs the options
 * in this module's {@code jvm.options}.
 */
public final class HBase {
  private static final String HOST = "localhost";
  private static final String LOOPBACK = "127.0.0.1";

  /** The defaults suit a big cluster, and make a small one slow to start and to change tables. */
  private static final String SMALL_SERVERS =
      """
      hbase.master.port=0
      hbase.regionserver.port=0
      hbase.master.info.port=-1
      hbase.regionserver.info.port=-1
      hbase.wal.provider=filesystem
      hbase.unsafe.stream.capability.enforce=false
      hbase.master.wait.on.regionservers.mintostart=1
      hbase.master.wait.on.regionservers.maxtostart=1
      hbase.master.wait.on.regionservers.interval=100
      hbase.regionserver.msginterval=200
      hbase.regionserver.handler.count=8
      hbase.regionserver.metahandler.count=4
      hbase.procedure.remote.dispatcher.delay.msec=5
      hbase.assignment.dispatch.wait.msec=5
      hbase.hregion.memstore.mslab.enabled=false
      hbase.netty.worker.count=4
      hbase.shutdown.hook=false
      hfile.block.cache.size=0.1
      """;

  private static @Nullable HBase running;

  private final boolean secure;
  private final Path folder;
  private final Configuration site;
  private final String zookeeper;
  private final LocalHBaseCluster cluster;
  private final Connection connection;

  private HBase(boolean secure) throws IOException, InterruptedException {
    this.secure = secure;
    Hdfs hdfs = secure ? Hdfs.secure() : Hdfs.shared();
    folder = Files.createDirectory(hdfs.configDirectory().resolveSibling("hbase"));
    site = new Configuration(false);
    Configuration servers = HBaseConfiguration.create(hdfs.clientConfiguration());
    servers.set("hbase.zookeeper.property.clientPortAddress", LOOPBACK);
    int port = new MiniZooKeeperCluster(servers).startup(folder.resolve("zookeeper").toFile());
    zookeeper = LOOPBACK + ":" + port;
    site.set(HConstants.ZOOKEEPER_QUORUM, LOOPBACK);
    site.setInt(HConstants.ZOOKEEPER_CLIENT_PORT, port);
    site.set(HConstants.HBASE_DIR, hdfs.uri() + "/hbase");
    site.setInt(HConstants.HBASE_CLIENT_PAUSE, 20);
    Properties small = new Properties();
    small.load(new StringReader(SMALL_SERVERS));
    small.stringPropertyNames().forEach(name -> servers.set(name, small.getProperty(name)));
    servers.set("hbase.tmp.dir", folder.resolve("tmp").toString());
    servers.set("hbase.master.hostname", HOST);
    servers.set("hbase.unsafe.regionserver.hostname", HOST);
    servers.set("hbase.master.ipc.address", LOOPBACK);
    servers.set("hbase.regionserver.ipc.address", LOOPBACK);
    if (secure) {
      requireKerberos(servers);
    }
    site.forEach(property -> servers.set(property.getKey(), property.getValue()));
    Hdfs.permitProxy(servers);
    cluster = new LocalHBaseCluster(servers, 1, 1);
    cluster.startup();
    connection = ConnectionFactory.createConnection(servers);
    if (secure) {
      awaitPermissions();
    }
    Files.createDirectory(configDirectory());
    Files.copy(
        hdfs.configDirectory().resolve("core-site.xml"),
        configDirectory().resolve("core-site.xml"));
    try (OutputStream out = Files.newOutputStream(configDirectory().resolve("hbase-site.xml"))) {
      site.writeXml(out);
    }
  }

  /** A process has one login, so HBase's servers share the principal of HDFS's. */
  private void requireKerberos(Configuration servers) {
    site.set("hbase.security.authentication", "kerberos");
    servers.setBoolean("hbase.security.authorization", true);
    for (String server : List.of("master", "regionserver")) {
      site.set("hbase." + server + ".kerberos.principal", Kdc.principal(Hdfs.SERVICE));
      servers.set(
          "hbase." + server + ".keytab.file",
          Kdc.shared().keytab(Hdfs.SERVICE, "HTTP/localhost").toString());
    }
    for (String host : List.of("master", "regionserver", "region")) {
      servers.set("hbase.coprocessor." + host + ".classes", AccessController.class.getName());
    }
  }

  private void awaitPermissions() throws IOException, InterruptedException {
    try (Admin admin = connection.getAdmin()) {
      for (int tries = 0; !admin.isTableAvailable(PermissionStorage.ACL_TABLE_NAME); tries++) {
        if (tries == 1200) {
          throw new IOException("the table of permissions did not appear");
        }
        Thread.sleep(50);
      }
    }
  }

  /** The cluster without Kerberos. */
  public static HBase shared() {
    return start(false);
  }

  /** The cluster that admits only the principals of {@link Kdc}, as far as {@link #grant} says. */
  public static HBase secure() {
    return start(true);
  }

  private static synchronized HBase start(boolean secure) {
    if (running == null) {
      try {
        running = new HBase(secure);
      } catch (IOException | InterruptedException e) {
        throw new IllegalStateException("HBase did not start", e);
      }
    }
    if (running.secure != secure) {
      throw new IllegalStateException("tests with and without Kerberos need a JVM each");
    }
    return running;
  }

  /** Such as {@code 127.0.0.1:40123}. */
  public String zookeeper() {
    return zookeeper;
  }

  /** What a client's HBASE_CONF_DIR would be. It describes HDFS too. */
  public Path configDirectory() {
    return folder.resolve("conf");
  }

  /** The superuser's, which stays open. */
  public Connection connection() {
    return connection;
  }

  /** Aborts the region server with what it has in memory, and starts another on its logs. */
  public void crashAndRestart() throws IOException, InterruptedException {
    for (JVMClusterUtil.RegionServerThread server : cluster.getLiveRegionServers()) {
      server.getRegionServer().abort("a test crashes it");
      server.join();
    }
    JVMClusterUtil.RegionServerThread successor = cluster.addRegionServer();
    successor.start();
    successor.waitForServerOnline();
  }

  /** Gives a user rights on all tables, as letters of RWXCA, and waits until they hold. */
  public void grant(String user, String rights) throws IOException, InterruptedException {
    Permission permission = Permission.newBuilder().withActionCodes(rights.getBytes(UTF_8)).build();
    try (Admin admin = connection.getAdmin()) {
      admin.grant(new UserPermission(user, permission), false);
      for (int tries = 0; !admin.hasUserPermissions(user, List.of(permission)).get(0); tries++) {
        if (tries == 600) {
          throw new IOException("the grant to " + user + " did not take effect");
        }
        Thread.sleep(50);
      }
    }
  }

  public void createTable(String table, String... families) throws IOException {
    TableDescriptorBuilder descriptor = TableDescriptorBuilder.newBuilder(TableName.valueOf(table));
    for (String family : families) {
      descriptor.setColumnFamily(ColumnFamilyDescriptorBuilder.of(family));
    }
    try (Admin admin = connection.getAdmin()) {
      admin.createTable(descriptor.build());
    }
  }

  public boolean exists(String table) throws IOException {
    try (Admin admin = connection.getAdmin()) {
      return admin.tableExists(TableName.valueOf(table));
    }
  }

  /** Puts a row that is spelt as {@link #rows} spells it, with no space inside a value. */
  public void put(String table, String row) throws IOException {
    String[] words = row.split(" ", -1);
    Put put = new Put(Bytes.toBytesBinary(words[0]));
    for (int i = 1; i < words.length; i++) {
      String[] cell = words[i].split("[:=]", 3);
      put.addColumn(Bytes.toBytes(cell[0]), Bytes.toBytes(cell[1]), Bytes.toBytesBinary(cell[2]));
    }
    try (Table target = connection.getTable(TableName.valueOf(table))) {
      target.put(put);
    }
  }

  /** Each row as {@code KEY FAMILY:QUALIFIER=VALUE ...}, with bytes as HBase's shell shows them. */
  public List<String> rows(String table) throws IOException {
    List<String> rows = new ArrayList<>();
    try (Table source = connection.getTable(TableName.valueOf(table));
        ResultScanner scanner = source.getScanner(new Scan())) {
      for (Result row : scanner) {
        StringBuilder text = new StringBuilder(Bytes.toStringBinary(row.getRow()));
        for (Cell cell : row.rawCells()) {
          text.append(' ').append(Bytes.toString(CellUtil.cloneFamily(cell)));
          text.append(':').append(Bytes.toString(CellUtil.cloneQualifier(cell)));
          text.append('=').append(Bytes.toStringBinary(CellUtil.cloneValue(cell)));
        }
        rows.add(text.toString());
      }
    }
    return rows;
  }

  /** The first key of each region. */
  public List<String> regionStarts(String table) throws IOException {
    try (RegionLocator regions = connection.getRegionLocator(TableName.valueOf(table))) {
      return Stream.of(regions.getStartKeys()).map(Bytes::toStringBinary).toList();
    }
  }
}
