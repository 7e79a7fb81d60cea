package io.millrace.migrate.sqoop;

import io.millrace.migrate.Draft;
import io.millrace.migrate.Untranslatable;
import java.util.List;

/** Where {@code --hbase-table} writes. */
final class HBaseTarget {
  private HBaseTarget() {}

  static void write(Translation command, Draft job, Columns columns) {
    Call call = command.call();
    List<String> key = columns.named(Flag.HBASE_ROW_KEY);
    if (key.isEmpty()) {
      key =
          call.has(Flag.SPLIT_BY)
              ? columns.named(Flag.SPLIT_BY)
              : columns.requireKey(Flag.HBASE_ROW_KEY);
      List<String> primary = columns.primaryKey();
      if (key.size() > 1 || !key.containsAll(primary)) {
        // Sqoop would take one column, and rows that share its value would overwrite each other.
        throw new Untranslatable(
            "name the row key: add --hbase-row-key "
                + String.join(",", primary.isEmpty() ? key : primary));
      }
    }
    columns.requireChosen(key, Flag.HBASE_ROW_KEY);
    job.add(Translation.WRITE, "HBaseOutput")
        .set("from", Translation.READ)
        .set("cluster", command.endpoints().cluster())
        .text("table", call.require(Flag.HBASE_TABLE))
        .set("actionOnTable", call.has(Flag.HBASE_CREATE_TABLE) ? "createIfNotExists" : null)
        .text("family", call.require(Flag.COLUMN_FAMILY))
        .texts("rowKey", key)
        .set("cells", "sqoop")
        .set("escapeKey", call.has(Flag.HBASE_ESCAPE_ROW_KEY))
        .when(command.properties().isOn(HadoopProperties.KEY_AS_CELLS), "keyAsCells")
        .when(call.has(Flag.HBASE_BULKLOAD), "bulkLoad")
        .set("dieOnError", true);
  }
}
