package io.millrace.runtime.engine;

import io.millrace.runtime.UsageException;
import io.millrace.runtime.job.Step;
import io.millrace.runtime.state.Run;
import java.util.List;
import java.util.ServiceLoader;
import java.util.StringJoiner;

/** Runs parts of jobs in other processes. It is listed in {@code META-INF/services}. */
public interface Engine {
  String LOCAL = "local";

  /** What {@code --engine} calls it. */
  String name();

  /** Returns the workers for one subjob. Nothing is started before they are first given work. */
  Workers open(Run run, List<Step<?>> subjob) throws Exception;

  /**
   * Finds an installed engine.
   *
   * @throws UsageException if there is none of that name
   */
  static Engine named(String name) {
    StringJoiner known = new StringJoiner(", ").add(LOCAL);
    for (Engine engine : ServiceLoader.load(Engine.class, Engine.class.getClassLoader())) {
      if (engine.name().equalsIgnoreCase(name)) {
        return engine;
      }
      known.add(engine.name());
    }
    throw new UsageException("there is no engine '" + name + "'; this Millrace has: " + known);
  }
}
