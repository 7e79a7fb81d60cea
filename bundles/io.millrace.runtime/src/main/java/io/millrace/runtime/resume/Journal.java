package io.millrace.runtime.resume;

import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Notes the points from which a run can be resumed, and whether anything has changed for good since
 * the last. Any thread may use it. Until it is given a file it notes nothing.
 */
public final class Journal {
  private @Nullable JournalFile file;
  private @Nullable IOException failure;
  private boolean durable;
  private boolean frozen;
  private int changes;
  private boolean committed;

  synchronized void start(JournalFile opened, boolean durably) {
    file = opened;
    durable = durably;
  }

  /**
   * To be called before a component changes something for good.
   *
   * @param commit whether it is a transaction's commit, which is worth waiting for the disk for
   */
  public synchronized void changing(String component, boolean commit) {
    committed |= commit;
    if (changes++ == 0) {
      write(Map.of("changing", component), commit && durable);
    }
  }

  /** Takes a call of {@link #changing} back. */
  public synchronized void unchanged() {
    if (--changes == 0) {
      write(Map.of("unchanged", true), false);
    }
  }

  synchronized boolean hasChanges() {
    return changes > 0;
  }

  synchronized boolean hasCommits() {
    return committed;
  }

  synchronized void point(Map<String, ?> point) {
    write(point, false);
    changes = 0;
    committed = false;
  }

  /** What follows a failure, such as its handlers, is no progress. */
  synchronized void freeze() {
    frozen = true;
  }

  synchronized boolean isWriting() {
    return file != null && !frozen;
  }

  synchronized @Nullable IOException failure() {
    return failure;
  }

  synchronized void write(Map<String, ?> entry, boolean durably) {
    if (file == null || frozen) {
      return;
    }
    try {
      file.append(entry, durably);
    } catch (IOException e) {
      failure = e;
      frozen = true;
      try {
        file.clear(); // A journal with a gap would have work repeated.
      } catch (IOException also) {
        e.addSuppressed(also);
      }
    }
  }
}
