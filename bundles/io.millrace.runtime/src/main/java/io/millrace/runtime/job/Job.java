package io.millrace.runtime.job;

import static java.util.Objects.requireNonNull;

import io.millrace.api.JobException;
import io.millrace.api.data.DataType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the generator writes for a job file: its parameters and its subjobs, in running order. */
public abstract class Job {
  /**
   * A context parameter.
   *
   * @param defaultValue text that may hold macros; null if the run has to give a value
   */
  public record Parameter(
      String name, DataType type, boolean secret, @Nullable String defaultValue) {}

  private final String name;
  private final Map<String, Parameter> parameters = new LinkedHashMap<>();
  private final Map<String, Map<String, String>> contextSets = new LinkedHashMap<>();
  private final List<Subjob> subjobs = new ArrayList<>();
  private final Map<String, String> childClasses = new LinkedHashMap<>();
  private final Set<String> sensitive = new HashSet<>();
  private String fingerprint = "";
  private @Nullable String timeZone;
  private @Nullable Harness harness;
  private boolean talendJava;
  private boolean readsGlobalMap;

  protected Job(String name) {
    this.name = name;
  }

  protected final void parameter(String parameter, DataType type, @Nullable String defaultValue) {
    parameters.put(parameter, new Parameter(parameter, type, false, defaultValue));
  }

  protected final void secret(String parameter, @Nullable String defaultValue) {
    parameters.put(parameter, new Parameter(parameter, DataType.STRING, true, defaultValue));
    sensitive.add(parameter);
  }

  /** Declares that a plain parameter, or a value {@code ID.NAME}, ends up in a secret setting. */
  protected final void usedAsSecret(String name) {
    sensitive.add(name);
  }

  /** Whether a parameter or a value {@code ID.NAME} is a secret, or is used as one. */
  public final boolean isSensitive(String name) {
    return sensitive.contains(name);
  }

  /** What differs whenever the text of the job, its children or their routines does. */
  public final String fingerprint() {
    return fingerprint;
  }

  /** For whatever loads the job's classes. */
  public final void fingerprint(String ofSources) {
    fingerprint = ofSources;
  }

  /** Returns the values of a named context set, for the generated code to fill. */
  protected final Map<String, String> contextSet(String set) {
    contextSets.putIfAbsent(set, new LinkedHashMap<>());
    return requireNonNull(contextSets.get(set));
  }

  protected final void timeZone(String zone) {
    timeZone = zone;
  }

  /** Declares that the job's Java sees values as Talend's does. */
  protected final void talendDialect() {
    talendJava = true;
  }

  /** Declares that the job's Java names {@code globalMap}, which the run then has to fill. */
  protected final void withGlobalMap() {
    readsGlobalMap = true;
  }

  /** Declares a job that this one may run. Its class is loaded only if it does. */
  protected final void childJob(String child, String className) {
    childClasses.put(child, className);
  }

  /** Adds the next subjob, with its components in the file's order. */
  protected final void subjob(Step<?>... steps) {
    forEach(List.of(), steps);
  }

  /** Adds a subjob that is repeated for the rows of some components, outermost first. */
  protected final void forEach(List<String> loops, Step<?>... steps) {
    subjobs.add(new Subjob(loops, List.of(steps)));
  }

  public final String name() {
    return name;
  }

  public final Map<String, Parameter> parameters() {
    return parameters;
  }

  public final Map<String, Map<String, String>> contextSets() {
    return contextSets;
  }

  /** The zone's name, which may hold macros; null for the machine's. */
  public final @Nullable String timeZone() {
    return timeZone;
  }

  public final boolean hasTalendDialect() {
    return talendJava;
  }

  public final boolean hasGlobalMap() {
    return readsGlobalMap;
  }

  public final boolean hasChild(String child) {
    return childClasses.containsKey(child);
  }

  /** Loads a job that this one was compiled with. */
  public final Job loadChild(String child) {
    String className = childClasses.get(child);
    if (className == null) {
      throw new JobException(
          "the job '"
              + child
              + "' was not compiled with this one, which knows "
              + String.join(", ", childClasses.keySet())
              + "; add it to 'choices'");
    }
    try {
      return Class.forName(className, true, getClass().getClassLoader())
          .asSubclass(Job.class)
          .getConstructor()
          .newInstance();
    } catch (ReflectiveOperationException e) {
      throw new JobException("the job '" + child + "' cannot be loaded: " + e, e);
    }
  }

  public final void putUnderTest(Harness test) {
    harness = test;
  }

  /** Null unless a job test is running the job. */
  public final @Nullable Harness harness() {
    return harness;
  }

  public final List<Subjob> subjobs() {
    return subjobs;
  }
}
