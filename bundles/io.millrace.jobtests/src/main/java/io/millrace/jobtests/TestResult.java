package io.millrace.jobtests;

import io.millrace.model.Problem;
import io.millrace.runtime.Host;
import java.nio.file.Path;
import java.util.List;

/**
 * How one test went.
 *
 * @param differences none if it passed
 * @param recorded whether its expectations were rewritten
 * @param log what the job printed
 */
public record TestResult(
    Path file, String name, List<Problem> differences, boolean recorded, String log, long millis) {
  public boolean passed() {
    return differences.isEmpty();
  }

  /** The differences, each after the place in the test file that it concerns. */
  public String describe(Host host) {
    StringBuilder text = new StringBuilder();
    for (Problem difference : differences) {
      text.append(difference.spelt(host::show)).append('\n');
    }
    return text.toString();
  }
}
