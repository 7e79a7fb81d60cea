package io.millrace.cli;

import static java.util.Objects.requireNonNull;

import io.millrace.runtime.ClassPath;
import io.millrace.runtime.Host;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Loads what short commands load, so that {@code bin/prepare-startup} can list and store it. */
public final class Rehearsal {
  /**
   * The jars that are stored whole, because no rehearsal without a server reaches their classes.
   */
  private static final Pattern WHOLE =
      Pattern.compile("(io\\.millrace\\.|postgresql-|HikariCP-|slf4j-|mariadb-).*");

  /** The same of the parts of Hadoop's client that talk to HDFS. */
  private static final Pattern HDFS =
      Pattern.compile(
          "org/apache/hadoop/((fs|hdfs|io/retry|ipc|net|security|thirdparty/protobuf|util)/[^/]*"
              + "|(fs/(impl|permission|statistics)|hdfs/(client|net|protocol|protocolPB|security|shortcircuit|util)|ipc/protobuf)/.*)");

  private Rehearsal() {}

  /** Takes an empty folder to work in, and then "hadoop" if that library is on the class path. */
  public static void main(String[] arguments) throws Exception {
    Path folder = Path.of(arguments[0]).toAbsolutePath();
    Host process = Host.ofProcess();
    Host host =
        new Host(
            folder, Map.of("MILLRACE_CACHE", "cache"), process.out(), process.err(), false, false);
    try (InputStream job = Rehearsal.class.getResourceAsStream("rehearsal.job.yaml")) {
      Files.copy(requireNonNull(job), folder.resolve("rehearsal.job.yaml"));
    }
    for (String command :
        List.of(
            "init .",
            "run rehearsal --report report.json",
            "run rehearsal",
            "check .",
            "history")) {
      Main.execute(List.of(command.split(" ", -1)), host);
    }
    talkOverLoopback();
    if (arguments.length > 1) {
      rehearseSqoop(host);
    }
    for (Path jar : ClassPath.of(Rehearsal.class.getClassLoader())) {
      String name = String.valueOf(jar.getFileName());
      if (WHOLE.matcher(name).matches()) {
        loadAll(jar, entry -> true);
      } else if (name.startsWith("hadoop-client-api-")) {
        loadAll(jar, HDFS.asMatchPredicate());
      }
    }
    System.exit(0);
  }

  /** The last command gets as far as asking a NameNode, which is a socket that never answers. */
  private static void rehearseSqoop(Host host) throws IOException {
    try (ServerSocket silent = new ServerSocket(0, 9, InetAddress.getLoopbackAddress())) {
      String database = "jdbc:h2:mem:rehearsal;DB_CLOSE_DELAY=-1";
      for (String command :
          List.of(
              "eval|-e|CREATE TABLE t AS SELECT x, 'a' AS a FROM SYSTEM_RANGE(1, 9)",
              "import|--table|t",
              "export|--table|t|--export-dir|t",
              "import|--table|t|-Dipc.client.rpc-timeout.ms=50|-fs|hdfs://localhost:"
                  + silent.getLocalPort())) {
        Main.execute(
            List.of(("sqoop|" + command + "|--connect|" + database).split("\\|", -1)), host);
      }
    }
  }

  /** Database drivers need the JDK's classes for sockets and for password digests. */
  private static void talkOverLoopback() throws IOException, GeneralSecurityException {
    InetAddress loopback = InetAddress.getLoopbackAddress();
    try (ServerSocket server = new ServerSocket(0, 1, loopback);
        Socket client = new Socket()) {
      client.connect(new InetSocketAddress(loopback.getHostAddress(), server.getLocalPort()), 1000);
      client.setSoTimeout(1000);
      try (Socket peer = server.accept()) {
        peer.getOutputStream()
            .write(MessageDigest.getInstance("SHA-256").digest(new SecureRandom().generateSeed(1)));
        System.err.println("read " + client.getInputStream().read());
      }
    }
  }

  private static void loadAll(Path jar, Predicate<String> wanted) throws IOException {
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      for (ZipEntry entry : Collections.list(zip.entries())) {
        String name = entry.getName();
        try {
          if (name.endsWith(".class") && !name.contains("-") && wanted.test(name)) {
            Class.forName(
                name.replace('/', '.').replaceFirst("\\.class$", ""),
                false,
                Rehearsal.class.getClassLoader());
          }
        } catch (ClassNotFoundException | LinkageError e) {
          System.err.println("left out: " + name);
        }
      }
    }
  }
}
