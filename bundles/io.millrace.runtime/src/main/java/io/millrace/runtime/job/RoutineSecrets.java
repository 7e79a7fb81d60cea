package io.millrace.runtime.job;

import io.millrace.api.JobException;
import io.millrace.runtime.state.Secrets;

/** Gives secrets to routines, which see no run's context. */
public final class RoutineSecrets {
  private RoutineSecrets() {}

  /** Returns an environment variable, which no run of this process shows from now on. */
  public static String read(String variable) {
    String value = System.getenv(variable);
    if (value == null) {
      throw new JobException("the environment variable " + variable + " is not set");
    }
    Secrets.OF_PROCESS.add(value);
    return value;
  }
}
