package io.millrace.support.hadoop.files;

import io.millrace.api.Claim;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A staging folder's name, which tells a later run whose it was and how far that run had come.
 *
 * @param token a {@link Claim}'s
 */
record StagingName(String token, State state) {
  private static final String PREFIX = ".millrace-";
  private static final Pattern TOKEN = Pattern.compile(Claim.TOKEN);

  enum State {
    /** A later run removes it. */
    FILLING(".tmp"),
    /** A later run merges what is left of it. */
    SEALED(".commit"),
    /** A later run finishes it if something has been set aside, and else removes it. */
    SWAPPING(".swap");

    private final String ending;

    State(String ending) {
      this.ending = ending;
    }
  }

  static @Nullable StagingName parse(String name) {
    for (State state : State.values()) {
      if (name.startsWith(PREFIX) && name.endsWith(state.ending)) {
        String token = name.substring(PREFIX.length(), name.length() - state.ending.length());
        return new StagingName(token, state);
      }
    }
    return null;
  }

  /** The temporary files of Millrace's other components have such names too, with no claim. */
  boolean hasClaim() {
    return TOKEN.matcher(token).matches();
  }

  StagingName in(State other) {
    return new StagingName(token, other);
  }

  @Override
  public String toString() {
    return PREFIX + token + state.ending;
  }
}
