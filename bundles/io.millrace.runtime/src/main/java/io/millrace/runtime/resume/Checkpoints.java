package io.millrace.runtime.resume;

import static java.util.Objects.requireNonNull;

import io.millrace.api.control.Trait;
import io.millrace.api.data.Batch;
import io.millrace.api.data.Kind;
import io.millrace.runtime.job.Step;
import io.millrace.runtime.job.Subjob;
import io.millrace.runtime.state.Failures;
import io.millrace.runtime.state.Fingerprint;
import io.millrace.runtime.state.Run;
import io.millrace.support.text.ValueText;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Saves a run's state after each of its outermost subjobs and their iterations, wherever all that
 * later subjobs need can be saved; and tells a resumed run what lies behind it.
 */
public final class Checkpoints {
  /** Beyond these, an iteration is worth a point only if it committed something. */
  private static final int MOST_LIGHT_ITERATIONS = 1000;

  private final Run run;
  private final Journal journal;
  private final @Nullable EarlierRun earlier;
  private final List<Subjob> outermost = new ArrayList<>();
  private final List<Integer> succeeded = new ArrayList<>();
  private final Set<Integer> secretLoaders = new TreeSet<>();
  private final Set<String> toBeGiven = new TreeSet<>();
  private final List<Long> unsavedIterations = new ArrayList<>();
  private Map<String, @Nullable Object> withheld = Map.of();
  private @Nullable JournalFile file;
  private int current;
  private int iterationsSaved;
  private int iterationsSkipped;
  private boolean loopIsRepeatable;
  private boolean worthResuming;

  public Checkpoints(Run run, @Nullable EarlierRun earlier) {
    this.run = run;
    this.earlier = earlier;
    journal = run.journal();
    for (Subjob subjob : run.job().subjobs()) {
      if (subjob.loops().isEmpty()) {
        outermost.add(subjob);
      }
    }
    if (earlier != null) {
      Snapshot.restoreValues(earlier.point(), run);
    }
  }

  /** Starts the journal, once the run is sure to start. */
  public void begin() {
    withheld = withheldValues();
    for (String name : run.options().assignments().keySet()) {
      if (withheld.containsKey(name)) {
        toBeGiven.add(name);
      }
    }
    try {
      if (earlier != null) {
        // Not before the trial, which takes back what the components that it plans have published.
        Snapshot.restoreCounters(earlier.point(), run);
        file = earlier.file();
        journal.start(file, true);
        journal.write(Map.of("unchanged", true), false);
      } else if (!run.options().has("--dry-run")) {
        file = JournalFile.open(JournalFile.of(run.stateDirectory(), run.job().name()));
        if (file != null) {
          file.clear();
          journal.start(file, run.job().subjobs().size() > 1);
          journal.write(header(), false);
          save(0, Set.of());
        }
      }
    } catch (IOException e) {
      file = null; // The history says that the state folder cannot be written.
    }
  }

  private Map<String, @Nullable Object> header() {
    Map<String, String> assignments = new LinkedHashMap<>(run.options().assignments());
    assignments.keySet().removeAll(toBeGiven);
    Map<String, @Nullable Object> header = new LinkedHashMap<>();
    header.put("format", JournalFile.FORMAT);
    header.put("job", run.job().fingerprint());
    header.put("run", run.id());
    header.put("started", Instant.EPOCH.until(run.started(), ChronoUnit.NANOS));
    header.put("--now", run.options().value("--now"));
    header.put("--context", run.options().value("--context"));
    header.put("--set", assignments);
    return header;
  }

  private Map<String, @Nullable Object> withheldValues() {
    Map<String, @Nullable Object> values = new HashMap<>();
    for (Map.Entry<String, @Nullable Object> value :
        run.scope().parameters().givenValues().entrySet()) {
      if (Snapshot.isWithheld(run, value.getKey(), value.getValue())) {
        values.put(value.getKey(), value.getValue());
      }
    }
    return values;
  }

  /** Whether an outermost subjob lies behind the resumed run, and is not to be repeated. */
  public boolean isBehind(Subjob subjob) {
    if (earlier == null) {
      return false;
    }
    int index = outermost.indexOf(subjob);
    return index >= 0 && index < earlier.passed() && !earlier.list("repeat").contains(index);
  }

  /** Passes over a subjob that lies behind, and returns whether it had run. */
  public boolean skip(Subjob subjob) {
    int index = outermost.indexOf(subjob);
    boolean ran = requireNonNull(earlier).list("succeeded").contains(index);
    if (ran) {
      succeeded.add(index);
    }
    return ran;
  }

  /**
   * Whether a subjob runs again whatever its condition says now: to make what ended with the
   * earlier run, or to finish its loop.
   */
  public boolean isRepeated(Subjob subjob) {
    int index = outermost.indexOf(subjob);
    return earlier != null
        && (earlier.list("repeat").contains(index)
            || (index == earlier.passed() && !earlier.list("iterations").isEmpty()));
  }

  public void starting(Subjob subjob) {
    current = outermost.indexOf(subjob);
    run.holdings().enter(current);
    unsavedIterations.clear();
  }

  public void succeeded() {
    succeeded.add(current);
    unsavedIterations.clear();
    noteSecrets(!journal.hasChanges());
    if (earlier != null && current < earlier.passed()) {
      Snapshot.restoreValues(earlier.point(), run);
    } else if (current + 1 < outermost.size()) {
      save(current + 1, Set.of());
    }
  }

  public void failed() {
    if (journal.isWriting() && worthResuming && !journal.hasChanges()) {
      run.note("run it with --resume to go on without repeating what has committed");
    }
    journal.freeze();
  }

  /** A secret that a subjob loaded has to be loaded again, or else given. */
  private void noteSecrets(boolean repeatable) {
    Map<String, @Nullable Object> now = withheldValues();
    for (Map.Entry<String, @Nullable Object> value : now.entrySet()) {
      if (!Objects.equals(value.getValue(), withheld.get(value.getKey()))) {
        if (repeatable) {
          secretLoaders.add(current);
        } else {
          toBeGiven.add(value.getKey());
        }
      }
    }
    withheld = now;
  }

  /** Announces a loop of the running subjob, whose iterations run one after the other. */
  public void startingLoop() {
    // A resumed run makes the loop's rows again, so making them must have changed nothing.
    loopIsRepeatable = !journal.hasChanges() && !outermost.get(current).has(Trait.CHANGES_CONTEXT);
  }

  /** Returns what tells an iteration by its row, or null if nothing does. */
  public @Nullable Long keyOf(String loop, Batch row) {
    if (!loopIsRepeatable || !journal.isWriting()) {
      return null;
    }
    Fingerprint key = new Fingerprint().add(loop);
    for (int index = 0; index < row.schema().size(); index++) {
      Object value = row.column(index).get(0);
      if (row.schema().column(index).type().kind() == Kind.OBJECT) {
        return null;
      }
      key.add(value == null ? "" : "=" + ValueText.format(value));
    }
    return key.value();
  }

  /** Whether the resumed run had finished this iteration. */
  public boolean skipsIteration(long key) {
    boolean skips = earlier != null && current == earlier.passed() && earlier.takeIteration(key);
    iterationsSkipped += skips ? 1 : 0;
    return skips;
  }

  public void iterated(long key) {
    unsavedIterations.add(key);
    if (journal.hasChanges()
        && (journal.hasCommits() || iterationsSaved++ < MOST_LIGHT_ITERATIONS)) {
      noteSecrets(false);
      save(current, Set.of(current));
    }
  }

  /**
   * Saves a point, if it can.
   *
   * @param unfinished the subjobs beside the repeated ones that will count from 0 again
   */
  private void save(int passed, Set<Integer> unfinished) {
    if (!journal.isWriting()) {
      return;
    }
    Set<Integer> repeat = new TreeSet<>(secretLoaders);
    repeat.addAll(run.holdings().toBeRemade());
    Set<String> recounted = new HashSet<>();
    for (int index = 0; index < outermost.size(); index++) {
      if (repeat.contains(index) || unfinished.contains(index)) {
        for (Step<?> step : outermost.get(index).steps()) {
          recounted.add(step.id());
        }
      }
    }
    try {
      requireNothingHeld(passed, repeat);
      Map<String, Object> point = Snapshot.take(run, recounted);
      point.put("passed", passed);
      point.put("succeeded", succeeded);
      point.put("repeat", new ArrayList<>(repeat));
      point.put("withheld", new ArrayList<>(toBeGiven));
      point.put("iterations", unsavedIterations);
      worthResuming |= journal.hasChanges();
      journal.point(point);
      unsavedIterations.clear();
    } catch (SavedValue.Unsavable e) {
      journal.write(Map.of("hindrance", run.secrets().mask(String.valueOf(e.getMessage()))), false);
    }
  }

  private void requireNothingHeld(int passed, Set<Integer> repeat) throws SavedValue.Unsavable {
    List<Subjob> all = run.job().subjobs();
    List<Subjob> later =
        all.isEmpty() ? all : all.subList(all.indexOf(outermost.get(passed)), all.size());
    for (Subjob subjob : all) {
      for (Step<?> step : subjob.steps()) {
        if (step.collectedLoop() != null && run.gathered().hasRows(step.id())) {
          throw new SavedValue.Unsavable("the rows of " + step.id() + " end with the run");
        }
        // A loop's body may stand anywhere in the list.
        boolean ahead = later.contains(subjob) || !subjob.loops().isEmpty();
        String holder = ahead ? run.holdings().unsavedFor(step.component()) : null;
        if (holder != null) {
          throw new SavedValue.Unsavable("the work of " + holder + " ends with the run");
        }
      }
    }
    for (int index : repeat) {
      if (index >= passed || hasLoop(outermost.get(index))) {
        throw new SavedValue.Unsavable(
            "a loop made a connection or a secret that ends with the run");
      }
    }
  }

  private boolean hasLoop(Subjob subjob) {
    for (Subjob other : run.job().subjobs()) {
      if (!other.loops().isEmpty() && subjob.has(other.loops().get(0))) {
        return true;
      }
    }
    return false;
  }

  /** Ends the journal. That of a run which succeeded is emptied. */
  public void end(boolean success) {
    if (earlier != null) {
      run.note("resumed run " + earlier.id() + skipped(earlier));
    }
    IOException failure = journal.failure();
    try (JournalFile closing = file) {
      if (closing != null && success) {
        closing.clear();
      }
    } catch (IOException e) {
      failure = e;
    }
    if (failure != null) {
      run.note("this run cannot be resumed: " + Failures.describe(failure));
    }
  }

  private String skipped(EarlierRun resumed) {
    StringJoiner names = new StringJoiner(", ", ", and skipped ", "").setEmptyValue("");
    for (Object index : resumed.list("succeeded")) {
      if (!resumed.list("repeat").contains(index)) {
        names.add(outermost.get((int) Snapshot.number(index)).steps().iterator().next().id());
      }
    }
    if (iterationsSkipped > 0) {
      names.add(iterationsSkipped + (iterationsSkipped == 1 ? " iteration" : " iterations"));
    }
    return names.toString();
  }
}
