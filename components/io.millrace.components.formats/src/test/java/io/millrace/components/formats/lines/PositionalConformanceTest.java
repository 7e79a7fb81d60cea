package io.millrace.components.formats.lines;

import io.millrace.testkit.conformance.Conformance;
import io.millrace.testkit.conformance.Refusal;
import io.millrace.testkit.conformance.Sample;
import java.util.Optional;
import java.util.Set;

class PositionalConformanceTest extends Conformance {
  @Override
  protected String sink(String name) {
    return "type: FileOutputPositional, widths: 70, padding: '~', nullText: NIL, path: "
        + name
        + ".txt";
  }

  @Override
  protected String source(String name) {
    return "type: FileInputPositional, widths: 70, padding: '~', nullText: NIL, path: "
        + name
        + ".txt";
  }

  @Override
  protected Optional<Refusal> refusal() {
    return Optional.of(Refusal.ofValue("string", "a", "x".repeat(71)));
  }

  @Override
  protected Set<Sample> lacks() {
    return Set.of(Sample.LINE_BREAKS);
  }
}
