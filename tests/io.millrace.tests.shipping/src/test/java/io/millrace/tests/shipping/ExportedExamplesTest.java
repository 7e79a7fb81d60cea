package io.millrace.tests.shipping;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.runtime.LibraryLogs;
import io.millrace.testkit.Result;
import io.millrace.testkit.Workspace;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.jar.JarFile;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

/** Every component's example that needs no server prints from its jar what its page says. */
class ExportedExamplesTest {
  private static final Path PAGES = Unpacked.HOME.resolve("docs/components");
  private static final Path EXAMPLES = PAGES.resolve("examples");
  private static final String NOW = "--now=2026-03-01T12:00:00Z";
  private static final String ENDING = ".job.yaml";

  /** The jars that have run on the newest JDK too, by their lists of libraries. */
  private final Set<String> triedOnNewest = ConcurrentHashMap.newKeySet();

  @Test
  void eachRunsFromItsJar() throws Exception {
    LibraryLogs.configure(List.of()); // As a jar's main method does.
    List<String> types = new ArrayList<>();
    try (DirectoryStream<Path> jobs = Files.newDirectoryStream(EXAMPLES, "[A-Z]*" + ENDING)) {
      for (Path job : jobs) {
        if (!Files.readString(job).startsWith("# Needs ")) {
          types.add(job.getFileName().toString().replace(ENDING, ""));
        }
      }
    }
    assertThat(types).hasSizeGreaterThan(50);
    Workspace build = Unpacked.copyOf(EXAMPLES, "examples");
    Map<String, String> jarByType = new HashMap<>();
    List<String> arguments = new ArrayList<>(List.of("build"));
    for (String type : types) {
      String job = build.read(type + ENDING);
      Matcher name = Pattern.compile("(?m)^job: (.+)").matcher(job);
      jarByType.put(type, "dist/" + (name.find() ? name.group(1) : type) + ".jar");
      arguments.add(type + ENDING);
    }
    Unpacked.millrace(build, arguments.toArray(String[]::new)).succeeds();
    Assertions.assertAll(
        types.parallelStream()
            .<Executable>map(type -> () -> run(type, build.path(jarByType.get(type)))));
  }

  private void run(String type, Path jar) throws Exception {
    String credits;
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      credits =
          new String(
              zip.getInputStream(zip.getEntry("META-INF/licenses/README.txt")).readAllBytes(),
              UTF_8);
    }
    assertThat(credits).as(type).doesNotContain("ecj", "picocli", "io.millrace.model");
    if (!credits.contains("hadoop-")) {
      assertThat(credits).as(type).doesNotContain("not stated");
    }
    assertAsOnPage(type, runHere(jar, dataFor(type).path("")));
    if (triedOnNewest.add(credits)) {
      Workspace folder = dataFor(type + " again");
      Files.createLink(folder.path("job.jar"), jar);
      assertAsOnPage(
          type,
          folder.call(
              Unpacked.newestJava(), Unpacked.QUICK, "-XX:+UseSerialGC", "-jar", "job.jar", NOW));
    }
  }

  /** With nothing but the jar and the JDK, yet without the cost of a process. */
  private static Result runHere(Path jar, Path folder) throws Exception {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    ClassLoader before = Thread.currentThread().getContextClassLoader();
    ClassLoader loader =
        io.millrace.runtime.ClassPath.loaderOf(List.of(jar), ClassLoader.getPlatformClassLoader());
    Thread.currentThread().setContextClassLoader(loader);
    try (JarFile file = new JarFile(jar.toFile())) {
      Object job =
          loader
              .loadClass(file.getManifest().getMainAttributes().getValue("Main-Class"))
              .getConstructor()
              .newInstance();
      Class<?> host = loader.loadClass("io.millrace.runtime.Host");
      Class<?> options = loader.loadClass("io.millrace.runtime.RunOptions");
      Object status =
          loader
              .loadClass("io.millrace.runtime.JobRunner")
              .getMethod(
                  "run", loader.loadClass("io.millrace.runtime.job.Job"), options, host, Path.class)
              .invoke(
                  null,
                  job,
                  options.getMethod("parse", List.class).invoke(null, List.of(NOW)),
                  host.getConstructor(
                          Path.class,
                          Map.class,
                          OutputStream.class,
                          PrintStream.class,
                          boolean.class,
                          boolean.class)
                      .newInstance(
                          folder, Map.of(), out, new PrintStream(err, true, UTF_8), false, false),
                  folder);
      int exit = (int) status.getClass().getMethod("exitCode").invoke(status);
      return new Result(exit, out.toString(UTF_8), err.toString(UTF_8), Map.of());
    } finally {
      Thread.currentThread().setContextClassLoader(before);
    }
  }

  private static Workspace dataFor(String name) throws IOException {
    Workspace folder = Unpacked.in(name);
    try (Stream<Path> files = Files.walk(EXAMPLES)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        if (!file.toString().endsWith(ENDING)) {
          folder.write(EXAMPLES.relativize(file).toString(), Files.readAllBytes(file));
        }
      }
    }
    return folder;
  }

  private static void assertAsOnPage(String type, Result result) throws IOException {
    String[] page = Files.readString(PAGES.resolve(type + ".md")).split("\nIt prints:\n\n```\n");
    assertThat(result.exit())
        .as("%s: %s", type, result.err())
        .isEqualTo(page[0].contains("# Fails") ? 1 : 0);
    assertThat(result.out()).as(type).isEqualTo(page.length == 1 ? "" : page[1].split("```")[0]);
  }
}
