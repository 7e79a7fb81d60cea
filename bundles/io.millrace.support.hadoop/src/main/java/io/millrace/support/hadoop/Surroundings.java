package io.millrace.support.hadoop;

import io.millrace.api.RunContext;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a session needs to know of the process that opens it. */
public interface Surroundings {
  /** A variable of the environment; null if it is unset or empty. */
  @Nullable String variable(String name);

  /** Resolves a local path against the working directory. */
  Path path(String path);

  void warn(String message);

  static Surroundings of(RunContext context) {
    return of(context::environment, context.path(""), context::warn);
  }

  static Surroundings of(
      Function<String, @Nullable String> environment, Path directory, Consumer<String> warnings) {
    return new Surroundings() {
      @Override
      public @Nullable String variable(String name) {
        String value = environment.apply(name);
        return value == null || value.isEmpty() ? null : value;
      }

      @Override
      public Path path(String path) {
        return directory.resolve(path).toAbsolutePath();
      }

      @Override
      public void warn(String message) {
        warnings.accept(message);
      }
    };
  }
}
