package io.millrace.runtime;

import io.millrace.runtime.control.JobExecution;
import io.millrace.runtime.flow.ComponentFailure;
import io.millrace.runtime.flow.Preview;
import io.millrace.runtime.job.Job;
import io.millrace.runtime.report.History;
import io.millrace.runtime.report.Progress;
import io.millrace.runtime.report.Report;
import io.millrace.runtime.report.Summary;
import io.millrace.runtime.resume.Checkpoints;
import io.millrace.runtime.resume.EarlierRun;
import io.millrace.runtime.state.Failures;
import io.millrace.runtime.state.Run;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Runs a compiled job from start to summary. */
public final class JobRunner {
  private static final int SECONDS_TO_ABORT = 30;

  private final Run run;
  private final Checkpoints checkpoints;
  private final JobExecution execution;

  private JobRunner(Run run, @Nullable EarlierRun earlier) {
    this.run = run;
    checkpoints = new Checkpoints(run, earlier);
    execution = new JobExecution(run, checkpoints);
    if (run.host().err() instanceof JsonLog log) {
      log.identify(run.job().name(), run.id());
    }
  }

  /**
   * Runs a job, and says on the host's standard error how it went.
   *
   * @param project what the macro of that name gives
   * @throws UsageException if the options do not suit the job
   */
  public static Status run(Job job, RunOptions options, Host host, Path project) {
    EarlierRun earlier =
        options.has("--resume") || options.has("--resume-anyway")
            ? EarlierRun.find(job, options, host, project)
            : null;
    try {
      return new JobRunner(new Run(job, options, host, project), earlier).run();
    } finally {
      if (earlier != null) {
        earlier.release();
      }
    }
  }

  private Status run() {
    if (run.options().has("--now") || run.job().timeZone() != null) {
      run.now(); // A wrong one is a wrong call.
    }
    try (Progress progress = new Progress(run, execution)) {
      if (run.options().value("--report") != null) {
        writeReport(Report.of(run, null, null)); // An old report must not pass for this run's.
      }
      try {
        execution.tryOut();
      } catch (ComponentFailure invalid) {
        run.screen().println("error: " + invalid.getMessage());
        if (run.options().has("--debug")) {
          run.screen().println(Failures.stackTrace(invalid.reason()));
        }
        writeReport(Report.of(run, Status.INVALID, invalid.getMessage()));
        return Status.INVALID;
      }
      return runUntilStopped(progress);
    } catch (IOException e) {
      throw new UsageException("the report cannot be written: " + Failures.describe(e));
    }
  }

  /** Such a thread waits for the shutdown hooks, so no hook may wait for it. */
  private static boolean hasCalledExit() {
    for (StackTraceElement[] stack : Thread.getAllStackTraces().values()) {
      boolean exits = false;
      for (StackTraceElement call : stack) {
        exits |=
            call.getClassName().equals("java.lang.Runtime") && call.getMethodName().equals("exit");
        if (exits && call.getClassName().startsWith(JobRunner.class.getPackageName())) {
          return true;
        }
      }
    }
    return false;
  }

  /** On Ctrl+C or SIGTERM, the process waits for the job to abort and print its summary. */
  private Status runUntilStopped(Progress progress) {
    CountDownLatch ended = new CountDownLatch(1);
    Thread onSignal =
        new Thread("millrace-stop") {
          @Override
          public void run() {
            execution.stop("the run was stopped");
            try {
              if (hasCalledExit()) {
                run.screen()
                    .println(
                        "note: the job's Java called System.exit; what was not committed is undone");
              } else if (!ended.await(SECONDS_TO_ABORT, TimeUnit.SECONDS)) {
                run.screen()
                    .println(
                        "error: the job did not stop in time; what was not committed is undone");
              }
            } catch (InterruptedException e) {
              interrupt();
            }
          }
        };
    Runtime.getRuntime().addShutdownHook(onSignal);
    try {
      return execute(progress);
    } finally {
      ended.countDown();
      if (onSignal.getState() == Thread.State.NEW) {
        Runtime.getRuntime().removeShutdownHook(onSignal);
      }
    }
  }

  private Status execute(Progress progress) {
    remember(Report.of(run, null, null));
    checkpoints.begin();
    run.screen().event("info", "start", "started", Map.of());
    List<ComponentFailure> failures = new ArrayList<>(execution.execute());
    for (Exception e : run.shared().closeAll()) {
      failures.add(ComponentFailure.of(run.job().name(), e));
    }
    checkpoints.end(failures.isEmpty());
    progress.stop();
    Status status =
        !failures.isEmpty()
            ? Status.FAILED
            : run.hasSavedRejects() ? Status.REJECTS : Status.SUCCEEDED;
    Map<String, @Nullable Object> report =
        Report.of(run, status, failures.isEmpty() ? null : failures.get(0).getMessage());
    remember(report);
    try {
      progress.write(report);
      writeReport(report);
    } catch (IOException e) {
      run.screen().println("error: the report cannot be written: " + Failures.describe(e));
    }
    if (run.screen().isJson()) {
      Summary.log(run, status, failures, report);
    } else if (status != Status.SUCCEEDED || !run.options().has("--quiet")) {
      run.screen().println(Summary.of(run, status, failures));
    }
    return status;
  }

  private void remember(Map<String, @Nullable Object> report) {
    try {
      if (!run.options().has("--dry-run")) {
        History.append(run.stateDirectory(), report);
      }
    } catch (IOException e) {
      run.note("this run is not in the history: " + Failures.describe(e));
    }
  }

  private void writeReport(Map<String, @Nullable Object> report) throws IOException {
    Report.write(report, run.options(), run.host());
  }

  /** Prints a link's first rows as JSON Lines. No output is written and no action runs. */
  public static Status preview(
      Job job, RunOptions options, Host host, Path project, String link, long rows) {
    Run run = new Run(job, options, host, project);
    try {
      Preview.print(run, link, rows);
      return Status.SUCCEEDED;
    } catch (ComponentFailure failure) {
      run.screen().println("error: " + failure.getMessage());
      return Status.FAILED;
    } finally {
      run.shared().closeAll();
    }
  }
}
