package io.millrace.components.ojai;

import io.millrace.testkit.conformance.Conformance;
import io.millrace.testkit.conformance.Refusal;
import io.millrace.testkit.conformance.Sample;
import java.util.Optional;
import java.util.Set;

class OjaiConformanceTest extends Conformance {
  @Override
  protected String sink(String name) {
    return "type: OjaiOutput, actionOnTable: dropIfExistsAndCreate, table: " + name;
  }

  @Override
  protected String source(String name) {
    return "type: OjaiInput, table: " + name;
  }

  @Override
  protected String key() {
    return "_id";
  }

  @Override
  protected Optional<Refusal> refusal() {
    return Optional.of(Refusal.ofDuplicateKey());
  }

  @Override
  protected Set<Sample> lacks() {
    return Set.of(Sample.MICROSECONDS, Sample.NANOSECONDS);
  }
}
