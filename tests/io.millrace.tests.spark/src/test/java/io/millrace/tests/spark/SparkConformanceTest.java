package io.millrace.tests.spark;

import io.millrace.testkit.conformance.Conformance;
import io.millrace.testkit.conformance.Refusal;
import io.millrace.testkit.conformance.Sample;
import java.util.Optional;
import java.util.Set;

class SparkConformanceTest extends Conformance {
  @Override
  protected String sink(String name) {
    return "type: SparkOutput, actionOnTable: dropIfExistsAndCreate, table: "
        + name
        + ", "
        + Sparks.CONNECTION;
  }

  @Override
  protected String source(String name) {
    return "type: SparkInput, table: " + name + ", " + Sparks.CONNECTION;
  }

  @Override
  protected Optional<Refusal> refusal() {
    return Optional.of(
        Refusal.ofValue("timestamp", "2026-01-31T12:00:00", "2026-01-31T12:00:00.000000001"));
  }

  @Override
  protected Set<Sample> lacks() {
    return Set.of(Sample.NANOSECONDS);
  }
}
