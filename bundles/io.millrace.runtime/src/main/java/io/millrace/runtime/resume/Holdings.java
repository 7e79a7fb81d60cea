package io.millrace.runtime.resume;

import io.millrace.api.Component;
import io.millrace.api.control.Held;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** What a job's components hold that ends with the run. Any thread may use it. */
public final class Holdings {
  /** Each with the number of the outermost subjob that made it. */
  private final Map<Held, Integer> makers = new LinkedHashMap<>();

  private int subjob;

  synchronized void enter(int outermostSubjob) {
    subjob = outermostSubjob;
  }

  public synchronized void add(Held held) {
    makers.put(held, subjob);
  }

  /** Whether a component's work would be lost if the run ended now. */
  public synchronized boolean isUnsaved(String component) {
    for (Held held : makers.keySet()) {
      if (held.unsaved().contains(component)) {
        return true;
      }
    }
    return false;
  }

  /** Returns a component whose unsaved work matters to a later one, or null. */
  synchronized @Nullable String unsavedFor(Component<?> later) {
    for (Held held : makers.keySet()) {
      Collection<String> unsaved = held.unsaved();
      if (!unsaved.isEmpty() && held.mattersTo(later)) {
        return unsaved.iterator().next();
      }
    }
    return null;
  }

  synchronized Set<Integer> toBeRemade() {
    Set<Integer> subjobs = new TreeSet<>();
    for (Map.Entry<Held, Integer> held : makers.entrySet()) {
      if (held.getKey().isToBeRemade()) {
        subjobs.add(held.getValue());
      }
    }
    return subjobs;
  }
}
