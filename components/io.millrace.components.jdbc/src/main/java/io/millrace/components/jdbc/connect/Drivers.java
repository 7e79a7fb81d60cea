package io.millrace.components.jdbc.connect;

import io.millrace.api.JobException;
import io.millrace.components.jdbc.dialect.Vendor;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds a connection's driver without {@code DriverManager}, which would load every one there is.
 */
final class Drivers {
  private static final String CONNECTOR_J = "com.mysql.cj.jdbc.Driver";

  /** By the jars' paths and dates, so that a jar that was replaced needs no restart. */
  private static final Map<List<String>, ClassLoader> LOADERS = new ConcurrentHashMap<>();

  /** A logger forgets its level unless somebody holds it. */
  private static final Set<Logger> SILENCED = ConcurrentHashMap.newKeySet();

  private Drivers() {}

  /** Drivers log to standard error, and PostgreSQL's prints a faulty URL with its password. */
  static void silence(Driver driver) {
    Logger logger = Logger.getLogger(driver.getClass().getPackageName());
    logger.setLevel(Level.OFF);
    SILENCED.add(logger);
  }

  static Driver find(ConnectionSettings settings, Function<String, Path> paths)
      throws IOException, SQLException {
    ClassLoader loader = loader(settings, paths);
    settings.startLoading(loader);
    String place = settings.hasOwnDriver() ? "in the driver's jars" : "on the class path";
    if (settings.driverClass() != null) {
      Driver named = load(settings.driverClass(), loader);
      if (named == null) {
        throw new JobException(
            "there is no class %s %s; check driverClass, and give its jar as driverJar or driverArtifact"
                .formatted(settings.driverClass(), place));
      }
      return named;
    }
    Vendor vendor = Vendor.of(settings.url());
    Driver driver = settings.url().startsWith("jdbc:mysql:") ? load(CONNECTOR_J, loader) : null;
    if (driver == null && vendor.driverClass() != null) {
      driver = load(vendor.driverClass(), loader);
    }
    if (driver != null) {
      return driver;
    }
    for (Driver announced : ServiceLoader.load(Driver.class, loader)) {
      if (announced.acceptsURL(settings.url())) {
        return announced;
      }
    }
    throw new JobException(
        "no driver %s takes %s; %s".formatted(place, settings, remedy(settings, vendor)));
  }

  private static String remedy(ConnectionSettings settings, Vendor vendor) {
    if (settings.hasOwnDriver()) {
      return "check the URL, or name the class as driverClass";
    }
    if (vendor.library() != null) {
      return "export the job with build --with "
          + vendor.library()
          + ", or add the jar with --lib JAR";
    }
    return vendor == Vendor.ORACLE
        ? "give Oracle's as driverJar, or as driverArtifact: com.oracle.database.jdbc:ojdbc17:VERSION"
        : "check the URL, or give the database's driver as driverJar or driverArtifact";
  }

  private static @Nullable Driver load(String className, ClassLoader loader) {
    try {
      return Class.forName(className, true, loader)
          .asSubclass(Driver.class)
          .getConstructor()
          .newInstance();
    } catch (ClassNotFoundException e) {
      return null;
    } catch (ReflectiveOperationException | ClassCastException | LinkageError e) {
      throw new JobException(className + " does not load as a JDBC driver: " + e, e);
    }
  }

  private static ClassLoader loader(ConnectionSettings settings, Function<String, Path> paths)
      throws IOException {
    Path place;
    if (settings.driverJar() != null) {
      place = paths.apply(settings.driverJar());
    } else if (settings.driverArtifact() != null) {
      place = MavenDriver.fetch(settings.driverArtifact());
    } else {
      return Drivers.class.getClassLoader();
    }
    List<String> key = new ArrayList<>();
    List<URL> urls = new ArrayList<>();
    for (Path jar : jars(place)) {
      key.add(jar.toAbsolutePath() + "@" + Files.getLastModifiedTime(jar));
      urls.add(jar.toUri().toURL());
    }
    // Under the platform's loader, the driver cannot meet Millrace's own copy of itself.
    return LOADERS.computeIfAbsent(
        key,
        unused ->
            new URLClassLoader(urls.toArray(new URL[0]), ClassLoader.getPlatformClassLoader()));
  }

  private static List<Path> jars(Path place) throws IOException {
    if (Files.isRegularFile(place)) {
      return List.of(place);
    }
    if (!Files.isDirectory(place)) {
      throw new JobException("the driverJar " + place + " does not exist");
    }
    try (Stream<Path> files = Files.list(place)) {
      return files.filter(file -> file.toString().endsWith(".jar")).sorted().toList();
    }
  }
}
