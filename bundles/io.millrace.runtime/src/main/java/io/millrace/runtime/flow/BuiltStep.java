package io.millrace.runtime.flow;

import io.millrace.api.Component;
import io.millrace.api.RunContext;
import io.millrace.api.Sink;
import io.millrace.api.Splits;
import io.millrace.api.data.Batch;
import io.millrace.api.data.Schema;
import io.millrace.api.settings.ErrorSettings;
import io.millrace.api.spread.Divisible;
import io.millrace.api.spread.Joining;
import io.millrace.api.spread.Keyed;
import io.millrace.api.spread.Ordering;
import io.millrace.api.spread.Shareable;
import io.millrace.runtime.job.Scope;
import io.millrace.runtime.job.Step;
import java.io.Serializable;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A step whose settings are known, and what an engine asks of its component. */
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

  static <S extends Record> BuiltStep<S> of(Step<S> step, Scope scope) {
    return of(step, step.settings(scope), step.errorSettings(scope));
  }

  static <S extends Record> BuiltStep<S> of(Step<S> step, S settings, ErrorSettings errors) {
    return new BuiltStep<>(
        step.id(), step.component(), settings, errors, step.inputs(), step.lookups());
  }

  BuiltStep<S> with(S otherSettings) {
    return of(this, otherSettings, errorSettings);
  }

  BuiltStep<S> standIn(Component<S> other) {
    return new BuiltStep<>(id(), other, settings, errorSettings, inputs(), lookups());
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

  Sink.Writer<?> openPart(Serializable plan, RunContext context, Shareable.Handover driver)
      throws Exception {
    return ((Shareable<S>) component()).openPart(settings, plan, context, driver);
  }

  boolean hasKeys() {
    return ((Keyed<S>) component()).hasKeys(settings);
  }

  long[] hashes(Batch rows) {
    return ((Keyed<S>) component()).hashes(settings, rows);
  }

  BuiltStep<S> carrying(Schema input) {
    return with(((Keyed<S>) component()).carrying(settings, input, Places.columnName(input)));
  }

  Keyed.@Nullable Halves<S> halves(Schema input) {
    return component() instanceof Keyed<S> keyed ? keyed.halves(settings, input) : null;
  }

  Joining.@Nullable Key key(String link, Schema input, Function<String, Schema> lookups) {
    return component() instanceof Joining<S> join ? join.key(settings, link, input, lookups) : null;
  }

  Batch sorted(Batch sample) {
    return ((Ordering<S>) component()).sorted(settings, sample);
  }

  int[] ranges(Batch rows, Batch bounds) {
    return ((Ordering<S>) component()).ranges(settings, rows, bounds);
  }
}
