package io.millrace.migrate.sqoop;

import io.millrace.migrate.Draft;
import io.millrace.migrate.Entries;
import io.millrace.migrate.Untranslatable;
import io.millrace.support.text.Json;
import io.millrace.support.text.Template;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The directory that an import writes. */
final class FileTarget {
  private static final String OLD = "old";
  private static final String KEPT = "kept";
  private static final List<String> CODECS =
      List.of("gzip", "deflate", "bzip2", "lz4", "snappy", "none");

  private final Translation command;
  private final Call call;
  private final String format;

  FileTarget(Translation command) {
    this.command = command;
    call = command.call();
    call.atMostOne(Flag.AS_TEXTFILE, Flag.AS_AVRODATAFILE, Flag.AS_PARQUETFILE);
    call.atMostOne(Flag.HIVE_DROP_IMPORT_DELIMS, Flag.HIVE_DELIMS_REPLACEMENT);
    format =
        call.has(Flag.AS_AVRODATAFILE)
            ? "avro"
            : call.has(Flag.AS_PARQUETFILE) ? "parquet" : "text";
  }

  private boolean appends() {
    return call.has(Flag.APPEND) || Increments.isAppend(call);
  }

  boolean merges() {
    return call.has(Flag.MERGE_KEY) && call.has(Flag.INCREMENTAL) && !appends();
  }

  /** A relative path lies in the user's home on the cluster. */
  String directoryOf(String table) {
    return call.has(Flag.WAREHOUSE_DIR)
        ? command
                .endpoints()
                .daily(
                    Flag.WAREHOUSE_DIR, call.require(Flag.WAREHOUSE_DIR).replaceFirst("/?$", "/"))
            + table
        : table;
  }

  void write(Draft job, Columns columns) {
    String directory =
        call.has(Flag.TARGET_DIR)
            ? command.endpoints().daily(Flag.TARGET_DIR, call.require(Flag.TARGET_DIR))
            : directoryOf(Template.escape(call.require(Flag.TABLE)));
    if (merges()) {
      keepUnchangedRows(job, directory, columns);
    } else if (call.has(Flag.MERGE_KEY)) {
      job.remark(
          "as in Sqoop, --merge-key has an effect only with lastmodified, and without --append");
    }
    write(
        job,
        merges() ? List.of(Translation.READ, KEPT) : Translation.READ,
        directory,
        columns.asText());
  }

  void write(Draft job, Object from, String directory, List<String> asText) {
    boolean replaces = merges() || call.has(Flag.DELETE_TARGET_DIR);
    Entries write =
        job.add(Translation.WRITE, "SqoopOutput")
            .set("from", from)
            .set("cluster", command.endpoints().cluster())
            .set("directory", directory)
            .set("ifExists", replaces ? "replace" : appends() ? "append" : null)
            .when(replaces, "allowEmpty")
            .set("partPrefix", merges() ? "part-r-" : null)
            .set("compression", compression());
    if (format.equals("text")) {
      TextFlags text = TextFlags.ofImport(call);
      text.addTo(write)
          .when(text.enclosesOptionally(), "encloseOptionally")
          .text(
              "hiveDelimsReplacement",
              call.has(Flag.HIVE_DROP_IMPORT_DELIMS) ? "" : call.get(Flag.HIVE_DELIMS_REPLACEMENT))
          .set("parts", merges() || command.mappers() == 1 ? null : command.mappers());
    } else {
      write
          .set("format", format)
          .when(
              command.properties().isOn("sqoop." + format + ".logical_types.decimal.enable"),
              "logicalDecimals");
      if (call.has(Flag.HIVE_DROP_IMPORT_DELIMS) || call.has(Flag.HIVE_DELIMS_REPLACEMENT)) {
        job.remark("line breaks stay in the values, since " + format + " has no delimiters");
      }
    }
    write.texts("asText", asText).set("dieOnError", true);
  }

  private void keepUnchangedRows(Draft job, String directory, Columns columns) {
    Entries old =
        job.add(OLD, "SqoopInput")
            .set("cluster", command.endpoints().cluster())
            .set("path", directory)
            .set("format", format)
            .set("schema", columns.mapped());
    if (format.equals("text")) {
      TextFlags.ofImport(call).addTo(old);
    }
    old.texts("asText", columns.asText()).set("allowEmpty", true).set("dieOnError", true);
    Entries keys = new Entries();
    columns.chosen(Flag.MERGE_KEY).forEach(name -> keys.text(name, reference(name)));

    job.add(KEPT, "Map")
        .set("from", OLD)
        .set(
            "lookups",
            new Entries()
                .set(
                    Translation.READ,
                    new Entries().set("keys", keys).set("join", "inner").set("match", "first")))
        .set("outputs", new Entries().set("main", new Entries().set("takes", "unmatched")))
        .set("dieOnError", true);
  }

  private static String reference(String column) {
    return "row[" + Json.format(column) + "]";
  }

  private @Nullable String compression() {
    if (!call.has(Flag.COMPRESSION_CODEC)) {
      boolean parquet = format.equals("parquet");
      return parquet
          ? "snappy"
          : !call.has(Flag.COMPRESS) ? null : format.equals("avro") ? "deflate" : "gzip";
    }
    String given = call.require(Flag.COMPRESSION_CODEC);
    String codec =
        given
            .toLowerCase(Locale.ROOT)
            .replaceAll("^org\\.apache\\.hadoop\\.io\\.compress\\.|codec$", "")
            .replace("default", "deflate")
            .replace("uncompressed", "none");
    if (!CODECS.contains(codec)) {
      throw new Untranslatable(
          Flag.COMPRESSION_CODEC
              + " "
              + given
              + " is not supported; use "
              + String.join(", ", CODECS));
    }
    return format.equals("avro") && codec.equals("gzip") ? "deflate" : codec;
  }
}
