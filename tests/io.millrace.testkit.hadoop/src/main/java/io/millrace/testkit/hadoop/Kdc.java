package io.millrace.testkit.hadoop;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.kerby.kerberos.kerb.KrbException;
import org.apache.kerby.kerberos.kerb.client.KrbClient;
import org.apache.kerby.kerberos.kerb.server.KdcConfigKey;
import org.apache.kerby.kerberos.kerb.server.SimpleKdcServer;
import org.jspecify.annotations.Nullable;

/** A real KDC on loopback, one for the JVM, whose Kerberos configuration it becomes. */
public final class Kdc {
  public static final String REALM = "MILLRACE.TEST";

  private static @Nullable Kdc shared;

  private final Path folder = Scratch.folder("millrace-kdc");
  private final SimpleKdcServer server = new SimpleKdcServer();

  private Kdc() throws IOException, KrbException {
    int port;
    try (ServerSocket probe = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = probe.getLocalPort();
    }
    server.setWorkDir(folder.toFile());
    server.setKdcRealm(REALM);
    server.setKdcHost("localhost");
    server.setAllowUdp(false);
    server.setKdcTcpPort(port);
    server.getKdcConfig().setLong(KdcConfigKey.MINIMUM_TICKET_LIFETIME, 1L);
    server.init();
    server.start();
    System.setProperty("java.security.krb5.conf", configFile().toString());
  }

  public static synchronized Kdc shared() {
    if (shared == null) {
      try {
        shared = new Kdc();
      } catch (IOException | KrbException e) {
        throw new IllegalStateException("the KDC did not start", e);
      }
    }
    return shared;
  }

  /** The realm's krb5.conf. */
  public Path configFile() {
    return folder.resolve("krb5.conf");
  }

  /** A krb5.conf with which the JDK asks for tickets that end after so many seconds. */
  public Path configFile(int ticketSeconds) throws IOException {
    String text =
        Files.readString(configFile())
            .replace("[libdefaults]", "[libdefaults]\n    ticket_lifetime = " + ticketSeconds);
    return Files.writeString(folder.resolve("krb5-" + ticketSeconds + ".conf"), text);
  }

  /** The principal of a name such as {@code etl} or {@code hbase/localhost}. */
  public static String principal(String name) {
    return name + "@" + REALM;
  }

  /** Adds a principal with a password, and returns its whole name. */
  public String addUser(String name, String password) {
    try {
      server.createPrincipal(principal(name), password);
      return principal(name);
    } catch (KrbException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Returns a keytab of the names, which are added the first time that it is asked for. */
  public synchronized Path keytab(String... names) {
    Path keytab = folder.resolve(String.join("+", names).replace('/', '_') + ".keytab");
    try {
      if (!Files.exists(keytab)) {
        for (String name : names) {
          server.createPrincipal(principal(name));
          server.exportPrincipal(principal(name), keytab.toFile());
        }
      }
      return keytab;
    } catch (KrbException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Does what kinit does for a user who has been added, and returns the ticket cache. */
  public Path ticketCache(String name, String password) {
    Path cache = folder.resolve(name + ".cache");
    try {
      KrbClient client = server.getKrbClient();
      client.storeTicket(client.requestTgt(principal(name), password), cache.toFile());
      return cache;
    } catch (KrbException e) {
      throw new IllegalStateException(e);
    }
  }
}
