package io.millrace.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Runs jobs in the real studio, from the press of F6 until the window's title gives the outcome.
 * The benchmarks' folder is its project, and each job in turn is the text of its one open file.
 * Between its turns the studio is suspended, so that it takes nothing from other contenders.
 */
final class StudioWindow implements Launcher {
  private static final Pattern OUTCOME =
      Pattern.compile(": (Succeeded|Finished with rejects|Failed|Killed) ");

  /** Longer than the studio waits before it checks a changed file. */
  private static final Duration SETTLING = Duration.ofMillis(700);

  private static final Duration RESTING = Duration.ofMillis(150);

  private final Commands commands;
  private final Path file;
  private final Path jvmOptions;
  private final Desktop desktop;
  private final Process studio;
  private final BufferedReader titles;
  private Duration lastCpu = Duration.ZERO;

  StudioWindow(Commands commands, Path directory) throws Exception {
    this.commands = commands;
    Path state = Files.createDirectories(directory.resolve(".studio"));
    String first = "components: {first: {type: Warn, message: the first run loads the views}}";
    file = Files.writeString(directory.resolve("studio.job.yaml"), first);
    jvmOptions = state.resolve("jvm.options");
    Path log = state.resolve("errors.log");
    desktop = new Desktop(log);
    studio =
        desktop.start(
            commands.millrace("studio", file.toString()),
            Map.of(
                "MILLRACE_STUDIO_STATE",
                state.toString(),
                "JAVA_OPTS",
                "@" + Files.writeString(jvmOptions, "")));
    String window = "";
    while (window.isEmpty()) {
      if (studio.waitFor(300, TimeUnit.MILLISECONDS)) {
        throw new IOException("the studio has ended:\n" + Files.readString(log));
      }
      window = desktop.ask("xdotool", "search", "--onlyvisible", "--name", "^studio .*Millrace");
    }
    titles =
        desktop
            .start(List.of("xprop", "-spy", "-id", window, "_NET_WM_NAME"), Map.of())
            .inputReader(UTF_8);
    awaitIdle(SETTLING);
    pressRun();
    suspend();
  }

  @Override
  public Work prepare(String job, String heap, boolean edited) throws Exception {
    desktop.ask("kill", "-CONT", Long.toString(studio.pid()));
    Files.writeString(jvmOptions, heap.isEmpty() ? "" : "-Xmx" + heap);
    if (!Files.readString(file).equals(job)) {
      Files.writeString(file, job);
      if (!edited) {
        commands.call(commands.millrace("check", file.toString()), "");
      }
      awaitIdle(SETTLING);
    }
    awaitIdle(RESTING);
    return this::pressRun;
  }

  /** The CPU time that the studio's own process took during the last run. */
  double cpuSeconds() {
    return lastCpu.toMillis() / 1e3;
  }

  void suspend() throws IOException {
    desktop.ask("kill", "-STOP", Long.toString(studio.pid()));
  }

  private void pressRun() throws IOException {
    while (titles.ready()) {
      titles.readLine();
    }
    Duration before = cpu();
    desktop.ask("xdotool", "key", "--delay", "0", "F6");
    for (String title = titles.readLine(); title != null; title = titles.readLine()) {
      Matcher outcome = OUTCOME.matcher(title);
      if (outcome.find()) {
        lastCpu = cpu().minus(before);
        if (outcome.group(1).matches("Failed|Killed")) {
          throw new IOException(file + " did not succeed in the studio; millrace history says why");
        }
        return;
      }
    }
    throw new IOException("the studio's window has closed");
  }

  /** Waits until the studio has used next to no CPU for so long. */
  private void awaitIdle(Duration period) throws InterruptedException {
    Duration before;
    do {
      before = cpu();
      Thread.sleep(period.toMillis());
    } while (cpu().minus(before).toMillis() > 20);
  }

  private Duration cpu() {
    return studio.info().totalCpuDuration().orElseThrow();
  }
}
