package io.millrace.tests.spark;

import io.millrace.testkit.hadoop.Hdfs;
import io.millrace.testkit.hadoop.Kdc;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.HiveMetaStore;
import org.apache.hadoop.hive.metastore.IHMSHandler;
import org.apache.hadoop.hive.metastore.MetaStoreUtils;
import org.apache.hadoop.hive.metastore.RetryingHMSHandler;
import org.apache.hadoop.hive.metastore.TSetIpAddressProcessor;
import org.apache.hadoop.hive.shims.ShimLoader;
import org.apache.hadoop.hive.thrift.HadoopThriftAuthBridge;
import org.apache.thrift.TProcessor;
import org.apache.thrift.server.TServer;
import org.apache.thrift.server.TThreadPoolServer;
import org.apache.thrift.transport.TServerSocket;
import org.apache.thrift.transport.TTransportFactory;

/** Hive's metastore as a server on loopback, which several processes can share. */
final class Metastore {
  private static Metastore running;

  private static final Path FOLDER = Sparks.STATE.resolve("metastore");

  private final Configuration site = new Configuration(false);
  private final IHMSHandler handler;
  private final Queue<Socket> clients = new ConcurrentLinkedQueue<>();
  private TProcessor processor;
  private TTransportFactory transports = new TTransportFactory();
  private TServer server;
  private int port;

  /**
   * Starts one, in a JVM that has no other and no embedded catalog: Hive's store is static.
   *
   * @param keytab that of {@link Hdfs#SERVICE}, if clients must use Kerberos; else null
   */
  Metastore(Configuration cluster, String warehouse, String keytab) throws Exception {
    System.getProperties().putIfAbsent("derby.stream.error.method", "java.io.Writer.nullWriter");
    HiveConf conf = new HiveConf();
    conf.set("javax.jdo.option.ConnectionURL", "jdbc:derby:memory:metastore;create=true");
    cluster.forEach(entry -> conf.set(entry.getKey(), entry.getValue()));
    conf.set("hive.metastore.warehouse.dir", warehouse);
    site.set("hive.metastore.warehouse.dir", warehouse);
    conf.set("hive.metastore.schema.verification", "false");
    conf.set("datanucleus.schema.autoCreateAll", "true");
    conf.set("datanucleus.connectionPoolingType", "None");
    handler =
        RetryingHMSHandler.getProxy(conf, new HiveMetaStore.HMSHandler("test", conf, false), false);
    processor = new TSetIpAddressProcessor<>(handler);
    if (keytab != null) {
      String principal = Kdc.principal(Hdfs.SERVICE);
      HadoopThriftAuthBridge.Server sasl =
          ShimLoader.getHadoopThriftAuthBridge().createServer(keytab, principal);
      transports = sasl.createTransportFactory(MetaStoreUtils.getMetaStoreSaslProperties(conf));
      processor = sasl.wrapNonAssumingProcessor(processor);
      site.set("hive.metastore.sasl.enabled", "true");
      site.set("hive.metastore.kerberos.principal", principal);
    }
    listen();
    site.set("hive.metastore.uris", "thrift://localhost:" + port);
  }

  /** Hive's own launcher listens on every address. */
  private void listen() throws Exception {
    ServerSocket socket =
        new ServerSocket(port, 50, InetAddress.getLoopbackAddress()) {
          @Override
          public Socket accept() throws IOException {
            Socket client = super.accept();
            clients.add(client);
            return client;
          }
        };
    port = socket.getLocalPort();
    server =
        new TThreadPoolServer(
            new TThreadPoolServer.Args(new TServerSocket(socket))
                .executorService(Executors.newCachedThreadPool(Metastore::daemon))
                .transportFactory(transports)
                .processor(processor));
    daemon(server::serve).start();
  }

  /** Drops its connections, and takes none for a time. */
  void restart(Duration down) throws Exception {
    server.stop();
    for (Socket client = clients.poll(); client != null; client = clients.poll()) {
      client.close();
    }
    Thread.sleep(down.toMillis());
    listen();
  }

  private static Thread daemon(Runnable task) {
    Thread thread = new Thread(task, "metastore");
    thread.setDaemon(true);
    return thread;
  }

  static synchronized Metastore shared() throws Exception {
    if (running == null) {
      running = new Metastore(new Configuration(false), FOLDER.toUri().toString(), null);
    }
    return running;
  }

  int port() {
    return port;
  }

  /** What a client's hive-site.xml holds. */
  Configuration site() {
    return site;
  }

  /** That of {@link #shared}. */
  Path warehouse() {
    return FOLDER;
  }

  List<String> tables() throws Exception {
    return handler.get_all_tables("default");
  }
}
