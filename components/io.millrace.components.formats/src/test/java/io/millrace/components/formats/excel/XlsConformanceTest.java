package io.millrace.components.formats.excel;

import io.millrace.testkit.conformance.Conformance;
import io.millrace.testkit.conformance.Refusal;
import java.util.Optional;

class XlsConformanceTest extends Conformance {
  @Override
  protected String sink(String name) {
    return "type: FileOutputExcel, path: " + name + ".xls";
  }

  @Override
  protected String source(String name) {
    return "type: FileInputExcel, path: " + name + ".xls";
  }

  @Override
  protected Optional<Refusal> refusal() {
    return Optional.of(Refusal.ofValue("string", "a", "x".repeat(32_768)));
  }
}
