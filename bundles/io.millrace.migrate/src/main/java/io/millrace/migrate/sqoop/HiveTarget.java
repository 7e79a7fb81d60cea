package io.millrace.migrate.sqoop;

import io.millrace.migrate.Draft;
import io.millrace.migrate.Entries;
import io.millrace.migrate.Untranslatable;

/** Where {@code --hive-import} writes. */
final class HiveTarget {
  private HiveTarget() {}

  static void write(Translation command, Draft job, Columns columns) {
    Call call = command.call();
    String table = call.has(Flag.HIVE_TABLE) ? call.require(Flag.HIVE_TABLE) : columns.table();
    if (table == null) {
      throw new Untranslatable("--hive-import of a --query needs --hive-table");
    }
    call.atMostOne(Flag.HIVE_IMPORT, Flag.HBASE_TABLE, Flag.AS_AVRODATAFILE, Flag.MERGE_KEY);
    call.atMostOne(Flag.HIVE_OVERWRITE, Flag.INCREMENTAL);
    if (call.has(Flag.HIVE_DROP_IMPORT_DELIMS) || call.has(Flag.HIVE_DELIMS_REPLACEMENT)) {
      job.remark(
          "line breaks stay in the values, since the table is Parquet and has no delimiters");
    }
    if (call.has(Flag.TARGET_DIR) || call.has(Flag.WAREHOUSE_DIR)) {
      job.remark("the rows go straight to the Hive table, so no directory is used on the way");
    }
    // The command's own state is temporary, and tables must outlive it.
    Entries connection =
        new Entries()
            .text("warehouse", ".millrace/spark")
            .set("cluster", command.endpoints().cluster());
    Entries partition = new Entries();
    if (call.has(Flag.HIVE_PARTITION_KEY)) {
      partition.text(
          call.require(Flag.HIVE_PARTITION_KEY), call.require(Flag.HIVE_PARTITION_VALUE));
    }
    job.add(Translation.WRITE, "SparkOutput")
        .set("from", Translation.READ)
        .set("connection", connection)
        .text("schemaName", call.get(Flag.HIVE_DATABASE))
        .text("table", table)
        .set("partition", partition)
        .set(
            "actionOnTable",
            call.has(Flag.CREATE_HIVE_TABLE)
                ? "create"
                : call.has(Flag.HIVE_OVERWRITE) ? "dropIfExistsAndCreate" : "createIfNotExists")
        .set("hiveTypes", true)
        .set("dieOnError", true);
  }
}
