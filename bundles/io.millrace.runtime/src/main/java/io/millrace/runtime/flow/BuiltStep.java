package io.millrace.runtime.flow;

import io.millrace.api.Component;
import io.millrace.api.RunContext;
import io.millrace.api.Splits;
import io.millrace.api.data.Batch;
import io.millrace.api.data.Schema;
import io.millrace.api.settings.ErrorSettings;
import io.millrace.api.spread.Divisible;
import io.millrace.api.spread.Keyed;
import io.millrace.api.spread.Ordering;
import io.millrace.runtime.job.Scope;
import io.millrace.runtime.job.Step;
import java.util.List;

/** A step of a task's flow, whose settings are known. */
final class BuiltStep<S extends Record> extends Step<S> {
  private final S settings;
  private final ErrorSettings errorSettings;

  BuiltStep(
      String id,
      Component<S> component,
      S settings,
      ErrorSettings errorSettings,
      List<String> inputs,
      List<String> lookups) {
    super(id, "", component);
    this.settings = settings;
    this.errorSettings = errorSettings;
    inputs.forEach(this::from);
    lookups.forEach(this::lookup);
  }

  @Override
  public S settings(Scope scope) {
    return settings;
  }

  @Override
  public ErrorSettings errorSettings(Scope scope) {
    return errorSettings;
  }

  ErrorSettings errorSettings() {
    return errorSettings;
  }

  Splits openPart(Schema schema, Object part, RunContext context) throws Exception {
    return ((Divisible<S>) component()).openPart(settings, schema, part, context);
  }

  long[] hashes(Batch rows) {
    return ((Keyed<S>) component()).hashes(settings, rows);
  }

  int[] ranges(Batch rows, Batch bounds) {
    return ((Ordering<S>) component()).ranges(settings, rows, bounds);
  }
}
