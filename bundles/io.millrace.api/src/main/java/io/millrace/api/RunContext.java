package io.millrace.api;

import io.millrace.api.control.Control;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.ZonedDateTime;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** What a running component may ask of its job. Every method may be called from any thread. */
public interface RunContext {
  String jobName();

  String componentId();

  /** The columns of the input; empty for a source or an action. */
  Schema input();

  /** The columns of a lookup link. */
  Schema lookup(String link);

  /** The columns of an output that {@code plan} declared. */
  Schema output(String name);

  /** Whether a link reads the named output, which may be {@link Output#REJECT}. */
  boolean isLinked(String output);

  /** Whether the job permits this component to find nothing to read. */
  boolean allowEmpty();

  /**
   * Whether this is a preview, a dry run or a job test, which must change nothing outside the job.
   */
  boolean isTrial();

  int threads();

  /**
   * Whether the component's expressions have side effects, so that all of one row's must run before
   * any of the next row's. Its input then comes a row at a time.
   */
  default boolean rowAtATime() {
    return false;
  }

  /** The run's one instant, in the job's time zone. */
  ZonedDateTime now();

  /** Resolves a path of the job against the working directory. */
  Path path(String path);

  /** A variable of the run's environment, for what an outside system's own tools read there. */
  default @Nullable String environment(String name) {
    return System.getenv(name);
  }

  /** The folder for what outlives a run. It may not exist yet. */
  Path stateDirectory();

  /** Returns a context parameter's Java value, or fails if the job has no such parameter. */
  @Nullable Object contextValue(String name);

  DataType contextType(String name);

  /** Standard output, which carries only data. Flush it when done, and do not close it. */
  OutputStream standardOutput();

  /** Prints a line on standard error now. */
  void warn(String message);

  /** Adds a line to the closing summary, such as which date pattern a file was found to use. */
  void note(String message);

  /** Adds to a counter that {@code plan} declared. */
  void count(String counter, long amount);

  /** Sets a value that {@code plan} declared, as an instance of its type's Java class. */
  void publish(String name, @Nullable Object value);

  /** Keeps a text out of all messages and reports. Every {@code Secret} setting already is. */
  void mask(String secret);

  /** Opens an account with the memory budget that all components which hold rows share. */
  Memory memory();

  /** Creates a temporary file of batches, which is gone when it is closed or the process ends. */
  Spill spill(Schema schema) throws IOException;

  /** The same, for a file that outlives the subjob: it is closed at the end of the run. */
  Spill spillForJob(Schema schema) throws IOException;

  /** Returns what the components of this subjob share under a key; closed when the subjob ends. */
  <T> T sharedInSubjob(Object key, Class<T> type, Callable<T> create) throws Exception;

  /** Returns what the components of this run share under a key; closed when the run ends. */
  <T> T sharedInJob(Object key, Class<T> type, Callable<T> create) throws Exception;

  /** Runs a step once all of the subjob's outputs have committed. */
  void afterCommit(Step step);

  /**
   * Runs a step, such as saving a position, once the subjob's rows have arrived wherever they go:
   * after its commit and its loops, or, if rows are kept for later subjobs, when the job has
   * succeeded.
   */
  void afterDelivery(Step step);

  /** Runs a step on another thread if the subjob fails or is stopped, to end a blocked call. */
  void onCancel(Step step);

  /** What steers and watches the job. */
  Control control();

  /** Work that may fail. */
  interface Step {
    void run() throws Exception;
  }
}
