package io.millrace.components.ojai;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.millrace.api.JobException;
import io.millrace.api.RunContext;
import io.millrace.api.settings.Secret;
import io.millrace.support.text.Names;
import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.ojai.store.Connection;

/** A MapR client's installation: its clusters, its driver's class path and its login command. */
final class MaprClient {
  private static final String DRIVER_JAR = "mapr-ojai-driver";
  private static final String JAAS_PROPERTY = "java.security.auth.login.config";
  private static final long LOGIN_SECONDS = 120;

  private final MaprSettings settings;
  private final RunContext context;
  private final Path home;
  private final List<String> clusters = new ArrayList<>();
  private final String cluster;

  MaprClient(MaprSettings settings, RunContext context) throws IOException {
    this.settings = settings;
    this.context = context;
    String usual = requireNonNullElse(context.environment("MAPR_HOME"), "/opt/mapr");
    home = context.path(requireNonNullElse(settings.home(), usual));
    Path conf = home.resolve("conf/mapr-clusters.conf");
    if (!Files.isRegularFile(conf)) {
      throw new JobException(
          "there is no "
              + conf
              + "; install the MapR client and run its configure.sh, or set mapr.home to its folder");
    }
    for (String line : Files.readAllLines(conf, ISO_8859_1)) {
      if (!line.isBlank() && !line.strip().startsWith("#")) {
        clusters.add(line.strip().split("\\s+", 2)[0]);
      }
    }
    if (clusters.isEmpty()) {
      throw new JobException(conf + " names no cluster; run the MapR client's configure.sh");
    }
    cluster = requireNonNullElse(settings.cluster(), clusters.get(0));
    if (!clusters.contains(cluster)) {
      throw new JobException(
          conf + " has no cluster '" + cluster + "'" + Names.hint(cluster, clusters));
    }
    checkVersion();
  }

  private void checkVersion() throws IOException {
    Path file = home.resolve("MapRBuildVersion");
    if (settings.version() != null && Files.exists(file)) {
      String installed = Files.readString(file, ISO_8859_1).strip();
      if (!(installed + ".").startsWith(settings.version() + ".")) {
        throw new JobException(
            "the job asks for MapR "
                + settings.version()
                + ", but the client in "
                + home
                + " is "
                + installed
                + "; change mapr.version or mapr.home");
      }
    }
  }

  /** What goes before a table's path: a bare path means the first cluster. */
  String tablePrefix() {
    return cluster.equals(clusters.get(0)) ? "" : "/mapr/" + cluster;
  }

  Connection connect(String url) throws IOException, InterruptedException {
    List<Path> classPath = classPath();
    logIn();
    System.getProperties().putIfAbsent("mapr.home.dir", home.toString());
    Path jaas = home.resolve("conf/mapr.login.conf");
    if (Files.exists(jaas)) {
      System.getProperties().putIfAbsent(JAAS_PROPERTY, jaas.toString());
    }
    return DriverLoader.of(classPath).connect(url);
  }

  private List<Path> classPath() throws IOException {
    List<Path> entries = new ArrayList<>(List.of(home.resolve("conf")));
    entries.addAll(list(home.resolve("lib"), "*.jar"));
    for (Path hadoop : list(home.resolve("hadoop"), "hadoop-[2-9]*")) {
      entries.add(hadoop.resolve("etc/hadoop"));
      entries.addAll(list(hadoop.resolve("share/hadoop/common"), "*.jar"));
      entries.addAll(list(hadoop.resolve("share/hadoop/common/lib"), "*.jar"));
    }
    for (String entry : settings.classPath()) {
      if (!Files.exists(context.path(entry))) {
        throw new JobException("mapr.classPath names " + entry + ", which does not exist");
      }
      entries.add(context.path(entry));
    }
    if (entries.stream()
        .noneMatch(entry -> String.valueOf(entry.getFileName()).startsWith(DRIVER_JAR))) {
      throw new JobException(
          "there is no "
              + DRIVER_JAR
              + " jar in "
              + home.resolve("lib")
              + "; it comes with the MapR client, or name it in mapr.classPath");
    }
    return entries;
  }

  private static List<Path> list(Path folder, String glob) throws IOException {
    List<Path> found = new ArrayList<>();
    if (Files.isDirectory(folder)) {
      try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder, glob)) {
        entries.forEach(found::add);
      }
    }
    Collections.sort(found);
    return found;
  }

  private void logIn() throws IOException, InterruptedException {
    String maprlogin =
        home.resolve(File.separatorChar == '/' ? "bin/maprlogin" : "bin/maprlogin.bat").toString();
    String user = settings.user();
    if (settings.login() == MaprSettings.Login.PASSWORD) {
      run(
          settings.password(),
          maprlogin,
          "password",
          "-user",
          requireNonNull(user),
          "-cluster",
          cluster);
    } else if (settings.login() == MaprSettings.Login.KERBEROS) {
      if (user != null && settings.keytab() != null) {
        run(null, settings.kinit(), "-k", "-t", context.path(settings.keytab()).toString(), user);
      } else if (user != null) {
        run(settings.password(), settings.kinit(), user);
      }
      run(null, maprlogin, "kerberos", "-cluster", cluster);
    }
  }

  /** The password goes to standard input, where other users cannot see it. */
  private static void run(@Nullable Secret password, String... command)
      throws IOException, InterruptedException {
    Process process;
    try {
      process = new ProcessBuilder(command).redirectErrorStream(true).start();
    } catch (IOException e) {
      throw new JobException("cannot log in to MapR: " + e.getMessage(), e);
    }
    try {
      PrintStream input = new PrintStream(process.getOutputStream(), false, UTF_8);
      input.print(password == null ? "" : password.reveal() + "\n");
      input.close();
      if (!process.waitFor(LOGIN_SECONDS, TimeUnit.SECONDS)) {
        throw new JobException(command[0] + " gave no answer in " + LOGIN_SECONDS + " seconds");
      }
      if (process.exitValue() != 0) {
        String said = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
        throw new JobException("cannot log in to MapR: " + command[0] + " says: " + said);
      }
    } finally {
      process.destroyForcibly();
    }
  }
}
