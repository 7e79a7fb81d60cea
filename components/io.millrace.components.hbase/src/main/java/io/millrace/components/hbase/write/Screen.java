package io.millrace.components.hbase.write;

import io.millrace.api.Rejects;
import io.millrace.api.RunContext;
import io.millrace.api.data.Batch;
import io.millrace.api.data.ValueException;
import io.millrace.components.hbase.HBaseOutput;
import io.millrace.components.hbase.layout.ShellText;
import io.millrace.support.hbase.HBaseTable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Table;

/** Holds back the rows that {@code actionOnData} does not let change the table. */
final class Screen {
  private final HBaseTable table;
  private final HBaseOutput.DataAction action;
  private final RunContext context;

  Screen(HBaseTable table, HBaseOutput.DataAction action, RunContext context) {
    this.table = table;
    this.action = action;
    this.context = context;
  }

  /** Whether it matters which keys the table has. */
  boolean looksUp() {
    return action.keepsExisting() || action == HBaseOutput.DataAction.UPDATE;
  }

  /** Returns the rows that go on. */
  List<EncodedRow> pass(Batch batch, List<EncodedRow> rows, boolean tableIsEmpty, Rejects rejects)
      throws IOException {
    if (!looksUp() || rows.isEmpty()) {
      return rows;
    }
    boolean[] found = tableIsEmpty ? new boolean[rows.size()] : lookUp(rows);
    Set<ByteBuffer> seen = new HashSet<>();
    List<EncodedRow> passed = new ArrayList<>();
    for (int i = 0; i < found.length; i++) {
      EncodedRow row = rows.get(i);
      if (action.keepsExisting() ? !found[i] && seen.add(ByteBuffer.wrap(row.key())) : found[i]) {
        passed.add(row);
      } else {
        holdBack(batch, EncodedRow.rowOf(row.position()), row.key(), rejects);
      }
    }
    return passed;
  }

  private boolean[] lookUp(List<EncodedRow> rows) throws IOException {
    try (Table target = table.open()) {
      return target.exists(rows.stream().map(row -> new Get(row.key())).toList());
    }
  }

  void holdBack(Batch batch, int row, byte[] key, Rejects rejects) {
    if (action == HBaseOutput.DataAction.INSERT_IF_NOT_EXISTS) {
      context.count(HBaseOutput.SKIPPED, 1);
      return;
    }
    String shown = ValueException.quote(ShellText.format(key));
    if (action == HBaseOutput.DataAction.INSERT) {
      rejects.reject(
          batch, row, "DUPLICATE_KEY", "there is a row with the key " + shown + " already");
    } else {
      rejects.reject(batch, row, "NOT_FOUND", "there is no row with the key " + shown);
    }
  }
}
