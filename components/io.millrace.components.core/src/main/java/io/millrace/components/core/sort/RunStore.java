package io.millrace.components.core.sort;

import io.millrace.api.Memory;
import io.millrace.api.RunContext;
import io.millrace.api.Spill;
import io.millrace.api.data.Schema;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The finished runs of a sort, and the memory and files that they lie in. Threads share it. */
final class RunStore implements Closeable {
  private final RunContext context;
  private final Schema schema;
  private final long mostHeld;
  private final Memory memory;
  private final List<Run> runs = new ArrayList<>();
  private final List<Spill> spills = new ArrayList<>();
  private @Nullable Spill current;
  private long held;

  RunStore(RunContext context, Schema schema, long mostHeld, Memory memory) {
    this.context = context;
    this.schema = schema;
    this.mostHeld = mostHeld;
    this.memory = memory;
  }

  /** Returns an empty run for rows of this size, on the heap if there is room. */
  synchronized Run newRun(long rowBytes) throws IOException {
    // The blocks' own objects add up to an eighth.
    long bytes = rowBytes + rowBytes / 8;
    if (held + bytes <= mostHeld && memory.tryReserve(bytes)) {
      held += bytes;
      return new Run.OnHeap(memory, bytes);
    }
    return newRunOnDisk();
  }

  synchronized Run newRunOnDisk() throws IOException {
    if (current == null) {
      current = context.spill(schema);
      spills.add(current);
    }
    return new Run.OnDisk(current);
  }

  /** Takes a finished run, and returns how many there are. */
  synchronized int add(Run run) {
    runs.add(run);
    return runs.size();
  }

  /**
   * Hands over all runs, while none is being read or written. Files that hold none of them are
   * deleted, and later runs go into a new one, so that the same can happen to these runs' files.
   */
  synchronized List<Run> takeAll() throws IOException {
    for (Iterator<Spill> files = spills.iterator(); files.hasNext(); ) {
      Spill spill = files.next();
      if (runs.stream().noneMatch(run -> run.isIn(spill))) {
        files.remove();
        spill.close();
      }
    }
    current = null;
    List<Run> taken = new ArrayList<>(runs);
    runs.clear();
    return taken;
  }

  @Override
  public synchronized void close() throws IOException {
    runs.clear();
    takeAll();
  }
}
