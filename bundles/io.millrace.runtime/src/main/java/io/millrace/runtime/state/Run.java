package io.millrace.runtime.state;

import static java.util.Objects.requireNonNullElse;

import io.millrace.runtime.Host;
import io.millrace.runtime.RunOptions;
import io.millrace.runtime.UsageException;
import io.millrace.runtime.job.Job;
import io.millrace.runtime.job.Step;
import io.millrace.runtime.job.Subjob;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the components of one run of a job have in common. */
public final class Run {
  private static final int MOST_NOTES = 100;

  private final Job job;
  private final RunOptions options;
  private final Host host;
  private final Path project;
  private final Instant started = Instant.now();
  private final Secrets secrets = new Secrets();
  private final Shared shared = new Shared();
  private final Map<String, Tally> tallies = new LinkedHashMap<>();
  private final Set<String> notes = new LinkedHashSet<>();
  private final Screen screen;
  private final RunScope scope;
  private final MemoryBudget memory;
  private final int threads;
  private @Nullable ZonedDateTime now;

  /**
   * Sets a run up.
   *
   * @param project what the macro of that name gives
   * @throws UsageException if the options do not suit the job
   */
  public Run(Job job, RunOptions options, Host host, Path project) {
    this.job = job;
    this.options = options;
    this.host = host;
    this.project = project;
    screen = new Screen(host, secrets);
    memory = new MemoryBudget(options.memory());
    threads = options.threads();
    scope = new RunScope(this, new ContextValues(job, options, secrets));
    for (Subjob subjob : job.subjobs()) {
      for (Step<?> step : subjob.inFlowOrder()) {
        tallies.put(step.id(), new Tally(step.type()));
      }
    }
  }

  public Job job() {
    return job;
  }

  public RunOptions options() {
    return options;
  }

  public Host host() {
    return host;
  }

  public Path project() {
    return project;
  }

  public Secrets secrets() {
    return secrets;
  }

  public Screen screen() {
    return screen;
  }

  public RunScope scope() {
    return scope;
  }

  public MemoryBudget memory() {
    return memory;
  }

  public Shared shared() {
    return shared;
  }

  public int threads() {
    return threads;
  }

  /** When the run really started, whatever {@code --now} says. */
  public Instant started() {
    return started;
  }

  /** A name for this run that sorts by time, such as {@code 20260301-120000-123456}. */
  public String id() {
    LocalDateTime time = LocalDateTime.ofInstant(started, ZoneOffset.UTC);
    int day = time.getYear() * 10_000 + time.getMonthValue() * 100 + time.getDayOfMonth();
    int second = time.getHour() * 10_000 + time.getMinute() * 100 + time.getSecond();
    return day + "-" + sixDigits(second) + "-" + sixDigits(time.getNano() / 1000);
  }

  private static String sixDigits(int number) {
    return Integer.toString(1_000_000 + number).substring(1);
  }

  /** The run's one instant. It is found late, because loading the time zones takes a while. */
  public synchronized ZonedDateTime now() {
    if (now == null) {
      ZoneId zone = zone();
      now = requireNonNullElse(options.now(zone), started.atZone(zone));
    }
    return now;
  }

  private ZoneId zone() {
    String template = job.timeZone();
    if (template == null) {
      return ZoneId.systemDefault();
    }
    String name = scope.text("timeZone", template);
    try {
      return ZoneId.of(name);
    } catch (DateTimeException e) {
      throw new UsageException("timeZone: '" + name + "' is not a zone such as Europe/Oslo or UTC");
    }
  }

  public Path stateDirectory() {
    return StateDirectory.of(host, project, options.value("--state"));
  }

  public Path spillDirectory() {
    String chosen = options.value("--temp");
    return host.path(
        chosen != null
            ? chosen
            : host.environment().getOrDefault("TMPDIR", System.getProperty("java.io.tmpdir")));
  }

  /** Every component's counters, in running order. */
  public Map<String, Tally> tallies() {
    return tallies;
  }

  /** Returns a component's counters, which for one outside the job are nobody's. */
  public Tally tally(String component) {
    Tally tally = tallies.get(component);
    return tally == null ? new Tally("") : tally;
  }

  /** Adds a line to the summary, unless it is there already. */
  public synchronized void note(String line) {
    notes.add(notes.size() < MOST_NOTES ? line : "further notes are left out");
  }

  public synchronized List<String> notes() {
    return new ArrayList<>(notes);
  }
}
