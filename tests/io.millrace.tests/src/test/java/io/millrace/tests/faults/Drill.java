package io.millrace.tests.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.testkit.Result;
import io.millrace.testkit.servers.Relay;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;

/** Rounds of a run that meets a fault, a look at the target, and a run that meets none. */
final class Drill {
  /** What befalls a run. */
  enum Fault {
    KILL,
    FULL_DISK,
    CUT_CONNECTION;

    boolean reaches(Target target) {
      return this == KILL || (this == CUT_CONNECTION) == (target.server() != null);
    }
  }

  /** What a run's caller can tell. */
  private enum Ending {
    SUCCEEDED,
    FAILED,
    UNKNOWN
  }

  /** About as many bytes as a commit, and the renames and clean-up after it, send. */
  private static final int LAST_BYTES = 800;

  private static final int HANG_SECONDS = 45;

  private final Target target;
  private final Project project;
  private final Random random;
  private final Map<String, Integer> outcomes = new TreeMap<>();
  private List<Integer> content = List.of();
  private int generation;
  private long bytesOfARun;
  private double longestLifeMillis = 1000;
  private String moment = "";

  Drill(Path folder, Target target, long seed) throws IOException {
    this.target = target;
    project = new Project(folder, target);
    random = new Random(new SplittableRandom(seed + target.name().hashCode()).nextLong());
    runUnharmed();
  }

  /** How often each fault led to each ending and content. */
  Map<String, Integer> outcomes() {
    return outcomes;
  }

  void round(Fault fault) throws Exception {
    List<Integer> next = nextContent();
    Ending ending =
        switch (fault) {
          case KILL -> kill();
          case FULL_DISK -> fillDisk();
          case CUT_CONNECTION -> cutConnection();
        };
    try {
      List<Integer> found = project.generations();
      assertThat(found)
          .isIn(
              ending == Ending.UNKNOWN
                  ? List.of(content, next)
                  : List.of(ending == Ending.FAILED ? content : next));
      boolean old = found.equals(content);
      outcomes.merge(fault + " " + ending + (old ? " old" : " new"), 1, Integer::sum);
      if (fault == Fault.KILL) {
        longestLifeMillis *= old ? 1.5 : 0.7; // So that about half of the kills precede the commit.
      }
      content = found;
      runUnharmed();
    } catch (AssertionError e) {
      throw new AssertionError(target + " " + ending + " after " + moment + e.getMessage(), e);
    }
  }

  private List<Integer> nextContent() {
    List<Integer> next = new ArrayList<>(target.appends() ? content : List.of());
    next.add(++generation);
    return next;
  }

  private void runUnharmed() throws IOException {
    content = nextContent();
    if (target.server() == null) {
      project.write(generation, project.database()).succeeds();
    } else {
      try (Relay relay = new Relay(project.database().port(), Long.MAX_VALUE)) {
        project.write(generation, project.database().through(relay)).succeeds();
        bytesOfARun = Long.MAX_VALUE - relay.bytesLeft();
      }
    }
    assertThat(project.leftovers()).as("leftovers").isEmpty();
  }

  private Ending kill() throws Exception {
    long millis = (long) (random.nextDouble() * longestLifeMillis);
    moment = "a kill at " + millis + " ms: ";
    Process run = project.start(generation);
    try {
      while (run.isAlive() && !project.log().contains(Project.STARTED)) {
        Thread.sleep(10);
      }
      if (run.waitFor(millis, TimeUnit.MILLISECONDS)) {
        assertThat(run.exitValue()).as(project.log()).isZero();
        return Ending.SUCCEEDED;
      }
      return Ending.UNKNOWN;
    } finally {
      run.destroyForcibly().waitFor();
    }
  }

  private Ending fillDisk() throws Exception {
    long bytes = 4096 + random.nextLong(project.largestFile() * (target.isTable() ? 2 : 1));
    Process run = project.startWithFileLimit(generation, bytes);
    try {
      assertThat(run.waitFor(HANG_SECONDS, TimeUnit.SECONDS))
          .as("%s ends at a limit of %s", target, bytes)
          .isTrue();
      moment = "a limit of " + bytes + " bytes:\n" + project.log();
      return ending(new Result(run.exitValue(), "", project.log(), Map.of()));
    } finally {
      run.destroyForcibly().waitFor();
    }
  }

  private Ending cutConnection() throws IOException {
    long bytes = bytesOfARun - random.nextLong(random.nextBoolean() ? LAST_BYTES : bytesOfARun);
    try (Relay relay = new Relay(project.database().port(), bytes)) {
      Result result = project.write(generation, project.database().through(relay));
      moment = "a cut at byte " + bytes + " of " + bytesOfARun + ":\n" + result.err();
      return ending(result);
    }
  }

  private static Ending ending(Result result) {
    if (result.exit() == 0) {
      return Ending.SUCCEEDED;
    }
    result.exits(1);
    return result.err().contains("not known whether") ? Ending.UNKNOWN : Ending.FAILED;
  }
}
