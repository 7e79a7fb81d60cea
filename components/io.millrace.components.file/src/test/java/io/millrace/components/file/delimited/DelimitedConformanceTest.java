package io.millrace.components.file.delimited;

import io.millrace.testkit.conformance.Conformance;
import io.millrace.testkit.conformance.Refusal;
import java.util.Optional;

class DelimitedConformanceTest extends Conformance {
  @Override
  protected String sink(String name) {
    return "type: FileOutputDelimited, path: " + name + ".csv";
  }

  @Override
  protected String source(String name) {
    return "type: FileInputDelimited, path: " + name + ".csv";
  }

  @Override
  protected Optional<Refusal> refusal() {
    return Optional.of(Refusal.ofValue("string", "Nunez", "Núñez").with("encoding: US-ASCII"));
  }
}
