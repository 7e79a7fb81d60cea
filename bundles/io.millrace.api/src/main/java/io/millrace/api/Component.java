package io.millrace.api;

import io.millrace.api.control.Trait;
import io.millrace.api.lineage.Tracer;

/**
 * One entry of the palette: a {@link Source}, {@link Transform}, {@link Sink} or {@link Action}.
 *
 * <p>A component is a public, stateless class with a {@link Palette} annotation, listed in {@code
 * META-INF/services/io.millrace.api.Component}. Its settings record is the only description of what
 * a job file may say about it; see {@link io.millrace.api.settings.Setting}.
 *
 * <p>Loading the class and calling {@link #plan} must need no client library, server, data file or
 * secret, because the studio and {@code check} do both without them.
 *
 * @param <S> the settings record
 */
public interface Component<S extends Record> {
  Class<S> settings();

  /**
   * Checks the settings against the input, and declares outputs and expressions. It is called when
   * the job is checked, and again, with every macro expanded, before the component is opened.
   */
  void plan(S settings, Planner planner);

  /**
   * Says where its columns come from, for {@code millrace lineage}. A component that only reads,
   * writes or passes on columns by their names has nothing to say.
   */
  default void trace(S settings, Tracer tracer) {}

  /** Whether it is one of the few that the job runs in a special way. */
  default boolean has(Trait trait) {
    return false;
  }
}
