package io.millrace.components.hdfs.sqoop;

import io.millrace.testkit.conformance.Conformance;
import io.millrace.testkit.conformance.Refusal;
import io.millrace.testkit.conformance.Sample;
import io.millrace.testkit.hadoop.Hdfs;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Nested;

class SqoopConformanceTest {
  private static final String CLUSTER =
      "cluster: {configDirectory: " + Hdfs.shared().configDirectory() + "}";

  abstract static class Pair extends Conformance {
    abstract String settings();

    @Override
    protected String sink(String name) {
      return "type: SqoopOutput, %s, directory: %s, ifExists: replace, %s"
          .formatted(CLUSTER, name, settings());
    }

    @Override
    protected String source(String name) {
      return "type: SqoopInput, %s, path: %s, %s".formatted(CLUSTER, name, settings());
    }
  }

  @Nested
  class Text extends Pair {
    @Override
    String settings() {
      return "escapedBy: \\, nullString: \\N";
    }

    @Override
    protected Optional<Refusal> refusal() {
      return Optional.of(Refusal.ofValue("string", "fine", "\\N"));
    }
  }

  @Nested
  class Avro extends Pair {
    @Override
    String settings() {
      return "format: avro";
    }

    @Override
    protected Optional<Refusal> refusal() {
      return Optional.of(Refusal.ofValue("time", "12:00:00.001", "12:00:00.0001"));
    }

    @Override
    protected Set<Sample> lacks() {
      return Set.of(Sample.MICROSECONDS, Sample.NANOSECONDS);
    }
  }
}
