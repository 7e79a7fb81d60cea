package io.millrace.components.jdbc.connect;

import io.millrace.api.JobException;
import java.io.File;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Comparator;
import java.util.stream.Stream;

/** Has the user's own Maven, with its mirrors and logins, fetch a driver and what that needs. */
final class MavenDriver {
  static final String COORDINATES_HINT =
      "driverArtifact must be group:artifact:version, such as com.mysql:mysql-connector-j:9.7.0";

  private static final String GOAL =
      "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies";
  private static final String POM =
      """
      <project>
        <modelVersion>4.0.0</modelVersion>
        <groupId>io.millrace</groupId><artifactId>driver</artifactId><version>1</version>
        <dependencies>
          <dependency><groupId>%s</groupId><artifactId>%s</artifactId><version>%s</version></dependency>
        </dependencies>
      </project>
      """;

  private MavenDriver() {}

  static boolean areCoordinates(String text) {
    return text.matches("\\w[\\w.-]*(:\\w[\\w.-]*){2}");
  }

  /** Returns the folder of the jars, which is kept in the user's cache. */
  static Path fetch(String coordinates) throws IOException {
    if (!areCoordinates(coordinates)) {
      throw new JobException(COORDINATES_HINT);
    }
    String cacheHome = System.getenv("XDG_CACHE_HOME");
    Path cache =
        (cacheHome == null || cacheHome.isEmpty()
                ? Path.of(System.getProperty("user.home"), ".cache")
                : Path.of(cacheHome))
            .resolve("millrace/drivers");
    Path folder = cache.resolve(coordinates.replace(':', '+'));
    if (!Files.isDirectory(folder)) {
      Path work = Files.createTempDirectory(Files.createDirectories(cache), "fetching");
      try {
        runMaven(coordinates, work);
        publish(work.resolve("jars"), folder);
      } finally {
        delete(work);
      }
    }
    return folder;
  }

  private static void publish(Path jars, Path folder) throws IOException {
    try {
      Files.move(jars, folder, StandardCopyOption.ATOMIC_MOVE);
    } catch (FileSystemException e) {
      if (!Files.isDirectory(folder)) { // Otherwise another run was quicker.
        throw e;
      }
    }
  }

  private static void runMaven(String coordinates, Path work) throws IOException {
    Files.writeString(
        work.resolve("pom.xml"), POM.formatted((Object[]) coordinates.split(":", -1)));
    Path log = work.resolve("log");
    String program = File.separatorChar == '\\' ? "mvn.cmd" : "mvn";
    Process maven;
    try {
      maven =
          new ProcessBuilder(
                  program, "-B", "-q", GOAL, "-DincludeScope=runtime", "-DoutputDirectory=jars")
              .directory(work.toFile())
              .redirectErrorStream(true)
              .redirectOutput(log.toFile())
              .start();
    } catch (IOException e) {
      throw new JobException(
          "driverArtifact needs Maven (mvn) on the PATH; install it, or give the jar as driverJar",
          e);
    }
    if (maven.onExit().join().exitValue() != 0) {
      String said = new String(Files.readAllBytes(log), Charset.defaultCharset());
      String error = said.lines().filter(line -> line.contains("ERROR")).findFirst().orElse(said);
      throw new JobException("Maven could not fetch " + coordinates + ": " + error.strip());
    }
  }

  private static void delete(Path folder) throws IOException {
    try (Stream<Path> paths = Files.walk(folder)) {
      for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(path);
      }
    }
  }
}
