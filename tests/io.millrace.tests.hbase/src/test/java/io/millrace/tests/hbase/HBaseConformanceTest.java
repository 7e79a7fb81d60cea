package io.millrace.tests.hbase;

import io.millrace.testkit.conformance.Conformance;
import io.millrace.testkit.conformance.Refusal;
import io.millrace.testkit.hbase.HBase;
import java.util.Optional;

class HBaseConformanceTest extends Conformance {
  /** Making a table takes a second, and the sink replaces all that this one holds. */
  private static final String TABLE =
      "table: conformance, cells: binary, zookeeper: '" + HBase.shared().zookeeper() + "'";

  @Override
  protected String sink(String name) {
    return "type: HBaseOutput, actionOnTable: dropIfExistsAndCreate, actionOnData: insert, "
        + TABLE;
  }

  @Override
  protected String source(String name) {
    return "type: HBaseInput, " + TABLE;
  }

  @Override
  protected Optional<Refusal> refusal() {
    return Optional.of(Refusal.ofDuplicateKey());
  }
}
