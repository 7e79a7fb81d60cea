package io.millrace.runtime.state;

import static java.util.Objects.requireNonNullElse;

import io.millrace.api.control.ChildJob;
import io.millrace.runtime.Host;
import io.millrace.runtime.RunOptions;
import io.millrace.runtime.UsageException;
import io.millrace.runtime.engine.Engine;
import io.millrace.runtime.flow.Gathered;
import io.millrace.runtime.job.Job;
import io.millrace.runtime.job.Step;
import io.millrace.runtime.job.Subjob;
import io.millrace.runtime.resume.Holdings;
import io.millrace.runtime.resume.Journal;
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
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * What the components of one run of a job have in common. A child job has a run of its own, and so
 * has each of the iterations that run at once.
 */
public final class Run {
  private static final int MOST_NOTES = 100;

  private final Job job;
  private final RunOptions options;
  private final Host host;
  private final Path project;
  private final Run root;
  private final Instant started;
  private final Secrets secrets;
  private final Shared shared;
  private final Tallies tallies;
  private final Events events;
  private final Journal journal;
  private final Holdings holdings;
  private final Semaphore turnsOfForks = new Semaphore(1);
  private final @Nullable Turn turn;
  private final Gathered gathered = new Gathered(this);
  private final Set<String> notes = new LinkedHashSet<>();
  private final Screen screen;
  private final RunScope scope;
  private final MemoryBudget memory;
  private final int threads;
  private final @Nullable Engine engine;
  private volatile @Nullable ZonedDateTime now;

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
    root = this;
    turn = null;
    started = Instant.now();
    secrets = new Secrets();
    journal = new Journal();
    holdings = new Holdings();
    shared = new Shared();
    screen = new Screen(host, secrets);
    memory = new MemoryBudget(options.memory());
    threads = options.threads();
    String engineName = options.value("--engine");
    engine =
        engineName == null || engineName.equalsIgnoreCase(Engine.LOCAL)
            ? null
            : Engine.named(engineName);
    tallies = new Tallies(withNew(job.subjobs(), Map.of()));
    events = new Events(this);
    scope = new RunScope(this, options.value("--context"), null);
    for (Map.Entry<String, String> assignment : options.assignments().entrySet()) {
      scope.parameters().setProperty(assignment.getKey(), assignment.getValue());
    }
  }

  /**
   * Makes a run inside another.
   *
   * @param repeated the subjobs of an iteration; null for a child job
   */
  private Run(
      Run outer,
      Job job,
      @Nullable String contextSet,
      @Nullable List<Subjob> repeated,
      int threads) {
    this.job = job;
    this.threads = threads;
    options = outer.options;
    engine = outer.engine;
    host = outer.host;
    project = outer.project;
    root = outer.root;
    turn = repeated == null ? outer.turn : new Turn(outer.turnsOfForks, outer.turn);
    started = outer.started;
    secrets = outer.secrets;
    journal = outer.journal;
    holdings = repeated == null ? new Holdings() : outer.holdings;
    screen = outer.screen;
    memory = outer.memory;
    shared = repeated == null ? new Shared() : outer.shared;
    events = repeated == null ? new Events(this) : outer.events;
    tallies =
        new Tallies(
            repeated == null
                ? withNew(job.subjobs(), Map.of())
                : withNew(repeated, outer.tallies()));
    scope = new RunScope(this, contextSet, repeated == null ? null : outer.scope);
  }

  private static Map<String, Tally> withNew(List<Subjob> subjobs, Map<String, Tally> others) {
    Map<String, Tally> all = new LinkedHashMap<>(others);
    for (Subjob subjob : subjobs) {
      for (Step<?> step : subjob.inFlowOrder()) {
        all.put(step.id(), new Tally(step.type()));
      }
    }
    return all;
  }

  /** Returns a run of a child job, with its own context, {@code globalMap} and counters. */
  public Run child(Job childJob, ChildJob call) {
    String set = call.contextSet();
    String callersSet = scope.parameters().setName();
    if (set == null && childJob.contextSets().containsKey(callersSet)) {
      set = callersSet;
    }
    Run child = new Run(this, childJob, set, null, threads);
    ContextValues parameters = child.scope.parameters();
    if (call.passContext()) {
      parameters.inherit(scope.parameters());
    }
    for (Map.Entry<String, String> value : call.context().entrySet()) {
      parameters.setProperty(value.getKey(), value.getValue());
    }
    return child;
  }

  /** Returns a run for one iteration, which sees this one's values and changes none of them. */
  public Run fork(List<Subjob> repeated, int atOnce) {
    return new Run(
        this, job, scope.parameters().setName(), repeated, Math.max(1, threads / atOnce));
  }

  /** Adds the counters of a child or fork that has ended, under its IDs with a prefix. */
  public void addTallies(String prefix, Run other) {
    tallies.add(prefix, other.tallies);
  }

  /** Whether rows were rejected that no link took. */
  public boolean hasSavedRejects() {
    for (Tally tally : tallies().values()) {
      if (tally.rejectsFile() != null) {
        return true;
      }
    }
    return false;
  }

  /** Null unless the run is inside one of several iterations that run at once. */
  public @Nullable Turn turn() {
    return turn;
  }

  public Events events() {
    return events;
  }

  public Journal journal() {
    return journal;
  }

  public Holdings holdings() {
    return holdings;
  }

  public Gathered gathered() {
    return gathered;
  }

  /** What lasts until the outermost job ends. */
  public Shared sharedWithChildren() {
    return root.shared;
  }

  /** What runs tasks elsewhere; null for the local engine. */
  public @Nullable Engine engine() {
    return engine;
  }

  /** The run of the job that the user started. */
  public Run outermost() {
    return root;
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
  @SuppressWarnings("ReferenceEquality")
  public ZonedDateTime now() {
    ZonedDateTime known = now;
    if (known == null) {
      ZoneId zone = zone();
      known =
          root == this
              ? requireNonNullElse(options.now(zone), started.atZone(zone))
              : root.now().withZoneSameInstant(zone);
      now = known;
    }
    return known;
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
    return tallies.all();
  }

  /** Returns a component's counters, which for one outside the job are nobody's. */
  public Tally tally(String component) {
    Tally tally = tallies().get(component);
    return tally == null ? new Tally("") : tally;
  }

  /** Returns a component's counters, which for one of a child job it may have to add. */
  public Tally tally(String component, String type) {
    return tallies.find(component, type);
  }

  /** Adds a line to the summary, unless it is there already. */
  public void note(String line) {
    root.addNote(job.name().equals(root.job.name()) ? line : job.name() + ": " + line);
  }

  private synchronized void addNote(String line) {
    notes.add(notes.size() < MOST_NOTES ? line : "further notes are left out");
  }

  public synchronized List<String> notes() {
    return new ArrayList<>(notes);
  }
}
