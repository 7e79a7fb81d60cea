package io.millrace.tests.hbase;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.ojai.driver.StoreAdmin;
import io.millrace.testkit.hbase.HBase;
import io.millrace.testkit.ojai.DriverContract;
import java.io.IOException;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.TableDescriptorBuilder;
import org.junit.jupiter.api.Test;
import org.ojai.Document;
import org.ojai.exceptions.EncodingException;

class OjaiContractTest extends DriverContract {
  private static final HBase HBASE = HBase.shared();

  @Override
  protected String url() {
    return "ojai:hbase:" + HBASE.zookeeper();
  }

  @Test
  void aDeletionHidesNoInsertOfTheSameMillisecond() {
    for (int round = 0; round < 200; round++) {
      store.insert(document("a").set("round", round));
      assertThat(store.findById("a").getInt("round")).isEqualTo(round);
      store.delete("a");
    }
  }

  @Test
  void refusesADocumentThatIsTooLargeForACell() {
    Document large = document("a").set("bytes", new byte[10 << 20]);
    assertThatThrownBy(() -> store.insertOrReplace(large)).isInstanceOf(EncodingException.class);
    String longId = "x".repeat(40_000);
    assertThatThrownBy(() -> store.insert(document(longId))).isInstanceOf(EncodingException.class);
    assertThat(store.findById(longId)).isNull();
  }

  @Test
  void leavesAloneATableOfAnotherProgramOrFormat() throws IOException {
    HBASE.createTable("foreign", "d");
    assertThatThrownBy(() -> connection.deleteStore("foreign"))
        .hasMessageContaining("is not an OJAI store");
    assertThat(((StoreAdmin) connection).storeNames()).doesNotContain("foreign");
    try (Admin admin = HBASE.connection().getAdmin()) {
      admin.modifyTable(
          TableDescriptorBuilder.newBuilder(admin.getDescriptor(TableName.valueOf("foreign")))
              .setValue("millrace.ojai.format", "2")
              .build());
    }
    assertThatThrownBy(() -> connection.getStore("foreign")).hasMessageContaining("has format 2");
  }
}
