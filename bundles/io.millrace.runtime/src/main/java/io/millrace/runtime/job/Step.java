package io.millrace.runtime.job;

import io.millrace.api.Component;
import io.millrace.api.expression.Expression;
import io.millrace.api.settings.ErrorSettings;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the generator writes for one component: its links, and how to build its settings.
 *
 * @param <S> the component's settings record
 */
public abstract class Step<S extends Record> {
  private final String id;
  private final String type;
  private final Component<S> component;
  private final List<String> inputs = new ArrayList<>();
  private final List<String> lookups = new ArrayList<>();
  private final List<String> predecessors = new ArrayList<>();
  private final List<String> watched = new ArrayList<>();
  private boolean conditional;
  private @Nullable String impureCall;

  protected Step(String id, String type, Component<S> component) {
    this.id = id;
    this.type = type;
    this.component = component;
  }

  /** Builds the settings, when the subjob starts. */
  public abstract S settings(Scope scope);

  public ErrorSettings errorSettings(Scope scope) {
    return ErrorSettings.DEFAULTS;
  }

  /** Builds the {@code when} trigger of a step that is {@link #conditional}. */
  public Expression when(Scope scope) {
    throw new IllegalStateException(id + " has no condition");
  }

  protected final void conditional() {
    conditional = true;
  }

  public final boolean isConditional() {
    return conditional;
  }

  protected final void from(String link) {
    inputs.add(link);
  }

  protected final void lookup(String link) {
    lookups.add(link);
  }

  protected final void after(String other) {
    predecessors.add(other);
  }

  protected final void onError(String other) {
    watched.add(other);
  }

  /** Declares that an expression uses something which may have side effects. */
  protected final void rowByRow(String call) {
    impureCall = call;
  }

  public final String id() {
    return id;
  }

  public final String type() {
    return type;
  }

  public final Component<S> component() {
    return component;
  }

  public final List<String> inputs() {
    return inputs;
  }

  public final List<String> lookups() {
    return lookups;
  }

  /** The components that {@code after} names. */
  public final List<String> predecessors() {
    return predecessors;
  }

  /** The components that {@code onError} names. */
  public final List<String> watched() {
    return watched;
  }

  /** Why the component has to run a row at a time, or null. */
  public final @Nullable String impureCall() {
    return impureCall;
  }
}
