package io.millrace.runtime.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.runtime.control.JobExecution;
import io.millrace.runtime.flow.Flow;
import io.millrace.runtime.state.Failures;
import io.millrace.runtime.state.Run;
import io.millrace.support.text.Json;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Shows a run's progress on a terminal, and writes it to {@code --progress-file}. */
public final class Progress implements AutoCloseable {
  private static final long INTERVAL_MILLIS = 200;
  private static final int BAR_WIDTH = 20;
  private static final int LONGEST_NAME = 20;

  private final Run run;
  private final JobExecution execution;
  private final @Nullable OutputStream file;
  private boolean closed;
  private String shownComponent = "";
  private long shownSince;
  private long rowsThen;

  public Progress(Run run, JobExecution execution) throws IOException {
    this.run = run;
    this.execution = execution;
    String path = run.options().value("--progress-file");
    file =
        path == null
            ? null
            : Files.newOutputStream(
                run.host().path(path), StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    if (file != null || isShown()) {
      Thread ticker =
          new Thread("millrace-progress") {
            @Override
            public void run() {
              tickUntilClosed();
            }
          };
      ticker.setDaemon(true);
      ticker.start();
    }
  }

  private boolean isShown() {
    return run.host().liveProgress() && !run.options().has("--quiet");
  }

  @SuppressWarnings("WaitNotInLoop") // Waking early only draws early.
  private synchronized void tickUntilClosed() {
    try {
      wait(INTERVAL_MILLIS);
      while (!closed) {
        Flow.Activity activity = execution.activity();
        if (activity != null && isShown()) {
          run.screen().showProgress(line(activity));
        }
        Map<String, @Nullable Object> report = Report.of(run, null, null);
        if (activity != null) {
          report.put("reading", activity.component());
          report.put("share", Double.isNaN(activity.share()) ? null : activity.share());
        }
        write(report);
        wait(INTERVAL_MILLIS);
      }
    } catch (IOException | InterruptedException e) {
      run.note("progress is no longer written: " + Failures.describe(e));
    }
  }

  private String line(Flow.Activity activity) {
    long rows = 0;
    for (long emitted : run.tally(activity.component()).outputs().values()) {
      rows += emitted;
    }
    long now = Report.millisSoFar(run);
    if (!activity.component().equals(shownComponent)) {
      shownComponent = activity.component();
      shownSince = now;
      rowsThen = rows;
    }
    StringBuilder line = new StringBuilder();
    line.append(shownComponent, 0, Math.min(LONGEST_NAME, shownComponent.length()));
    if (!Double.isNaN(activity.share())) {
      double share = Math.max(0, Math.min(1, activity.share()));
      int filled = (int) (share * BAR_WIDTH);
      line.append(" [").append("#".repeat(filled)).append(".".repeat(BAR_WIDTH - filled));
      line.append("] ").append((int) (share * 100)).append('%');
    }
    line.append("  ").append(Figures.rows(rows));
    if (now > shownSince) {
      line.append("  ")
          .append(Figures.count((rows - rowsThen) * 1000 / (now - shownSince)))
          .append("/s");
    }
    return line.toString();
  }

  /** Adds a report to the file, if there is one. */
  public synchronized void write(Map<String, @Nullable Object> report) throws IOException {
    if (file != null) {
      file.write((Json.format(report) + "\n").getBytes(UTF_8));
    }
  }

  /** Stops drawing and writing by itself. */
  public synchronized void stop() {
    closed = true;
    notifyAll();
    run.screen().clearProgress();
  }

  @Override
  public void close() throws IOException {
    stop();
    if (file != null) {
      file.close();
    }
  }
}
