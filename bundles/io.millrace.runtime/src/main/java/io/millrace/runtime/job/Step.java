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
  private final List<String> watchedAlone = new ArrayList<>();
  private final List<String> aliases = new ArrayList<>();
  private @Nullable String collectedLoop;
  private @Nullable String parallel;
  private int place;
  private boolean statistics;
  private boolean readsShared;
  private boolean conditional;
  private boolean varying;
  private @Nullable String impureCall;

  protected Step(String id, String type, Component<S> component) {
    this.id = id;
    this.type = type;
    this.component = component;
  }

  /** Makes a step that has another's ID, links and triggers. */
  protected Step(Step<?> original, Component<S> component) {
    this(original.id, original.type, component);
    inputs.addAll(original.inputs);
    lookups.addAll(original.lookups);
    predecessors.addAll(original.predecessors);
    watched.addAll(original.watched);
    watchedAlone.addAll(original.watchedAlone);
    aliases.addAll(original.aliases);
    parallel = original.parallel;
    statistics = original.statistics;
    readsShared = original.readsShared;
    conditional = original.conditional;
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

  protected final void onComponentError(String other) {
    watchedAlone.add(other);
  }

  /** Declares the loop in whose iterations a {@code Collector} makes its rows. */
  protected final void collectsFrom(String loop) {
    collectedLoop = loop;
    after(loop);
  }

  protected final void inParallel(String template) {
    parallel = template;
  }

  protected final void alias(String name) {
    aliases.add(name);
  }

  protected final void withStatistics() {
    statistics = true;
  }

  /** Declares that its Java reads what other code may change from row to row. */
  protected final void withSharedValues() {
    readsShared = true;
  }

  /** Declares that its settings have macros, or that it calls a job whose settings may. */
  protected final void varying() {
    varying = true;
  }

  /** Whether a run's values can make it ask for more than it did when it was compiled. */
  public final boolean variesByRun() {
    return varying;
  }

  /** Declares that an expression uses something which may have side effects. */
  protected final void rowByRow(String call) {
    impureCall = call;
  }

  final void place(int number) {
    place = number;
  }

  /** Its number among its subjob's components, in the file's order. */
  public final int place() {
    return place;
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

  /** The components whose own failure it handles, not that of the rest of their subjob. */
  public final List<String> watchedAlone() {
    return watchedAlone;
  }

  public final boolean handlesErrors() {
    return !watched.isEmpty() || !watchedAlone.isEmpty();
  }

  public final @Nullable String collectedLoop() {
    return collectedLoop;
  }

  /** How many iterations of its loop may run at once, as a text that may hold macros. */
  public final @Nullable String parallelism() {
    return parallel;
  }

  /** Its further names in {@code globalMap}. */
  public final List<String> aliases() {
    return aliases;
  }

  public final boolean hasStatistics() {
    return statistics;
  }

  public final boolean readsSharedValues() {
    return readsShared;
  }

  /** Why the component has to run a row at a time, or null. */
  public final @Nullable String impureCall() {
    return impureCall;
  }
}
