package io.millrace.migrate.sqoop;

import io.millrace.migrate.Draft;
import io.millrace.migrate.Entries;

/** The job of {@code sqoop export}. */
record Export(Translation command, Draft job) {
  void build() {
    Call call = command.call();
    String path = call.require(Flag.EXPORT_DIR);
    call.needs(Flag.STAGING_TABLE, Flag.CLEAR_STAGING_TABLE);
    boolean upsert =
        "allowinsert".equals(call.choice(Flag.UPDATE_MODE, "updateonly", "allowinsert"));
    if (call.has(Flag.UPDATE_MODE) && !call.has(Flag.UPDATE_KEY)) {
      job.remark(
          "as in Sqoop, --update-mode has no effect without --update-key: all rows are inserted");
    }
    if (call.has(Flag.NULL_STRING) && !call.has(Flag.INPUT_NULL_STRING)) {
      job.remark("as in Sqoop, an export reads nulls by --input-null-string, not by --null-string");
    }
    TextFlags text = TextFlags.ofExport(call);
    Columns columns = Columns.ofTable(call, command.database());
    text.addTo(
            job.add(Translation.READ, "SqoopInput")
                .set("cluster", command.endpoints().cluster())
                .set("path", command.endpoints().daily(Flag.EXPORT_DIR, path))
                .set("schema", columns.mapped()))
        .texts("asText", columns.asText())
        .set("dieOnError", true);
    Entries write =
        command
            .jdbc(job, Translation.WRITE, "JdbcTableOutput")
            .set("from", Translation.READ)
            .text("schemaName", columns.schemaName())
            .text("table", columns.table());
    if (call.has(Flag.UPDATE_KEY)) {
      write
          .set("actionOnData", upsert ? "upsert" : "update")
          .texts("keys", columns.chosen(Flag.UPDATE_KEY))
          .set("unmatched", upsert ? null : "skip");
    }
    write
        .text("stagingTable", call.get(Flag.STAGING_TABLE))
        .when(call.has(Flag.CLEAR_STAGING_TABLE), "clearStagingTable")
        .when(call.require(Flag.CONNECT).startsWith("jdbc:oracle:"), "emptyAsNull")
        .set("dieOnError", true);
  }
}
