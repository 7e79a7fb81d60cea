package io.millrace.runtime.state;

import static java.util.Objects.requireNonNull;

import io.millrace.api.JobException;
import io.millrace.api.data.Kind;
import io.millrace.api.data.ValueException;
import io.millrace.api.data.Values;
import io.millrace.runtime.UsageException;
import io.millrace.runtime.job.ContextProperties;
import io.millrace.runtime.job.Job;
import io.millrace.runtime.job.TalendDates;
import io.millrace.runtime.job.Variable;
import io.millrace.support.text.Names;
import io.millrace.support.text.Template;
import io.millrace.support.text.ValueText;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The context parameters of a run. A default's macros expand when it is first needed. */
public final class ContextValues implements ContextProperties {
  /** A value that the call or the environment does not give. */
  public static final class Missing extends JobException {
    Missing(String message) {
      super(message);
    }
  }

  private final Job job;
  private final @Nullable String setName;
  private final Map<String, String> chosenSet;
  private final Secrets secrets;
  private final Template.Resolver macros;
  private final Map<String, String> texts = new HashMap<>();

  /** The parameters whose text was expanded from macros, and so may follow a change of another. */
  private final Set<String> derived = new HashSet<>();

  /** The parameters that something gave a text, in place of their default. */
  private final Set<String> given = new HashSet<>();

  private final Map<String, Cell> cells = new HashMap<>();

  ContextValues(Job job, @Nullable String setName, Secrets secrets, Template.Resolver macros) {
    this.job = job;
    this.setName = setName;
    this.secrets = secrets;
    this.macros = macros;
    Map<String, String> set = setName == null ? Map.of() : job.contextSets().get(setName);
    // Talend's start scripts always pass --context=Default.
    if (set == null && !"Default".equalsIgnoreCase(setName)) {
      throw new UsageException(
          "job "
              + job.name()
              + " has no context set '"
              + setName
              + "'"
              + Names.hint(String.valueOf(setName), job.contextSets().keySet()));
    }
    chosenSet = set == null ? Map.of() : set;
  }

  /** The named set that was chosen, if any. */
  public @Nullable String setName() {
    return setName;
  }

  public Job.Parameter parameter(String name) {
    Job.Parameter parameter = job.parameters().get(name);
    if (parameter == null) {
      throw new UsageException(
          "job "
              + job.name()
              + " has no context parameter '"
              + name
              + "'"
              + Names.hint(name, job.parameters().keySet()));
    }
    return parameter;
  }

  @Override
  public boolean containsKey(String name) {
    return job.parameters().containsKey(name);
  }

  @Override
  public Set<String> stringPropertyNames() {
    return Collections.unmodifiableSet(job.parameters().keySet());
  }

  @Override
  public @Nullable String getProperty(String name) {
    return containsKey(name) ? text(name) : null;
  }

  @Override
  public synchronized void setProperty(String name, String text) {
    forgetDerived();
    keep(parameter(name), text);
    given.add(name);
    Cell cell = cells.get(name);
    if (cell != null) {
      cell.assigned = false;
      cell.loaded = false;
    }
  }

  /** The texts that are known so far and follow no other parameter, but for assigned values. */
  public synchronized Map<String, String> settledTexts() {
    Map<String, String> settled = new HashMap<>(texts);
    settled.keySet().removeAll(derived);
    settled.keySet().removeAll(assignedValues().keySet());
    return settled;
  }

  /** The values that the job's Java has assigned. */
  public synchronized Map<String, @Nullable Object> assignedValues() {
    Map<String, @Nullable Object> values = new HashMap<>();
    for (Cell cell : cells.values()) {
      if (cell.assigned) {
        values.put(cell.name, cell.value);
      }
    }
    return values;
  }

  /** The texts and values that stand in place of defaults. */
  public synchronized Map<String, @Nullable Object> givenValues() {
    Map<String, @Nullable Object> values = new HashMap<>(texts);
    values.keySet().retainAll(given);
    values.putAll(assignedValues());
    return values;
  }

  /** Gives a parameter one of {@link #assignedValues}. */
  public void assign(String name, @Nullable Object value) {
    cell(name).take(value);
  }

  /** Starts as another run of the same job stands now. */
  void copy(ContextValues other) {
    synchronized (other) {
      texts.putAll(other.texts);
      derived.addAll(other.derived);
      for (Cell cell : other.cells.values()) {
        if (cell.assigned) {
          cell(cell.name).take(cell.value);
        }
      }
    }
  }

  /** Takes a calling job's value for each parameter that it has a value for. */
  public void inherit(ContextValues caller) {
    for (Job.Parameter own : job.parameters().values()) {
      try {
        Job.Parameter theirs = caller.job.parameters().get(own.name());
        if (theirs != null && theirs.type().equals(own.type()) && caller.isAssigned(own.name())) {
          cell(own.name()).take(inJava(caller.value(own.name())));
        } else if (theirs != null) {
          setProperty(own.name(), caller.text(own.name()));
        }
      } catch (Missing unset) {
        // The child's own default stands.
      }
    }
  }

  private synchronized boolean isAssigned(String name) {
    Cell cell = cells.get(name);
    return cell != null && cell.assigned;
  }

  synchronized String text(String name) {
    if (isAssigned(name)) {
      Object value = value(name);
      return value == null ? "" : ValueText.format(value);
    }
    String known = texts.get(name);
    if (known != null) {
      return known;
    }
    Job.Parameter parameter = parameter(name);
    String stated = chosenSet.getOrDefault(name, parameter.defaultValue());
    if (stated == null) {
      throw new Missing(
          "the context parameter '"
              + name
              + "' has no value; give one with --set "
              + name
              + "=...");
    }
    Template template = Template.parse(stated);
    String text = keep(parameter, template.expand(macros));
    for (Template.Macro macro : template.macros()) {
      if (macro instanceof Template.Name) {
        derived.add(name);
      }
    }
    return text;
  }

  synchronized @Nullable Object value(String name) {
    Job.Parameter parameter = parameter(name);
    if (!isAssigned(name)) {
      return parse(parameter, text(name));
    }
    Object value = cell(name).value;
    if (value instanceof java.util.Date) {
      value = TalendDates.toColumn(value, parameter.type().kind());
    }
    if (parameter.secret() && value != null) {
      secrets.add(value.toString());
    }
    try {
      return value == null ? null : Values.fit(parameter.type(), value);
    } catch (ValueException e) {
      throw misfit(parameter, e);
    }
  }

  Variable<?> variable(String name) {
    return cell(name);
  }

  private synchronized Cell cell(String name) {
    cells.putIfAbsent(name, new Cell(name));
    return requireNonNull(cells.get(name));
  }

  private @Nullable Object inJava(@Nullable Object value) {
    return job.hasTalendDialect() ? TalendDates.toJava(value) : value;
  }

  private void forgetDerived() {
    for (String name : derived) {
      texts.remove(name);
      Cell cell = cells.get(name);
      if (cell != null && !cell.assigned) {
        cell.loaded = false;
      }
    }
    derived.clear();
  }

  private String keep(Job.Parameter parameter, String text) {
    if (parameter.secret()) {
      secrets.add(text);
    }
    Object value = parse(parameter, text);
    String canonical =
        value == null ? "" : parameter.type().kind().isNumber() ? text.strip() : text;
    texts.put(parameter.name(), canonical);
    return canonical;
  }

  private static @Nullable Object parse(Job.Parameter parameter, String text) {
    try {
      return text.isEmpty() && parameter.type().kind() != Kind.STRING
          ? null
          : ValueText.parse(parameter.type(), text);
    } catch (ValueException e) {
      throw misfit(parameter, e);
    }
  }

  private static UsageException misfit(Job.Parameter parameter, ValueException cause) {
    return new UsageException("context parameter " + parameter.name() + ": " + cause.getMessage());
  }

  /** Once Java has assigned it, it holds the parameter's value in place of {@link #texts}. */
  private final class Cell extends Variable<Object> {
    private final String name;
    private volatile boolean loaded;
    private boolean assigned;

    Cell(String name) {
      this.name = name;
    }

    @Override
    public @Nullable Object get() {
      if (!loaded) {
        synchronized (ContextValues.this) {
          value = inJava(value(name));
          loaded = true;
        }
      }
      return value;
    }

    @Override
    public Variable<Object> assign() {
      try {
        take(get());
      } catch (Missing unset) {
        take(null);
      }
      return this;
    }

    void take(@Nullable Object given) {
      synchronized (ContextValues.this) {
        value = given;
        assigned = true;
        loaded = true;
        forgetDerived();
      }
    }
  }
}
