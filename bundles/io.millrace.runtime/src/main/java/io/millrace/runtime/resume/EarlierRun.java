package io.millrace.runtime.resume;

import io.millrace.runtime.Host;
import io.millrace.runtime.RunOptions;
import io.millrace.runtime.UsageException;
import io.millrace.runtime.job.Job;
import io.millrace.runtime.state.Failures;
import io.millrace.runtime.state.StateDirectory;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What the journal of an unfinished run says. */
public final class EarlierRun {
  private final Path path;
  private final JournalFile file;
  private final Map<Long, Integer> iterations = new HashMap<>();
  private Map<?, ?> header = Map.of();
  private Map<?, ?> point = Map.of();
  private @Nullable Object changing;
  private @Nullable Object hindrance;

  private EarlierRun(Path path, JournalFile file) {
    this.path = path;
    this.file = file;
  }

  /**
   * Reads the job's journal, and gives the options the first run's instant and context set.
   *
   * @throws UsageException if there is no run that can be resumed with these options
   */
  public static EarlierRun find(Job job, RunOptions options, Host host, Path project) {
    if (options.has("--dry-run")) {
      throw new UsageException("a dry run cannot resume one; leave out one of the two options");
    }
    Path path =
        JournalFile.of(StateDirectory.of(host, project, options.value("--state")), job.name());
    try {
      if (!Files.exists(path)) {
        throw nothingToResume(job);
      }
      JournalFile file = JournalFile.open(path);
      if (file == null) {
        throw new UsageException("cannot resume " + job.name() + ": it is still running");
      }
      EarlierRun earlier = new EarlierRun(path, file);
      try {
        file.read(earlier::take);
        earlier.check(job, options);
        return earlier;
      } catch (IOException | RuntimeException e) {
        file.close();
        throw e;
      }
    } catch (IOException e) {
      throw new UsageException("cannot resume " + job.name() + ": " + Failures.describe(e));
    }
  }

  private static UsageException nothingToResume(Job job) {
    return new UsageException(
        "there is no unfinished run of " + job.name() + " to resume; run it without --resume");
  }

  private void take(Map<?, ?> entry) {
    if (entry.containsKey("format")) {
      if (Snapshot.number(entry.get("format")) > JournalFile.FORMAT) {
        throw new UsageException(
            "%s has format %s, and this Millrace reads format %s; use a newer Millrace"
                .formatted(path, entry.get("format"), JournalFile.FORMAT));
      }
      header = entry;
    } else if (entry.containsKey("passed")) {
      if (Snapshot.number(entry.get("passed")) != passed()) {
        iterations.clear();
      }
      point = entry;
      changing = null;
      hindrance = null;
      list("iterations").forEach(row -> iterations.merge(Snapshot.number(row), 1, Integer::sum));
    } else if (entry.containsKey("hindrance")) {
      hindrance = entry.get("hindrance");
    } else {
      changing = entry.get("changing");
    }
  }

  private void check(Job job, RunOptions options) {
    if (header.isEmpty() || point.isEmpty()) {
      throw nothingToResume(job);
    }
    // Format 1 knew a job by its classes, which no later release makes again.
    boolean comparable = Snapshot.number(header.get("format")) > 1;
    if (comparable && !job.fingerprint().equals(header.get("job"))) {
      throw refusal("the job has changed since; undo the change, or run it without --resume");
    }
    if (changing != null && !options.has("--resume-anyway")) {
      throw refusal(
          changing
              + " may have changed something since the last point that can be resumed, and would do so again"
              + (hindrance == null ? "" : " (no later point was saved, since " + hindrance + ")")
              + "; if that does no harm, use --resume-anyway");
    }
    if (!comparable && !options.has("--resume-anyway")) {
      throw refusal(
          "an earlier release started it, and left no way to tell whether the job has changed since; if it has not, use --resume-anyway");
    }
    for (String option : List.of("--context", "--now")) {
      if (options.has(option) && !Objects.equals(options.value(option), header.get(option))) {
        throw refusal("it keeps its own " + option + "; leave that option out");
      }
      if (header.get(option) instanceof String value) {
        options.setDefault(option, value);
      }
    }
    options.setDefault(
        "--now", Instant.EPOCH.plusNanos(Snapshot.number(header.get("started"))).toString());
    checkAssignments(options.assignments());
  }

  private void checkAssignments(Map<String, String> given) {
    for (Object name : list("withheld")) {
      if (!given.containsKey(name.toString())) {
        throw refusal(name + " may be a secret, and was not saved; add --set " + name + "=...");
      }
    }
    given.forEach(
        (name, text) -> {
          Object first = Snapshot.part(header, "--set").get(name);
          Object saved = first != null ? first : Snapshot.part(point, "context").get(name);
          if (saved != null && !saved.toString().strip().equals(text.strip())) {
            throw refusal("it keeps its own value of " + name + "; leave out --set " + name);
          }
        });
  }

  private UsageException refusal(String reason) {
    return new UsageException("cannot resume run " + id() + ": " + reason);
  }

  String id() {
    return String.valueOf(header.get("run"));
  }

  JournalFile file() {
    return file;
  }

  Map<?, ?> point() {
    return point;
  }

  /** How many of the outermost subjobs lay behind it. */
  int passed() {
    return (int) Snapshot.number(point.get("passed"));
  }

  List<?> list(String key) {
    return point.get(key) instanceof List<?> items ? items : List.of();
  }

  /** Whether it had finished an iteration for this row, other than those already asked about. */
  boolean takeIteration(long row) {
    return iterations.merge(row, -1, Integer::sum) >= 0;
  }

  /** Gives the journal up, if no run is going to. */
  public void release() {
    try {
      file.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
