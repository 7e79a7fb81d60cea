package io.millrace.runtime.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.api.JobException;
import io.millrace.api.control.Trait;
import io.millrace.api.data.Batch;
import io.millrace.api.data.DataType;
import io.millrace.api.expression.Expression;
import io.millrace.api.settings.Secret;
import io.millrace.runtime.job.ContextProperties;
import io.millrace.runtime.job.GlobalMap;
import io.millrace.runtime.job.Scope;
import io.millrace.runtime.job.Subjob;
import io.millrace.runtime.job.Variable;
import io.millrace.support.text.Names;
import io.millrace.support.text.SettingText;
import io.millrace.support.text.Template;
import io.millrace.support.text.TimeMacro;
import io.millrace.support.text.ValueText;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Gives generated code the run's context, macros and globals. */
public final class RunScope implements Scope, Template.Resolver {
  /** Thrown while the job is tried before it starts, for what only running it will give. */
  public static final class NotKnownYet extends RuntimeException {
    NotKnownYet() {
      super(null, null, false, false);
    }
  }

  private static final int LARGEST_MACRO_FILE = 1 << 20;

  /** It passes as a text and as a number. */
  private static final String STAND_IN = "1";

  private final Run run;
  private final ContextValues context;
  private final Map<String, Batch> iteratedRows = new ConcurrentHashMap<>();
  private final GlobalMap globalMap;
  private volatile boolean started;
  private boolean standIns;

  /**
   * Makes a scope.
   *
   * @param outer the scope that an iteration starts as
   */
  RunScope(Run run, @Nullable String contextSet, @Nullable RunScope outer) {
    this.run = run;
    context = new ContextValues(run.job(), contextSet, run.secrets(), this);
    globalMap = new GlobalMap(outer == null ? null : outer.globalMap);
    if (outer != null) {
      context.copy(outer.context);
      iteratedRows.putAll(outer.iteratedRows);
      started = true;
    }
  }

  public ContextValues parameters() {
    return context;
  }

  /** Ends the trial, in which globals and files that do not exist throw {@link NotKnownYet}. */
  public void start() {
    started = true;
  }

  /** For a run that never starts: a macro whose value is not known yet gives a stand-in. */
  public void allowStandIns() {
    standIns = true;
  }

  /** Makes a one-row batch the source of {@code ID.COLUMN}. */
  public void iterate(String component, Batch row) {
    iteratedRows.put(component, row);
  }

  public void endIteration(String component) {
    iteratedRows.remove(component);
  }

  @Override
  public String text(String key, String template, Expression... java) {
    return value(key, String.class, template, java);
  }

  @Override
  public String sql(String key, String template, Expression... java) {
    try {
      return Template.parse(template).expandSql(macros(key, java));
    } catch (IllegalArgumentException e) {
      throw new JobException(key + ": " + e.getMessage(), e);
    }
  }

  @Override
  public <T> T value(String key, Class<T> type, String template, Expression... java) {
    try {
      T value = SettingText.parse(type, Template.parse(template).expand(macros(key, java)));
      if (value instanceof Secret secret) {
        run.secrets().add(secret.reveal());
      }
      return value;
    } catch (IllegalArgumentException e) {
      throw new JobException(key + ": " + e.getMessage(), e);
    }
  }

  @Override
  public <T extends Number> T number(
      String key, Class<T> type, String template, long min, long max, Expression... java) {
    try {
      return SettingText.within(value(key, type, template, java), min, max);
    } catch (IllegalArgumentException e) {
      throw new JobException(key + ": " + e.getMessage(), e);
    }
  }

  @Override
  public @Nullable Object context(String name) {
    return context.value(name);
  }

  @Override
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // The generator knows the type.
  public <T> Variable<T> variable(String name) {
    Variable<T> variable = (Variable<T>) context.variable(name);
    if (!started && !contextMayChange()) {
      variable.get(); // A missing value is a wrong call.
    }
    return variable;
  }

  private boolean contextMayChange() {
    for (Subjob subjob : run.job().subjobs()) {
      if (subjob.has(Trait.CHANGES_CONTEXT)) {
        return true;
      }
    }
    return false;
  }

  @Override
  public ContextProperties contextProperties() {
    return context;
  }

  @Override
  public GlobalMap globalMap() {
    return globalMap;
  }

  @Override
  public String jobName() {
    return run.job().name();
  }

  @Override
  public String projectName() {
    return String.valueOf(run.project().getFileName());
  }

  @Override
  public String pid() {
    return run.id();
  }

  @Override
  public PrintStream out() {
    return new PrintStream(run.screen().data(), true, UTF_8);
  }

  @Override
  public void setOut(PrintStream out) {
    run.screen().redirect(out);
    System.setOut(out); // For routines, whose Java is not rewritten.
  }

  @Override
  public PrintStream err() {
    try {
      return run.sharedWithChildren()
          .get(
              ErrorLines.class,
              PrintStream.class,
              () -> new PrintStream(new ErrorLines(run.screen()), false, UTF_8));
    } catch (Exception e) {
      throw new IllegalStateException("making a stream cannot fail", e);
    }
  }

  private Template.Resolver macros(String key, Expression[] java) {
    if (java.length == 0 || standIns) {
      return this;
    }
    if (!started) {
      throw new NotKnownYet(); // The code may have side effects, so it runs once.
    }
    return new JavaMacros(key, java, this);
  }

  public DataType contextType(String name) {
    return context.parameter(name).type();
  }

  @Override
  public @Nullable Object global(String component, String name) {
    if (!started) {
      throw new NotKnownYet();
    }
    Batch row = iteratedRows.get(component);
    int column = row == null ? -1 : row.schema().indexOf(name);
    if (row != null && column >= 0) {
      return row.column(column).get(0);
    }
    Tally tally = run.tally(component);
    if (name.equals(Tally.ERROR_MESSAGE)) {
      return tally.errorMessage();
    }
    Map<String, @Nullable Object> published = tally.values();
    if (published.containsKey(name)) {
      return published.get(name);
    }
    if (name.startsWith("NB_") || tally.counters().containsKey(name)) {
      return tally.visible(name);
    }
    if (row != null) {
      throw new JobException(
          component + "." + name + " has no value here" + Names.hint(name, row.schema().names()));
    }
    return null; // The component did not run.
  }

  @Override
  public String resolve(Template.Macro macro) {
    try {
      return textOf(macro);
    } catch (RuntimeException e) {
      if (standIns) {
        return STAND_IN;
      }
      throw e;
    }
  }

  private String textOf(Template.Macro macro) {
    if (macro instanceof Template.Name name) {
      return name.name().equals(Template.PROJECT)
          ? run.project().toString()
          : context.text(name.name());
    }
    if (macro instanceof Template.Global global) {
      Object value = global(global.component(), global.name());
      return value == null ? "" : ValueText.format(value);
    }
    if (macro instanceof Template.Env variable) {
      String value = run.host().environment().get(variable.name());
      if (value == null) {
        throw new ContextValues.Missing(
            "the environment variable " + variable.name() + " is not set");
      }
      return value;
    }
    if (macro instanceof Template.File file) {
      return contents(run.host().path(file.path().expand(this)));
    }
    if (macro instanceof Template.Java) {
      throw new JobException("a ${java:...} macro works only in the settings of a job's component");
    }
    return ((TimeMacro) macro).at(run.now());
  }

  /** A file's text, without the line end that an editor or {@code echo} leaves. */
  private String contents(Path file) {
    if (!started && !Files.isRegularFile(file)) {
      throw new NotKnownYet(); // An earlier subjob may write it, and a pipe can be read only once.
    }
    try {
      if (Files.size(file) > LARGEST_MACRO_FILE) {
        throw new JobException(run.host().show(file) + " is over the 1 MB that a macro may read");
      }
      String text = Files.readString(file);
      int lineEnd = text.endsWith("\r\n") ? 2 : text.endsWith("\n") ? 1 : 0;
      return text.substring(0, text.length() - lineEnd);
    } catch (CharacterCodingException e) {
      throw new JobException(run.host().show(file) + " is not UTF-8 text", e);
    } catch (IOException e) {
      throw new JobException(Failures.describe(e), e);
    }
  }
}
