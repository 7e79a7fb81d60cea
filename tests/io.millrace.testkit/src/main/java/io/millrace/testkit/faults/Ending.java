package io.millrace.testkit.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.testkit.Result;
import java.util.regex.Pattern;

/**
 * What the caller of a run can tell.
 *
 * @param struck false if the run was over before the fault came
 * @param story when the fault came, and what the run printed
 */
record Ending(Ending.Status status, boolean struck, String story) {
  enum Status {
    SUCCEEDED,
    FAILED,
    UNKNOWN
  }

  /** How an error says that the target may have changed. */
  private static final Pattern DOUBT =
      Pattern.compile("not known whether|has no transactions|some of the files are in place");

  static Ending of(Result result, boolean struck, String moment) {
    String story = moment + ":\n" + result.err();
    if (result.exit() == 0) {
      return new Ending(Status.SUCCEEDED, struck, story);
    }
    assertThat(struck).as("a failure without a fault, at %s", story).isTrue();
    result.exits(1);
    return new Ending(
        DOUBT.matcher(result.err()).find() ? Status.UNKNOWN : Status.FAILED, true, story);
  }
}
