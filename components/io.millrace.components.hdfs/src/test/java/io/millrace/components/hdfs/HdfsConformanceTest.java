package io.millrace.components.hdfs;

import io.millrace.testkit.conformance.Conformance;
import io.millrace.testkit.conformance.Refusal;
import io.millrace.testkit.hadoop.Hdfs;
import java.util.Optional;

class HdfsConformanceTest extends Conformance {
  private static final String CLUSTER =
      "cluster: {configDirectory: " + Hdfs.shared().configDirectory() + "}";

  @Override
  protected String sink(String name) {
    return "type: HdfsOutput, %s, outputDirectory: %s, fileName: a, appendMode: true, duplicateFileOpType: replace"
        .formatted(CLUSTER, name);
  }

  @Override
  protected String source(String name) {
    return "type: HdfsInput, %s, path: %s".formatted(CLUSTER, name);
  }

  @Override
  protected Optional<Refusal> refusal() {
    return Optional.empty();
  }
}
