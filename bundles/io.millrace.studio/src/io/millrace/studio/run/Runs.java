package io.millrace.studio.run;

import io.millrace.model.project.Project;
import io.millrace.studio.OpenJob;
import io.millrace.studio.Studio;
import io.millrace.studio.ui.Listeners;
import io.millrace.studio.ui.Ui;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** The latest run of each job, and the context and engine chosen for it. UI thread only. */
public final class Runs {
  private static final Map<Path, JobRun> LATEST = new HashMap<>();
  private static final Map<Path, String> CONTEXTS = new HashMap<>();
  private static final Map<Path, String> ENGINES = new HashMap<>();
  private static final Listeners LISTENERS = new Listeners();
  private static final AtomicBoolean NEWS_PENDING = new AtomicBoolean();

  private Runs() {}

  /** Told when a run starts, makes progress or ends. */
  public static Listeners listeners() {
    return LISTENERS;
  }

  public static @Nullable JobRun latest(Path job) {
    return LATEST.get(job);
  }

  /** Runs the job as it is saved, unless it is running already. */
  public static void start(OpenJob job) {
    if (!running().contains(job.file())) {
      LATEST.put(
          job.file(), new JobRun(job.project(), job.file(), options(job.file()), Runs::announce));
    }
    Studio.showView(RunView.ID);
    LISTENERS.fire();
  }

  public static void kill(Path job) {
    JobRun run = LATEST.get(job);
    if (run != null) {
      run.kill();
      LISTENERS.fire();
    }
  }

  public static List<Path> running() {
    return LATEST.entrySet().stream()
        .filter(run -> run.getValue().outcome() == null)
        .map(Map.Entry::getKey)
        .toList();
  }

  private static List<String> options(Path job) {
    String engine = "--engine=" + engine(job);
    return context(job) == null ? List.of(engine) : List.of(engine, "--context=" + context(job));
  }

  static String engine(Path job) {
    return ENGINES.getOrDefault(job, "local");
  }

  static void setEngine(Path job, String engine) {
    ENGINES.put(job, engine);
  }

  static @Nullable String context(Path job) {
    return CONTEXTS.get(job);
  }

  static void setContext(Path job, @Nullable String context) {
    CONTEXTS.compute(job, (file, old) -> context);
  }

  /**
   * A job file as a command names it: relative, so that messages are short, and never an option.
   */
  static String argument(Project project, Path job) {
    String relative = project.root().relativize(job).toString();
    return Character.isLetterOrDigit(relative.charAt(0)) ? relative : job.toString();
  }

  private static void announce() {
    if (!NEWS_PENDING.getAndSet(true)) {
      Ui.later(
          () -> {
            NEWS_PENDING.set(false);
            LISTENERS.fire();
          });
    }
  }
}
