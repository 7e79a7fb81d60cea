package io.millrace.runtime.resume;

import io.millrace.runtime.state.ContextValues;
import io.millrace.runtime.state.Run;
import io.millrace.runtime.state.Tally;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The values that later subjobs can read of a run, to JSON and back. No secret is among them. */
final class Snapshot {
  private Snapshot() {}

  /** Whether a parameter's value must stay out of every file. */
  static boolean isWithheld(Run run, String name, @Nullable Object value) {
    return run.job().isSensitive(name)
        || (value != null && SavedValue.mayHoldSecret(value.toString(), run.secrets()));
  }

  /** Returns the context, the globals, and the counters of all components but some. */
  static Map<String, Object> take(Run run, Set<String> leftOut) throws SavedValue.Unsavable {
    Map<String, Object> tallies = new LinkedHashMap<>();
    for (Map.Entry<String, Tally> component : run.tallies().entrySet()) {
      if (component.getValue().hasStarted() && !leftOut.contains(component.getKey())) {
        tallies.put(component.getKey(), take(run, component.getKey(), component.getValue()));
      }
    }
    Map<String, Object> texts = new LinkedHashMap<>();
    for (Map.Entry<String, String> text : run.scope().parameters().settledTexts().entrySet()) {
      if (!isWithheld(run, text.getKey(), text.getValue())) {
        texts.put(text.getKey(), text.getValue());
      }
    }
    Map<String, @Nullable Object> assigned = new LinkedHashMap<>();
    for (Map.Entry<String, @Nullable Object> value :
        run.scope().parameters().assignedValues().entrySet()) {
      if (!isWithheld(run, value.getKey(), value.getValue())) {
        assigned.put(value.getKey(), value.getValue());
      }
    }
    Map<String, Object> snapshot = new LinkedHashMap<>();
    snapshot.put("context", texts);
    snapshot.put("assigned", saved(run, "context.", assigned));
    snapshot.put("components", tallies);
    snapshot.put("globalMap", saved(run, "globalMap's ", run.scope().globalMap()));
    return snapshot;
  }

  private static Map<String, @Nullable Object> take(Run run, String id, Tally tally)
      throws SavedValue.Unsavable {
    Path rejects = tally.rejectsFile();
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    fields.put("type", tally.type());
    fields.put("counters", tally.counters());
    fields.put("outputs", tally.outputs());
    fields.put("nanos", tally.busyNanos().get());
    fields.put("error", tally.errorMessage());
    fields.put("rejects", rejects == null ? null : rejects.toString());
    // What a child job published ended with it.
    fields.put("values", id.contains("/") ? Map.of() : saved(run, id + ".", tally.values()));
    return fields;
  }

  private static Map<String, @Nullable Object> saved(
      Run run, String prefix, Map<String, @Nullable Object> values) throws SavedValue.Unsavable {
    Map<String, @Nullable Object> saved = new LinkedHashMap<>();
    for (Map.Entry<String, @Nullable Object> value : values.entrySet()) {
      String name = prefix + value.getKey();
      if (run.job().isSensitive(name)) {
        throw new SavedValue.Unsavable(name + " is used as a secret, which is never saved");
      }
      saved.put(value.getKey(), SavedValue.format(value.getValue(), name, run.secrets()));
    }
    return saved;
  }

  /** Puts back the context and the globals. */
  static void restoreValues(Map<?, ?> snapshot, Run run) {
    ContextValues context = run.scope().parameters();
    part(snapshot, "context")
        .forEach((name, text) -> context.setProperty(name.toString(), text.toString()));
    part(snapshot, "assigned")
        .forEach((name, value) -> context.assign(name.toString(), SavedValue.parse(value)));
    part(snapshot, "globalMap")
        .forEach(
            (key, value) -> run.scope().globalMap().put(key.toString(), SavedValue.parse(value)));
  }

  static void restoreCounters(Map<?, ?> snapshot, Run run) {
    Map<?, ?> components = part(snapshot, "components");
    for (Object id : components.keySet()) {
      Map<?, ?> fields = part(components, id);
      Tally tally = run.tally(id.toString(), String.valueOf(fields.get("type")));
      tally.start();
      part(fields, "counters")
          .forEach((name, count) -> tally.counter(name.toString()).set(number(count)));
      part(fields, "outputs")
          .forEach((name, count) -> tally.output(name.toString()).set(number(count)));
      part(fields, "values")
          .forEach((name, value) -> tally.publish(name.toString(), SavedValue.parse(value)));
      tally.busyNanos().set(number(fields.get("nanos")));
      if (fields.get("error") instanceof String error) {
        tally.errorMessage(error);
      }
      if (fields.get("rejects") instanceof String file) {
        tally.rejectsFile(Path.of(file));
      }
    }
  }

  static Map<?, ?> part(Map<?, ?> fields, Object key) {
    return fields.get(key) instanceof Map<?, ?> part ? part : Map.of();
  }

  static long number(@Nullable Object value) {
    return value instanceof Number number ? number.longValue() : 0;
  }
}
