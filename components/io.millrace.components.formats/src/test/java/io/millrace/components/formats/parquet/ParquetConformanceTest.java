package io.millrace.components.formats.parquet;

import io.millrace.testkit.conformance.Conformance;
import io.millrace.testkit.conformance.Refusal;
import io.millrace.testkit.conformance.Sample;
import java.util.Optional;
import java.util.Set;

class ParquetConformanceTest extends Conformance {
  @Override
  protected String sink(String name) {
    return "type: FileOutputParquet, path: " + name + ".parquet";
  }

  @Override
  protected String source(String name) {
    return "type: FileInputParquet, path: " + name + ".parquet";
  }

  @Override
  protected Optional<Refusal> refusal() {
    return Optional.of(Refusal.ofValue("time", "12:00:00.000001", "12:00:00.000000001"));
  }

  @Override
  protected Set<Sample> lacks() {
    return Set.of(Sample.NANOSECONDS);
  }
}
