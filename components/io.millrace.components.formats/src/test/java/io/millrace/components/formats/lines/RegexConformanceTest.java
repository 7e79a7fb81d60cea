package io.millrace.components.formats.lines;

import io.millrace.testkit.conformance.Conformance;
import io.millrace.testkit.conformance.Refusal;
import io.millrace.testkit.conformance.Sample;
import java.util.Optional;
import java.util.Set;

class RegexConformanceTest extends Conformance {
  @Override
  protected String sink(String name) {
    return "type: FileOutputDelimited, header: false, separator: '#', quote: '', nullText: NIL, path: "
        + name
        + ".txt";
  }

  @Override
  protected String source(String name) {
    return "type: FileInputRegex, regex: '^"
        + "(?:(?:NIL|([^#]*))(?:#|$))?".repeat(30)
        + "', path: "
        + name
        + ".txt";
  }

  @Override
  protected Optional<Refusal> refusal() {
    return Optional.of(Refusal.ofValue("string", "a", "a#b"));
  }

  @Override
  protected Set<Sample> lacks() {
    return Set.of(Sample.LINE_BREAKS);
  }
}
