package io.millrace.runtime.flow;

import static java.util.Objects.requireNonNull;

import io.millrace.api.Output;
import io.millrace.api.Splits;
import io.millrace.api.data.Batch;
import io.millrace.runtime.state.Failures;
import io.millrace.runtime.state.Run;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Map;

/** The rows that wait for a catcher or collector whose subjob has not run yet. */
public final class Gathered {
  private final Run run;
  private final Map<String, HeldRows> byComponent = new HashMap<>();

  public Gathered(Run run) {
    this.run = run;
  }

  public synchronized void add(String component, Batch rows) {
    try {
      byComponent.putIfAbsent(component, new HeldRows(rows.schema(), run));
      requireNonNull(byComponent.get(component)).add(rows);
    } catch (IOException e) {
      throw ComponentFailure.of(component, e);
    }
  }

  public synchronized boolean hasRows(String component) {
    return byComponent.containsKey(component);
  }

  /** Hands a component's rows over, for the caller to close. */
  public synchronized Splits take(String component) throws IOException {
    HeldRows rows = byComponent.remove(component);
    return rows == null ? Splits.NONE : rows.replay(Output.MAIN);
  }

  /** Drops the rows that nothing took. */
  public synchronized void discard(String component) {
    try {
      take(component).close();
    } catch (IOException e) {
      run.note("while closing " + component + ": " + Failures.describe(e));
    }
  }

  public synchronized void discardAll() {
    for (String component : new ArrayList<>(byComponent.keySet())) {
      discard(component);
    }
  }
}
