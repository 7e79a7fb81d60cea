package io.millrace.components.formats.xml;

import io.millrace.testkit.conformance.Conformance;
import io.millrace.testkit.conformance.Refusal;
import java.util.Optional;

class XmlConformanceTest extends Conformance {
  @Override
  protected String sink(String name) {
    return "type: FileOutputXml, path: " + name + ".xml";
  }

  @Override
  protected String source(String name) {
    return "type: FileInputXml, path: " + name + ".xml";
  }

  @Override
  protected Optional<Refusal> refusal() {
    return Optional.of(Refusal.ofValue("string", "a", "bell\u0007"));
  }
}
