package io.millrace.runtime.state;

import io.millrace.api.data.Batch;
import io.millrace.runtime.job.GlobalMap;
import io.millrace.runtime.job.Step;
import io.millrace.runtime.job.TalendDates;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Puts the components' results and the loops' rows in {@code globalMap}, as Talend does. */
public final class GlobalKeys {
  private final Run run;
  private final Step<?> step;
  private final List<Map.Entry<String, String>> furtherKeys;
  private final List<String> prefixes;

  public GlobalKeys(Run run, Step<?> step) {
    this.run = run;
    this.step = step;
    furtherKeys = run.tally(step.id()).globalKeys();
    prefixes = new ArrayList<>(step.aliases());
    prefixes.add(step.id());
  }

  /** The counters, the error message and the published values. */
  public void putResults() {
    Tally tally = run.tally(step.id());
    for (String counter : tally.counters().keySet()) {
      long count = tally.visible(counter);
      boolean narrow = run.job().hasTalendDialect() && count == (int) count;
      put(counter, narrow ? (Object) (int) count : (Object) count);
    }
    put(Tally.ERROR_MESSAGE, tally.errorMessage());
    for (Map.Entry<String, @Nullable Object> value : tally.values().entrySet()) {
      put(value.getKey(), value.getValue());
    }
  }

  /** The columns of a batch's only row. */
  public void putRow(Batch row) {
    for (int column = 0; column < row.schema().size(); column++) {
      put(row.schema().column(column).name(), row.column(column).get(0));
    }
  }

  private void put(String name, @Nullable Object value) {
    GlobalMap map = run.scope().globalMap();
    Object seen = run.job().hasTalendDialect() ? TalendDates.toJava(value) : value;
    for (String prefix : prefixes) {
      map.put(prefix + "_" + name, seen);
      map.put(prefix + "." + name, seen);
      for (Map.Entry<String, String> key : furtherKeys) {
        if (key.getValue().equals(name)) {
          map.put(key.getKey().replace("*", prefix), seen);
        }
      }
    }
  }
}
