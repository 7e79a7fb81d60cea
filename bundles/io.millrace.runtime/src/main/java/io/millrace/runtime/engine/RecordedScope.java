package io.millrace.runtime.engine;

import static java.util.Objects.requireNonNull;

import io.millrace.api.data.DataType;
import io.millrace.api.expression.Expression;
import io.millrace.api.settings.Secret;
import io.millrace.runtime.job.ContextProperties;
import io.millrace.runtime.job.GlobalMap;
import io.millrace.runtime.job.Scope;
import io.millrace.runtime.job.Variable;
import java.io.PrintStream;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Builds a component's settings once on the driver, and the same again in a task, by giving the
 * same answers in the same order. A task so learns only the values that its own components use, and
 * no macro is expanded twice.
 */
public final class RecordedScope implements Scope {
  private final @Nullable Scope live;
  private final List<@Nullable Object> answers;
  private int replayed;
  private boolean portable = true;

  private RecordedScope(@Nullable Scope live, List<@Nullable Object> answers) {
    this.live = live;
    this.answers = answers;
  }

  public static RecordedScope recording(Scope live) {
    return new RecordedScope(live, new ArrayList<>());
  }

  public static Scope replaying(List<@Nullable Object> answers) {
    return new RecordedScope(null, answers);
  }

  public List<@Nullable Object> answers() {
    return answers;
  }

  /** Whether all that was asked for can be sent to a task. */
  public boolean isPortable() {
    return portable;
  }

  private @Nullable Object answer(Function<Scope, @Nullable Object> question) {
    if (live == null) {
      return answers.get(replayed++);
    }
    Object value = question.apply(live);
    portable &=
        value == null
            || value instanceof Enum
            || value instanceof DataType
            || value instanceof byte[]
            || (value instanceof Comparable
                && value instanceof Serializable
                && value.getClass().getName().startsWith("java."));
    answers.add(value);
    return value;
  }

  private String answerText(Function<Scope, @Nullable Object> question) {
    return (String) requireNonNull(answer(question));
  }

  private Scope driverOnly() {
    portable = false;
    return requireNonNull(live);
  }

  @Override
  public String text(String key, String template, Expression... java) {
    return answerText(scope -> scope.text(key, template, java));
  }

  @Override
  public String sql(String key, String template, Expression... java) {
    return answerText(scope -> scope.sql(key, template, java));
  }

  @Override
  public <T> T value(String key, Class<T> type, String template, Expression... java) {
    if (type == Secret.class) {
      return type.cast(
          new Secret(answerText(scope -> scope.value(key, Secret.class, template, java).reveal())));
    } else if (type == Charset.class) {
      return type.cast(
          Charset.forName(
              answerText(scope -> scope.value(key, Charset.class, template, java).name())));
    }
    return as(answer(scope -> scope.value(key, type, template, java)));
  }

  @Override
  public <T extends Number> T number(
      String key, Class<T> type, String template, long min, long max, Expression... java) {
    return as(answer(scope -> scope.number(key, type, template, min, max, java)));
  }

  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // Class.cast refuses primitives.
  private static <T> T as(@Nullable Object value) {
    return (T) requireNonNull(value);
  }

  @Override
  public @Nullable Object context(String name) {
    return answer(scope -> scope.context(name));
  }

  @Override
  public @Nullable Object global(String component, String name) {
    return answer(scope -> scope.global(component, name));
  }

  @Override
  public String jobName() {
    return answerText(Scope::jobName);
  }

  @Override
  public String projectName() {
    return answerText(Scope::projectName);
  }

  @Override
  public String pid() {
    return answerText(Scope::pid);
  }

  @Override
  public <T> Variable<T> variable(String name) {
    return driverOnly().variable(name);
  }

  @Override
  public ContextProperties contextProperties() {
    return driverOnly().contextProperties();
  }

  @Override
  public GlobalMap globalMap() {
    return driverOnly().globalMap();
  }

  @Override
  public PrintStream out() {
    return driverOnly().out();
  }

  @Override
  public void setOut(PrintStream out) {
    driverOnly().setOut(out);
  }

  @Override
  public PrintStream err() {
    return driverOnly().err();
  }
}
