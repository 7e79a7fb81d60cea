package io.millrace.api.control;

import io.millrace.api.Splits;
import java.io.IOException;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the components that steer or watch a job may ask of it. */
public interface Control {
  /** The most iterations of a loop that may run at one time. */
  int MOST_AT_ONCE = 1024;

  /** When the run really started, whatever {@code --now} says. */
  Instant started();

  /** The job's {@code globalMap}. */
  Map<String, @Nullable Object> globalMap();

  Set<String> contextNames();

  /**
   * Gives a context parameter a value, for a component that has {@link Trait#CHANGES_CONTEXT}.
   *
   * @throws JobException if there is no such parameter, or the text is not of its type
   */
  void setContext(String name, String text);

  /** Runs a job that {@code plan} declared, on this thread, to its end. */
  ChildJob.Outcome run(ChildJob call);

  /** Hands a {@link Catcher} or {@link Collector} its rows, once. */
  Splits gathered() throws IOException;

  /** Tells the job's catchers of a count of rows. */
  void measured(String name, long rows);

  /** Prints a line on standard error that is no warning. */
  void print(String line);

  /** Announces something that ends with the run. Equal ones count once. */
  void hold(Held held);

  /** What tells this iteration from others that may run at once; null outside such a loop. */
  @Nullable Object parallelIteration();

  /** Whether a text holds one of the run's secrets. */
  boolean holdsSecret(String text);
}
