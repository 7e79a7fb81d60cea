package io.millrace.tests.spark;

import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Executors;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.HiveMetaStore;
import org.apache.hadoop.hive.metastore.IHMSHandler;
import org.apache.hadoop.hive.metastore.RetryingHMSHandler;
import org.apache.hadoop.hive.metastore.TSetIpAddressProcessor;
import org.apache.thrift.server.TServer;
import org.apache.thrift.server.TThreadPoolServer;
import org.apache.thrift.transport.TServerSocket;

/** Hive's metastore as a server on loopback, which several processes can share. */
final class Metastore {
  private static Metastore running;

  private final Path folder = Sparks.STATE.resolve("metastore");
  private final IHMSHandler handler;
  private final int port;

  private Metastore() throws Exception {
    System.getProperties().putIfAbsent("derby.stream.error.method", "java.io.Writer.nullWriter");
    HiveConf conf = new HiveConf();
    conf.set("javax.jdo.option.ConnectionURL", "jdbc:derby:memory:metastore;create=true");
    conf.set("hive.metastore.warehouse.dir", warehouse().toUri().toString());
    conf.set("hive.metastore.schema.verification", "false");
    conf.set("datanucleus.schema.autoCreateAll", "true");
    conf.set("datanucleus.connectionPoolingType", "None");
    handler =
        RetryingHMSHandler.getProxy(conf, new HiveMetaStore.HMSHandler("test", conf, false), false);
    // Hive's own launcher listens on every address.
    ServerSocket socket = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    port = socket.getLocalPort();
    TServer server =
        new TThreadPoolServer(
            new TThreadPoolServer.Args(new TServerSocket(socket))
                .executorService(Executors.newCachedThreadPool(Metastore::daemon))
                .processor(new TSetIpAddressProcessor<>(handler)));
    daemon(server::serve).start();
  }

  private static Thread daemon(Runnable task) {
    Thread thread = new Thread(task, "metastore");
    thread.setDaemon(true);
    return thread;
  }

  static synchronized Metastore shared() throws Exception {
    if (running == null) {
      running = new Metastore();
    }
    return running;
  }

  int port() {
    return port;
  }

  Path warehouse() {
    return folder;
  }

  List<String> tables() throws Exception {
    return handler.get_all_tables("default");
  }
}
