package routines;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The rows that a child job's tBufferOutput hands to the tRunJob that ran it. */
public final class ReturnedRows {
  private static final Map<String, OfRun> BY_JOB = new HashMap<>();

  private record OfRun(Object run, List<@Nullable Object[]> rows) {}

  private ReturnedRows() {}

  /**
   * Adds a row, and forgets those of an earlier run that nobody took.
   *
   * @param run any object that only this run of the job has
   */
  @SuppressWarnings("ReferenceEquality") // Two runs' objects may well be equal.
  public static synchronized void add(String job, Object run, @Nullable Object[] row) {
    BY_JOB
        .compute(
            job,
            (key, old) -> old != null && old.run() == run ? old : new OfRun(run, new ArrayList<>()))
        .rows()
        .add(row);
  }

  public static synchronized List<@Nullable Object[]> take(String job) {
    OfRun last = BY_JOB.remove(job);
    return last == null ? List.of() : last.rows();
  }
}
