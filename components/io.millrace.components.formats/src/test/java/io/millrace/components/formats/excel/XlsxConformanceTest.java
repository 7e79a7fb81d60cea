package io.millrace.components.formats.excel;

import io.millrace.testkit.conformance.Conformance;
import io.millrace.testkit.conformance.Refusal;
import java.util.Optional;

class XlsxConformanceTest extends Conformance {
  @Override
  protected String sink(String name) {
    return "type: FileOutputExcel, path: " + name + ".xlsx";
  }

  @Override
  protected String source(String name) {
    return "type: FileInputExcel, path: " + name + ".xlsx";
  }

  @Override
  protected Optional<Refusal> refusal() {
    return Optional.of(Refusal.ofValue("string", "a", "x".repeat(32_768)));
  }
}
