package io.millrace.jobtests;

import io.millrace.api.data.Schema;
import io.millrace.model.yaml.Pair;
import io.millrace.model.yaml.Scalar;
import io.millrace.runtime.Status;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One test of a test file. A component of a child job is named {@code CALLER/ID}.
 *
 * @param options for the run, as on a command line
 * @param real the sinks and actions that do their work
 * @param status null if the test states none
 * @param error a part of the message that the job must fail with
 */
record JobTest(
    Scalar name,
    List<String> options,
    List<Given> given,
    List<Scalar> real,
    List<Expected> expected,
    @Nullable Status status,
    @Nullable Scalar error) {

  /**
   * What stands in for a component.
   *
   * @param file what the component itself reads instead of its path
   * @param values its counters, and what it publishes
   * @param fails the message that it fails with
   */
  record Given(
      Scalar component,
      Table table,
      @Nullable Schema schema,
      @Nullable Scalar file,
      List<Pair> values,
      @Nullable String fails) {}

  /** What a sink must take, or an output give. */
  record Expected(Scalar link, Table table, boolean anyOrder, List<Pair> counters) {
    /** An entry that states nothing but counters leaves the rows open. */
    boolean concernsRows() {
      return table.rows() != null || counters.isEmpty() || !table.columns().isEmpty();
    }
  }
}
