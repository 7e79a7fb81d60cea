package io.millrace.studio.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.model.project.Project;
import io.millrace.runtime.Status;
import io.millrace.runtime.report.Figures;
import io.millrace.studio.MillraceCommand;
import io.millrace.studio.ui.Ui;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One run of a job in a child JVM. A worker thread follows it; any thread may look. */
public final class JobRun {
  private static final int TICK_MILLIS = 30;

  /** Painting takes CPU from the job, so each piece of news is followed by a pause. */
  private static final int PAUSE_MILLIS = 200;

  private final ConsoleText console = new ConsoleText();
  private volatile @Nullable Process process;
  private volatile RunReport report = RunReport.NONE;
  private volatile @Nullable Outcome outcome;
  private volatile boolean killed;

  /** How a run ended. */
  public enum Outcome {
    SUCCEEDED("Succeeded", "success"),
    REJECTS("Finished with rejects", "warning"),
    FAILED("Failed", "error"),
    KILLED("Killed", "kill");

    private final String label;
    private final String icon;

    Outcome(String label, String icon) {
      this.label = label;
      this.icon = icon;
    }

    String label() {
      return label;
    }

    String icon() {
      return icon;
    }
  }

  /** Starts the job. {@code news} is called on the worker thread. */
  JobRun(Project project, Path job, List<String> options, Runnable news) {
    Ui.background(
        () -> {
          try {
            outcome = outcomeOf(run(project, job, options, news));
          } catch (IOException | InterruptedException | ExecutionException | RuntimeException e) {
            console.add(Ui.describe(e));
            endProcess();
            outcome = Outcome.FAILED;
          }
          news.run();
        });
  }

  /** Null while it is running. */
  public @Nullable Outcome outcome() {
    return outcome;
  }

  public RunReport report() {
    return report;
  }

  ConsoleText console() {
    return console;
  }

  /** How it is doing, in a few words. */
  public String state() {
    Outcome ended = outcome;
    return ended != null ? ended.label : killed ? "Stopping" : "Running";
  }

  String status() {
    return state() + (report.millis() == 0 ? "" : " · " + Figures.time(report.millis()));
  }

  void kill() {
    killed = true;
    endProcess();
  }

  private void endProcess() {
    Process started = process;
    if (started != null) {
      MillraceCommand.kill(started);
    }
  }

  private Outcome outcomeOf(int exitCode) {
    if (exitCode == Status.SUCCEEDED.exitCode()) {
      return Outcome.SUCCEEDED;
    } else if (exitCode == Status.REJECTS.exitCode()) {
      return Outcome.REJECTS;
    }
    return killed ? Outcome.KILLED : Outcome.FAILED;
  }

  private int run(Project project, Path job, List<String> options, Runnable news)
      throws IOException, InterruptedException, ExecutionException {
    SharedCache.fill(job);
    Path progress = Files.createTempFile("millrace-progress", ".jsonl");
    List<String> arguments =
        new ArrayList<>(
            List.of("run", Runs.argument(project, job), "--progress-file", progress.toString()));
    arguments.addAll(options);
    try (InputStream lines = Files.newInputStream(progress)) {
      Process child = MillraceCommand.in(project, arguments.toArray(String[]::new)).start();
      process = child;
      if (killed) {
        endProcess();
      }
      List<Future<?>> printing =
          List.of(print(child.getInputStream()), print(child.getErrorStream()));
      ByteArrayOutputStream partial = new ByteArrayOutputStream();
      long printedSoFar = 0;
      boolean changed = false;
      while (!child.waitFor(changed ? PAUSE_MILLIS : TICK_MILLIS, TimeUnit.MILLISECONDS)) {
        RunReport before = report;
        readProgress(lines, partial);
        long end = console.end();
        changed = !report.equals(before) || end > printedSoFar;
        printedSoFar = end;
        if (changed) {
          news.run();
        }
      }
      for (Future<?> printed : printing) {
        printed.get();
      }
      readProgress(lines, partial);
      return child.exitValue();
    } finally {
      Files.deleteIfExists(progress);
    }
  }

  private Future<?> print(InputStream stream) {
    FutureTask<ConsoleText> printing =
        new FutureTask<>(
            () -> {
              console.drain(stream);
              return console;
            });
    Ui.background(printing);
    return printing;
  }

  private void readProgress(InputStream lines, ByteArrayOutputStream partial) throws IOException {
    for (byte next : lines.readAllBytes()) {
      if (next == '\n') {
        report = report.next(partial.toString(UTF_8));
        partial.reset();
      } else {
        partial.write(next);
      }
    }
  }
}
