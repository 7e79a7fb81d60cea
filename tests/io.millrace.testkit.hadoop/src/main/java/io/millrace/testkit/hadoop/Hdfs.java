package io.millrace.testkit.hadoop;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.security.UserGroupInformation;
import org.jspecify.annotations.Nullable;

/**
 * A real NameNode and DataNode on loopback, started on first use and kept for the JVM. Hadoop's
 * security is one switch for a process, so a JVM has either {@link #shared} or {@link #secure}.
 */
public final class Hdfs {
  /** The principal of the servers, and so of the superuser. */
  public static final String SERVICE = "hdfs/localhost";

  public static final String PROXY = "scheduler";

  private static final String WEB = "HTTP/localhost";
  private static @Nullable Hdfs running;

  private final boolean secure;
  private final java.nio.file.Path folder = Scratch.folder("millrace-hdfs");
  private final Configuration site = new Configuration(false);
  private final MiniDFSCluster cluster;
  private final DistributedFileSystem files;
  private final AtomicInteger folders = new AtomicInteger();

  private Hdfs(boolean secure) throws IOException {
    this.secure = secure;
    site.setInt("dfs.replication", 1);
    // The defaults make each closed file, and each failure under test, wait.
    site.setInt("dfs.client.block.write.locateFollowingBlock.initial.delay.ms", 10);
    site.setInt("dfs.client.block.write.locateFollowingBlock.retries", 10);
    site.setInt("dfs.client.retry.window.base", 10);
    Configuration servers = new HdfsConfiguration();
    if (secure) {
      requireKerberos(servers);
    }
    site.forEach(property -> servers.set(property.getKey(), property.getValue()));
    servers.setInt("dfs.heartbeat.interval", 1);
    servers.setInt("dfs.namenode.fs-limits.min-block-size", 1024);
    servers.setInt("dfs.namenode.metrics.logger.period.seconds", 0);
    servers.setInt("dfs.datanode.metrics.logger.period.seconds", 0);
    servers.setBoolean("dfs.namenode.redundancy.considerLoad", false);
    permitProxy(servers);
    UserGroupInformation.setConfiguration(servers);
    cluster = new MiniDFSCluster.Builder(servers, folder.resolve("data").toFile()).build();
    cluster.waitActive();
    files = cluster.getFileSystem();
    files.mkdirs(new Path("/user"));
    files.setPermission(new Path("/user"), new FsPermission("777"));
    site.set("fs.defaultFS", uri());
    Files.createDirectory(configDirectory());
    try (OutputStream out = Files.newOutputStream(configDirectory().resolve("core-site.xml"))) {
      site.writeXml(out);
    }
  }

  /** Lets {@link #PROXY} act as any user. */
  public static void permitProxy(Configuration servers) {
    servers.set("hadoop.proxyuser." + PROXY + ".hosts", "*");
    servers.set("hadoop.proxyuser." + PROXY + ".users", "*");
  }

  private void requireKerberos(Configuration servers) {
    String keytab = Kdc.shared().keytab(SERVICE, WEB).toString();
    site.set("hadoop.security.authentication", "kerberos");
    site.set("dfs.data.transfer.protection", "authentication");
    for (String server : List.of("namenode", "datanode")) {
      site.set("dfs." + server + ".kerberos.principal", Kdc.principal(SERVICE));
      servers.set("dfs." + server + ".keytab.file", keytab);
    }
    servers.set("dfs.web.authentication.kerberos.principal", Kdc.principal(WEB));
    servers.set("dfs.web.authentication.kerberos.keytab", keytab);
    servers.setBoolean("dfs.block.access.token.enable", true);
    servers.setBoolean("ignore.secure.ports.for.testing", true);
  }

  /** The cluster without Kerberos. */
  public static Hdfs shared() {
    return start(false);
  }

  /** The cluster that admits only the principals of {@link Kdc}. */
  public static Hdfs secure() {
    return start(true);
  }

  private static synchronized Hdfs start(boolean secure) {
    if (running == null) {
      try {
        running = new Hdfs(secure);
      } catch (IOException e) {
        throw new UncheckedIOException("HDFS did not start", e);
      }
    }
    if (running.secure != secure) {
      throw new IllegalStateException("tests with and without Kerberos need a JVM each");
    }
    return running;
  }

  /** Such as {@code hdfs://localhost:40123}. */
  public String uri() {
    return "hdfs://localhost:" + cluster.getNameNodePort();
  }

  /** The same file system over HTTP. */
  public String webUri() {
    return "webhdfs://localhost:" + cluster.getNameNode().getHttpAddress().getPort();
  }

  /** What a client's HADOOP_CONF_DIR would be. */
  public java.nio.file.Path configDirectory() {
    return folder.resolve("conf");
  }

  /** A copy of what {@link #configDirectory} holds. */
  public Configuration clientConfiguration() {
    return new Configuration(site);
  }

  /** The superuser's view. */
  public DistributedFileSystem files() {
    return files;
  }

  /** The servers, for a test that stops one and starts it again. */
  public MiniDFSCluster servers() {
    return cluster;
  }

  /** Returns the URI of a new, empty folder that anyone may write to. */
  public String newFolder() throws IOException {
    Path path = new Path(uri() + "/test-" + folders.incrementAndGet());
    files.mkdirs(path);
    files.setPermission(path, new FsPermission("777"));
    return path.toString();
  }

  public void write(String path, byte[] content) throws IOException {
    try (OutputStream out = files.create(new Path(path))) {
      out.write(content);
    }
  }

  public void write(String path, String text) throws IOException {
    write(path, text.getBytes(UTF_8));
  }

  public byte[] bytes(String path) throws IOException {
    try (InputStream in = files.open(new Path(path))) {
      return in.readAllBytes();
    }
  }

  public String read(String path) throws IOException {
    return new String(bytes(path), UTF_8);
  }

  public boolean exists(String path) throws IOException {
    return files.exists(new Path(path));
  }

  /** The names in a folder, hidden ones too, sorted. */
  public List<String> names(String path) throws IOException {
    return Stream.of(files.listStatus(new Path(path)))
        .map(FileStatus::getPath)
        .map(Path::getName)
        .sorted()
        .toList();
  }
}
