package io.millrace.components.formats.avro;

import io.millrace.testkit.conformance.Conformance;
import io.millrace.testkit.conformance.Refusal;
import java.util.Optional;

class AvroConformanceTest extends Conformance {
  @Override
  protected String sink(String name) {
    return "type: FileOutputAvro, timeUnit: nanos, path: " + name + ".avro";
  }

  @Override
  protected String source(String name) {
    return "type: FileInputAvro, path: " + name + ".avro";
  }

  @Override
  protected Optional<Refusal> refusal() {
    return Optional.of(Refusal.ofValue("timestamp", "2026-01-31T12:00:00", "9999-12-31T12:00:00"));
  }
}
