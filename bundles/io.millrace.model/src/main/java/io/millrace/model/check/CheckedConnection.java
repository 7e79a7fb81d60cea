package io.millrace.model.check;

import io.millrace.model.catalogue.ComponentType;
import io.millrace.model.plan.Plan;
import io.millrace.support.text.Template;

/**
 * One of a project's connections, checked outside any job, to be tested or browsed.
 *
 * @param plan has no steps; its parameters are the project's and, without a default, any others
 *     that the connection's macros name
 * @param type implements {@link ConnectionType}
 */
public record CheckedConnection(Plan plan, ComponentType type, Binding settings) {
  /** Makes the connection's record. */
  public interface Binding {
    /**
     * Expands the macros with their real values.
     *
     * @throws JobException if a value does not fit its setting
     */
    Record bind(Template.Resolver macros);
  }
}
