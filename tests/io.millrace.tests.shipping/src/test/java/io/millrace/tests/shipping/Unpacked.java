package io.millrace.tests.shipping;

import static java.util.Objects.requireNonNullElse;

import io.millrace.testkit.Result;
import io.millrace.testkit.Workspace;
import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The command line's archive, unpacked once under a path with spaces, and the means to use it. */
final class Unpacked {
  /** What a short process starts fastest with. */
  static final String QUICK = "-XX:TieredStopAtLevel=1";

  private static final Path FOLDER;
  static final Path HOME;

  static {
    try (DirectoryStream<Path> archives =
        Files.newDirectoryStream(Path.of("../../releng/packages/target"), "millrace-*.tar")) {
      FOLDER = Files.createTempDirectory("millrace-shipping");
      Runtime.getRuntime().addShutdownHook(new Thread(Unpacked::delete));
      HOME = Files.createDirectory(FOLDER.resolve("Millrace 1"));
      Workspace here = new Workspace(FOLDER);
      String archive = archives.iterator().next().toAbsolutePath().toString();
      here.call("chmod", "755", ".").succeeds();
      here.call("tar", "-xf", archive, "--strip-components=1", "-C", HOME.toString()).succeeds();
      // Otherwise the first command would do this in the background, and outlive its test.
      in("first").call(HOME + "/bin/prepare-startup").succeeds();
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException("the archive of releng/packages cannot be unpacked", e);
    }
  }

  private Unpacked() {}

  private static void delete() {
    try {
      new ProcessBuilder("chmod", "-R", "u+w", FOLDER.toString()).start().waitFor();
      new ProcessBuilder("rm", "-rf", FOLDER.toString()).start().waitFor();
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  /** A folder whose commands know the installation. */
  static Workspace in(String name) throws IOException {
    return new Workspace(Files.createDirectories(FOLDER.resolve(name)))
        .env("MILLRACE_HOME", HOME.toString())
        .env("MILLRACE_CACHE", FOLDER.resolve("cache").toString())
        .env("JAVA_HOME", System.getProperty("java.home"))
        .env("JAVA_OPTS", QUICK)
        .env("MAVEN_OPTS", QUICK + " -XX:+UseSerialGC");
  }

  /** The same, filled with a copy of a folder. */
  static Workspace copyOf(Path source, String name) throws IOException, InterruptedException {
    Workspace copy = in(name);
    copy.call("cp", "-R", source + "/.", ".").succeeds();
    copy.call("chmod", "-R", "u+w", ".").succeeds();
    return copy;
  }

  static Result millrace(Workspace folder, String... arguments)
      throws IOException, InterruptedException {
    return call(folder, List.of(HOME + "/bin/millrace"), arguments);
  }

  /** Maven with a local repository of its own. The user's is only read, which saves downloads. */
  static Result maven(Workspace folder, String... arguments)
      throws IOException, InterruptedException {
    Result result =
        call(
            folder,
            List.of(
                System.getProperty("maven.home") + "/bin/mvn",
                "-B",
                "-ntp",
                "-Dmaven.repo.local=" + FOLDER.resolve("repository"),
                "-Dmaven.repo.local.tail=" + System.getProperty("localRepository")),
            arguments);
    return new Result(result.exit(), "", result.out() + result.err(), Map.of());
  }

  static Result call(Workspace folder, List<String> program, String... arguments)
      throws IOException, InterruptedException {
    return folder.call(
        Stream.concat(program.stream(), Stream.of(arguments)).toArray(String[]::new));
  }

  /** The {@code java} of the newest JDK in /usr/lib/jvm, or else of this one. */
  static String newestJava() throws IOException {
    String java = Workspace.java();
    int newest = Runtime.version().feature();
    for (File jdk : requireNonNullElse(new File("/usr/lib/jvm").listFiles(), new File[0])) {
      Path release = jdk.toPath().resolve("release");
      Matcher version =
          Pattern.compile("JAVA_VERSION=\"(\\d+)")
              .matcher(Files.exists(release) ? Files.readString(release) : "");
      if (version.find() && Integer.parseInt(version.group(1)) > newest) {
        newest = Integer.parseInt(version.group(1));
        java = jdk + "/bin/java";
      }
    }
    return java;
  }
}
