package io.millrace.support.hadoop;

import static java.util.Objects.requireNonNullElse;

import io.millrace.api.RunContext;
import io.millrace.support.text.Uris;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.security.PrivilegedExceptionAction;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.SecurityUtil;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.security.UserGroupInformation.AuthenticationMethod;
import org.jspecify.annotations.Nullable;

/** A cluster's configuration and a user who is logged in to it. Threads may share one. */
public final class HadoopSession implements AutoCloseable {
  private static final String PROXY_USER = "HADOOP_PROXY_USER";

  private final Configuration configuration;
  private final Surroundings surroundings;
  private final @Nullable KerberosLogin login;
  private final UserGroupInformation user;
  private final Map<String, FileSystem> fileSystems = new HashMap<>();

  /** Work for the session's user. */
  public interface Work<T> {
    T run() throws IOException, InterruptedException;
  }

  /** Opens a session outside any job. The caller closes it. */
  public HadoopSession(Cluster cluster, Surroundings surroundings) throws IOException {
    this.surroundings = surroundings;
    configuration = SiteFiles.read(cluster, surroundings);
    boolean secure =
        SecurityUtil.getAuthenticationMethod(configuration) == AuthenticationMethod.KERBEROS;
    if (secure && hasOnlyTokens(cluster.kerberos(), surroundings)) {
      login = null;
      configureProcess(configuration, true);
      user = UserGroupInformation.getCurrentUser();
    } else if (secure) {
      login =
          new KerberosLogin(requireNonNullElse(cluster.kerberos(), Kerberos.DEFAULT), surroundings);
      configureProcess(configuration, true);
      user = actingUser(UserGroupInformation.getUGIFromSubject(login.subject()), surroundings);
    } else {
      login = null;
      // Once any session of the process has used Kerberos, Hadoop offers it to every server.
      configuration.setBoolean("ipc.client.fallback-to-simple-auth-allowed", true);
      configureProcess(configuration, false);
      String name =
          requireNonNullElse(
              surroundings.variable("HADOOP_USER_NAME"), System.getProperty("user.name"));
      user =
          actingUser(
              UserGroupInformation.createRemoteUser(requireNonNullElse(cluster.user(), name)),
              surroundings);
    }
  }

  private static UserGroupInformation actingUser(
      UserGroupInformation loggedIn, Surroundings surroundings) {
    String proxy = surroundings.variable(PROXY_USER);
    proxy = proxy == null ? System.getProperty(PROXY_USER, "") : proxy;
    return proxy.isEmpty() ? loggedIn : UserGroupInformation.createProxyUser(proxy, loggedIn);
  }

  /** A container of YARN has the delegation tokens of whoever submitted it, and not their keys. */
  private static boolean hasOnlyTokens(@Nullable Kerberos kerberos, Surroundings surroundings) {
    Kerberos settings = requireNonNullElse(kerberos, Kerberos.DEFAULT);
    return surroundings.variable(UserGroupInformation.HADOOP_TOKEN_FILE_LOCATION) != null
        && settings.password() == null
        && Stream.of(settings.keytab(), settings.ticketCache())
            .noneMatch(file -> file != null && Files.isReadable(surroundings.path(file)));
  }

  /** Returns the run's session with a cluster, or with the environment's if that is null. */
  public static HadoopSession of(@Nullable Cluster cluster, RunContext context) throws Exception {
    Cluster chosen = requireNonNullElse(cluster, Cluster.DEFAULT);
    return context.sharedInJob(
        chosen, HadoopSession.class, () -> new HadoopSession(chosen, Surroundings.of(context)));
  }

  /** Hadoop keeps one switch for the whole process, which is only ever turned on. */
  private static synchronized void configureProcess(Configuration configuration, boolean secure) {
    if (!UserGroupInformation.isInitialized()
        || (secure && !UserGroupInformation.isSecurityEnabled())) {
      UserGroupInformation.setConfiguration(configuration);
    }
  }

  /** A copy of the configuration, which includes hbase-site.xml. */
  public Configuration configuration() {
    return new Configuration(configuration);
  }

  public UserGroupInformation user() {
    return user;
  }

  /** Whether the user, or whoever acts in the user's name, has a ticket. */
  public boolean hasKerberosLogin() {
    return UserGroupInformation.getRealUserOrSelf(user).hasKerberosCredentials();
  }

  /** The file with the user's own keys, if the login was by one. */
  public java.nio.file.@Nullable Path keytab() {
    return login == null || user.getRealUser() != null ? null : login.keytab();
  }

  /** Does work as the session's user. Hadoop's and HBase's clients keep the user who made them. */
  public <T> T call(Work<T> work) throws IOException {
    try {
      return user.doAs((PrivilegedExceptionAction<T>) work::run);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted");
    }
  }

  /** Resolves a URI, or a path of the default file system, and fails in a user's words. */
  public Location locate(String name) {
    return locate(name, false);
  }

  /** Resolves a URI, or a path of this machine. */
  public Location locateLocally(String name) {
    return locate(name, true);
  }

  private Location locate(String name, boolean local) {
    try {
      URI standard = local ? LocalFiles.ROOT : FileSystem.getDefaultUri(configuration);
      Path path = Uris.hasScheme(name) ? new Path(name) : new Path(null, null, name);
      URI uri = path.toUri().getScheme() == null ? standard : path.toUri();
      FileSystem files = fileSystem(uri);
      return new Location(this, files, call(() -> files.makeQualified(path)));
    } catch (IOException | IllegalArgumentException e) {
      throw HadoopFailures.of("reach", name, e);
    }
  }

  private synchronized FileSystem fileSystem(URI uri) throws IOException {
    String key = uri.getScheme() + "://" + uri.getAuthority();
    FileSystem files = fileSystems.get(key);
    if (files == null) {
      files =
          LocalFiles.ROOT.getScheme().equals(uri.getScheme())
              ? new LocalFiles(configuration, surroundings.path(""))
              : call(() -> FileSystem.newInstance(uri, configuration));
      fileSystems.put(key, files);
    }
    return files;
  }

  @Override
  public synchronized void close() throws IOException {
    try (login) {
      for (FileSystem files : fileSystems.values()) {
        files.close();
      }
    }
  }
}
