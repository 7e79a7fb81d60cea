package io.millrace.tests.hbase;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.testkit.Result;
import io.millrace.testkit.Workspace;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Mistakes that are found with no cluster. */
class SettingsTest {
  @TempDir Path folder;

  private static String job(String settings) {
    return """
        components:
          rows: {type: FixedFlowInput, schema: {id: int, a: int, b: int}, rows: [[1, 2, 3]]}
          out: {type: HBaseOutput, from: rows, table: t, %s}
        """
        .formatted(settings);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          cells: binary                                                | needs a row key
          rowKey: [idd]                                                | did you mean 'id'
          rowKey: [id, id]                                             | has id twice
          rowKey: [id], mapping: {a: "cf:b"}                           | would share the cell cf:b
          rowKey: [id], mapping: {a: "cf:"}                            | needs a qualifier
          rowKey: [id], family: .x                                     | cannot name a column family
          rowKey: [id], keySeparator: "--"                             | one ASCII character
          rowKey: [id], regions: 2, splitKeys: [m]                     | either regions or splitKeys
          rowKey: [id], actionOnData: delete, bulkLoad: true           | cannot delete rows
          rowKey: [id], actionOnData: update, actionOnTable: truncate  | leaves no rows to update
          rowKey: [id], zookeeper: "http://zk"                         | zookeeper looks like
          """)
  void checkNamesTheMistake(String settings, String message) {
    Result result = new Workspace(folder).check(job(settings)).exits(2);
    assertThat(result.out() + result.err()).contains(message);
  }

  @Test
  void noAddressIsGuessed() {
    new Workspace(folder).run(job("rowKey: [id]")).exits(1).says("nothing says where HBase is");
  }
}
