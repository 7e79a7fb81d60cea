package io.millrace.tests.faults;

import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** {@code drill.rounds} asks for the long drill; docs/rejects-and-commits.md has the options. */
class FaultDrillTest {
  private static final Integer ROUNDS = Integer.getInteger("drill.rounds");
  private static final long SEED = Long.getLong("drill.seed", 1);
  private static final Pattern ONLY = Pattern.compile(System.getProperty("drill.only", ""));

  static Stream<Target> targets() {
    return Stream.concat(
            Target.FEW.stream(), ROUNDS == null ? Stream.empty() : Target.FURTHER.stream())
        .filter(target -> faults(target).findAny().isPresent());
  }

  private static Stream<Drill.Fault> faults(Target target) {
    return Stream.of(Drill.Fault.values())
        .filter(fault -> fault.reaches(target) && ONLY.matcher(target + " " + fault).find());
  }

  @ParameterizedTest
  @MethodSource("targets")
  void aTargetHoldsItsOldOrItsNewRowsAndNothingIsLeftOver(Target target, @TempDir Path folder)
      throws Exception {
    Drill drill = new Drill(folder, target, SEED);
    for (int round = 0; round < (ROUNDS == null ? 1 : ROUNDS); round++) {
      for (Drill.Fault fault : faults(target).toList()) {
        drill.round(fault);
      }
    }
    if (ROUNDS != null) {
      System.out.println(target + ": " + drill.outcomes());
    }
  }
}
