package io.millrace.tests.shipping;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.testkit.Result;
import io.millrace.testkit.Workspace;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The script that {@code build} puts beside the jars. */
class LauncherTest {
  private static final String JOB =
      """
      context: {name: nobody}
      components:
        word:
          type: FixedFlowInput
          schema: {word: string}
          rows: [['%s ${name}']]
        say: {type: LogRow, from: word}
      """;
  private static final String LAUNCHER = "dist/millrace-job";

  @Test
  void usesStoredClassesButNeverThoseOfAnotherBuild() throws Exception {
    Workspace work = Unpacked.in("launcher");
    work.env("MILLRACE_CACHE", work.path("cache").toString());
    Path jar = build(work, "hello").path("dist/greet.jar");
    assertThat(greeting(work)).contains("hello a  b");
    awaitArchive(work.path("cache"));

    work.env("JAVA_OPTS", Unpacked.QUICK + " -Xlog:class+load:file=loaded.log");
    assertThat(greeting(work)).contains("hello a  b");
    assertThat(work.read("loaded.log")).contains("jobs.GreetJob source: shared objects file");

    long size = Files.size(jar);
    FileTime time = Files.getLastModifiedTime(jar);
    build(work, "howdy");
    assertThat(Files.setLastModifiedTime(jar, time)).hasSize(size);
    assertThat(greeting(work)).contains("howdy a  b");
    awaitArchive(work.path("cache"));
  }

  @Test
  void needsNoCacheAndSaysWhatIsMissing() throws Exception {
    Workspace work = build(Unpacked.in("launcher without a cache"), "hello");
    work.env("MILLRACE_CACHE", work.write("a file", "").toString());
    Result run = work.call(work.path(LAUNCHER).toString(), "dist/greet.jar", "--quiet");
    assertThat(run.succeeds().out()).contains("hello nobody");
    assertThat(run.err()).isEmpty();
    work.call("sh", LAUNCHER, "greet", "--set", "nmae=x").exits(2).says("nmae");
    work.call("sh", LAUNCHER, "great").exits(2).says("there is no dist/great.jar");
    work.call("sh", LAUNCHER).exits(2).says("Usage: millrace-job JOB");
  }

  private static Workspace build(Workspace work, String word) throws Exception {
    work.write("greet.job.yaml", JOB.formatted(word));
    // The installation's own cache is ready, so this starts nothing in the background.
    Unpacked.millrace(
            Unpacked.in("builder"),
            "build",
            work.path("greet.job.yaml").toString(),
            "-o",
            work.path("dist").toString())
        .succeeds();
    return work;
  }

  private static String greeting(Workspace work) throws Exception {
    return work.call(work.path(LAUNCHER).toString(), "greet", "--set", "name=a  b")
        .succeeds()
        .out();
  }

  private static void awaitArchive(Path cache) throws InterruptedException {
    long deadline = System.nanoTime() + TimeUnit.MINUTES.toNanos(2);
    while (!hasArchive(cache)) {
      assertThat(System.nanoTime()).as("the time to store the classes").isLessThan(deadline);
      Thread.sleep(100);
    }
  }

  private static boolean hasArchive(Path cache) {
    try (Stream<Path> files = Files.walk(cache)) {
      return files.anyMatch(file -> file.getFileName().toString().matches("\\d+\\.jsa"));
    } catch (IOException | UncheckedIOException changedMeanwhile) {
      return false;
    }
  }
}
