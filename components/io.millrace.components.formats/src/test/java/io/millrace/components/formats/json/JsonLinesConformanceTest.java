package io.millrace.components.formats.json;

import io.millrace.testkit.conformance.Conformance;
import io.millrace.testkit.conformance.Refusal;
import java.util.Optional;

class JsonLinesConformanceTest extends Conformance {
  @Override
  protected String sink(String name) {
    return "type: FileOutputJson, path: " + name + ".jsonl.gz";
  }

  @Override
  protected String source(String name) {
    return "type: FileInputJson, path: " + name + ".jsonl.gz";
  }

  @Override
  protected Optional<Refusal> refusal() {
    return Optional.empty();
  }
}
