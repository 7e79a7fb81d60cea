package io.millrace.jobtests;

import io.millrace.api.Component;
import io.millrace.api.JobException;
import io.millrace.api.expression.Expression;
import io.millrace.api.settings.ErrorSettings;
import io.millrace.runtime.job.Scope;
import io.millrace.runtime.job.Step;
import io.millrace.runtime.state.Failures;
import java.lang.reflect.RecordComponent;
import java.nio.file.Path;
import java.util.function.Function;

/** A step of a job, with another component or other settings. */
final class Replacement<S extends Record> extends Step<S> {
  static final String PATH = "path";

  private final Step<?> original;
  private final Function<Scope, S> settings;

  private Replacement(Step<?> original, Component<S> component, Function<Scope, S> settings) {
    super(original, component);
    this.original = original;
    this.settings = settings;
  }

  static Step<?> by(StandIn standIn, Step<?> original) {
    return new Replacement<>(original, standIn, scope -> new StandIn.NoSettings());
  }

  /** The same source, reading another file. */
  static <S extends Record> Step<S> reading(Path file, Step<S> original) {
    return new Replacement<>(
        original,
        original.component(),
        scope -> withPath(original.component().settings(), original.settings(scope), file));
  }

  private static <S extends Record> S withPath(Class<S> type, S settings, Path file) {
    RecordComponent[] fields = type.getRecordComponents();
    Class<?>[] types = new Class<?>[fields.length];
    Object[] values = new Object[fields.length];
    try {
      for (int index = 0; index < fields.length; index++) {
        types[index] = fields[index].getType();
        values[index] =
            fields[index].getName().equals(PATH)
                ? file.toString()
                : fields[index].getAccessor().invoke(settings);
      }
      return type.getConstructor(types).newInstance(values);
    } catch (ReflectiveOperationException e) {
      throw new JobException("its path cannot be replaced: " + Failures.describe(e), e);
    }
  }

  @Override
  public S settings(Scope scope) {
    return settings.apply(scope);
  }

  @Override
  public ErrorSettings errorSettings(Scope scope) {
    return original.errorSettings(scope);
  }

  @Override
  public Expression when(Scope scope) {
    return original.when(scope);
  }
}
