package io.millrace.testkit.faults;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** The fault drill, for a module's targets. docs/rejects-and-commits.md has the options. */
public abstract class FaultDrill {
  private static final @Nullable Integer ROUNDS = Integer.getInteger("drill.rounds");
  private static final long SEED = Long.getLong("drill.seed", 1);

  /** A round counts only if its fault strikes, and is tried so many times. */
  private static final int TRIES = 4;

  protected abstract List<Target> targets();

  /** A regular expression for the targets and faults that get one round in every build. */
  protected String alwaysDrilled() {
    return "";
  }

  @TestFactory
  public List<DynamicTest> aTargetKeepsItsPromiseAndNothingIsLeftOver(@TempDir Path folder) {
    Pattern only =
        Pattern.compile(System.getProperty("drill.only", ROUNDS == null ? alwaysDrilled() : ""));
    List<DynamicTest> tests = new ArrayList<>();
    for (Target target : targets()) {
      for (Fault fault : EnumSet.copyOf(target.faults())) {
        String name = target + " " + fault;
        Path own = folder.resolve("project" + tests.size());
        if (only.matcher(name).find()) {
          tests.add(DynamicTest.dynamicTest(name, () -> drill(name, own, target, fault)));
        }
      }
    }
    return tests;
  }

  private static void drill(String name, Path folder, Target target, Fault fault) throws Exception {
    Random random = new Random(new SplittableRandom(SEED + name.hashCode()).nextLong());
    Map<Drill.Outcome, Integer> outcomes = new EnumMap<>(Drill.Outcome.class);
    int wanted = requireNonNullElse(ROUNDS, 1);
    try (Project project = new Project(folder, target)) {
      Drill drill = new Drill(project, target, fault, random);
      for (int struck = 0, tries = 0; struck < wanted && tries < wanted * TRIES; tries++) {
        Drill.Outcome outcome = drill.round();
        outcomes.merge(outcome, 1, Integer::sum);
        struck += outcome == Drill.Outcome.MISSED ? 0 : 1;
      }
    } catch (AssertionError e) {
      throw new AssertionError(name + ", after " + outcomes + ": " + e.getMessage(), e);
    }
    if (ROUNDS != null) {
      System.out.println(name + ": " + outcomes);
    }
  }
}
