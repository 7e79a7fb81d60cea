package io.millrace.migrate.cdm;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.millrace.migrate.Draft;
import io.millrace.migrate.Entries;
import io.millrace.migrate.Migration;
import io.millrace.migrate.Untranslatable;
import io.millrace.model.edit.YamlWriter;
import io.millrace.model.project.Project;
import io.millrace.support.text.Template;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Translates one job: from a database or files, to HDFS or a database. */
final class CdmJob {
  private static final String READ = "read";
  private static final String HDFS = "hdfs-connector";
  private static final String[] CODECS = {"NONE", "DEFLATE", "GZIP", "BZIP2", "LZ4", "SNAPPY"};

  private final Map<?, ?> json;
  private final Draft job;
  private final Migration migration;
  private final Inputs from;
  private final Inputs to;
  private final Inputs driver;

  CdmJob(Map<?, ?> json, Draft job, Migration migration) {
    this.json = json;
    this.job = job;
    this.migration = migration;
    from = new Inputs(json.get("from-config-values"), "fromJobConfig.", job);
    to = new Inputs(json.get(CdmImport.TO), "toJobConfig.", job);
    driver = new Inputs(json.get("driver-config-values"), "", job);
  }

  void translate() {
    if (isDatabase("to", to)) {
      writeTable(readRows());
    } else if (!isFrom("to", HDFS) || !to.has("outputFormat")) {
      job.add("missing", "Die").set("message", "this job has no output yet");
      job.remark(
          "the destination (%s) has no translation: put a component in place of 'missing'"
              .formatted(requireNonNullElse(json.get("to-connector-name"), "not named")));
      readRows();
    } else if ("binary_file".equals(to.choice("outputFormat", "CSV_FILE", "BINARY_FILE"))) {
      copyFiles();
    } else {
      readRows();
      Entries write = job.add("write", "HdfsOutput").set("from", READ);
      destination(write)
          .set("fieldSeparator", to.text("fieldSeparator"))
          .set("lineSeparator", to.text("lineSeparator"))
          .when(to.isOn("firstRowAsHeader"), "header");
      to.choice("encodeType", "UTF-8");
      limitRejects(write);
    }
    if (driver.isOn("schedulerConfig.isSchedulerJob")) {
      job.remark("CDM ran this job on a schedule: call millrace run from cron or your scheduler");
    }
    driver.pass(
        "throttlingConfig.numExtractors",
        "throttlingConfig.numLoaders",
        "throttlingConfig.dirtyDataDirectory",
        "throttlingConfig.writeToLink",
        "throttlingConfig.maxErrorRecords",
        "groupJobConfig.groupId",
        "groupJobConfig.groupName");
    List.of(from, to, driver).forEach(Inputs::remarkOnTheRest);
  }

  /** Whether a side has this connector, or does not say. */
  private boolean isFrom(String side, String connector) {
    return requireNonNullElse(json.get(side + "-connector-name"), connector).equals(connector);
  }

  private boolean isDatabase(String side, Inputs inputs) {
    return isFrom(side, "generic-jdbc-connector") && (inputs.has("tableName") || inputs.has("sql"));
  }

  /** Returns the names of the columns, as far as the job gives them. */
  private List<String> readRows() {
    if (isDatabase("from", from)) {
      return readTable();
    }
    from.choice("inputFormat", "CSV_FILE");
    boolean onHdfs = isOnHdfs();
    Entries read =
        job.add(READ, onHdfs ? "HdfsInput" : "FileInputDelimited")
            .set(
                "path", onHdfs ? from.text("inputDirectory") : localSource("The CSV files to read"))
            .set("header", from.isOn("firstRowAsHeader"))
            .set(onHdfs ? "fieldSeparator" : "separator", from.text("fieldSeparator"))
            .set("lineSeparator", from.text("lineSeparator"))
            .set("encoding", from.text("encodeType"));
    if (from.has("quoteChar") && !from.isOn("quoteChar")) {
      read.set("quote", "");
    }
    if (onHdfs) {
      encryption(from, "decryption", "SOURCE_", read);
    }
    from.pass("splitType", "fileSeparator", "compressedFileSuffix", "fromCompression");
    job.remark("the columns of the files: give 'read' a schema, or their types are guessed");
    limitRejects(read);
    return List.of();
  }

  private boolean isOnHdfs() {
    if (!isFrom("from", HDFS) || !from.has("inputDirectory")) {
      return false;
    }
    remarkOnCluster();
    return true;
  }

  private String localSource(String what) {
    String place =
        Stream.of(
                json.get("from-connector-name"), from.raw("bucketName"), from.raw("inputDirectory"))
            .filter(Objects::nonNull)
            .map(String::valueOf)
            .collect(Collectors.joining(" "));
    return job.ask("source", place.isEmpty() ? what : what + ", in place of CDM's " + place);
  }

  private List<String> readTable() {
    Entries read = job.add(READ, "JdbcInput").set("connection", connection("from"));
    List<String> columns = from.parts("columnList");
    if (from.isOn("useSql") || !from.has("tableName")) {
      read.set("query", from.textOrAsk("sql", "The query"));
      from.pass("schemaName", "tableName", "whereClause");
    } else if (columns.isEmpty()) {
      read.set("schemaName", from.text("schemaName"))
          .set("table", from.text("tableName"))
          .set("where", from.text("whereClause"));
    } else {
      // A schema would need the columns' types, which the JSON does not hold.
      String schema = from.text("schemaName");
      String where = from.text("whereClause");
      read.set(
          "query",
          "SELECT %s\nFROM %s%s%s"
              .formatted(
                  Template.escape(String.join(", ", columns.stream().map(this::inSql).toList())),
                  schema == null ? "" : inSql(schema) + ".",
                  inSql(requireNonNull(from.text("tableName"))),
                  where == null ? "" : "\nWHERE " + where));
    }
    String splitBy = from.raw("partitionColumn");
    if (splitBy != null && (columns.isEmpty() || columns.contains(splitBy))) {
      read.text("splitBy", splitBy).set("splits", driver.raw("throttlingConfig.numExtractors"));
    }
    from.pass("allowNullValueInPartitionColumn");
    limitRejects(read);
    return columns;
  }

  /** A name that is not plain is quoted, so that it cannot be taken for SQL. */
  private String inSql(String name) {
    if (name.replaceAll("\\$\\{[^{}]*}", "x").matches("[\\p{L}_][\\p{L}\\p{Nd}_]*")) {
      return name;
    }
    job.remark("the query quotes names with \"; MySQL and MariaDB need ` instead");
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  private void writeTable(List<String> sourceColumns) {
    Entries write =
        job.add("write", "JdbcTableOutput")
            .set("from", READ)
            .set("connection", connection("to"))
            .set("schemaName", to.text("schemaName"))
            .set("table", to.textOrAsk("tableName", "The table to write"));
    String preparation =
        to.choice("tablePreparation", "DO_NOTHING", "CREATE_WHEN_NOT_EXIST", "DROP_AND_CREATE");
    String before = to.choice("beforeImportType", "none", "shouldClearTable", "whereClause");
    if ("whereclause".equals(before)) {
      write.set(
          "todo", "CDM first deleted the rows of toJobConfig.whereClause: add a JdbcRow that does");
    }
    boolean clear = to.isOn("shouldClearTable") || "shouldcleartable".equals(before);
    boolean create = "create_when_not_exist".equals(preparation);
    if ("drop_and_create".equals(preparation)) {
      write.set("actionOnTable", "dropIfExistsAndCreate");
    } else if (clear || create) {
      write.set("actionOnTable", clear ? "truncate" : "createIfNotExists");
    }
    if (clear && create) {
      job.remark("the table is emptied but not created: it must exist before the first run");
    }
    List<String> targets = to.parts("columnList");
    if (targets.size() == sourceColumns.size()) {
      Entries renamed = new Entries();
      for (int index = 0; index < targets.size(); index++) {
        if (!targets.get(index).equalsIgnoreCase(sourceColumns.get(index))) {
          renamed.text(sourceColumns.get(index), targets.get(index));
        }
      }
      write.set("columns", renamed);
    } else if (!targets.isEmpty()) {
      job.remark("columns are matched by name: 'read' must give " + String.join(", ", targets));
    }
    // Every load is one transaction, which is what CDM's stage table is for.
    to.pass("useStageTable");
    limitRejects(write);
  }

  /** Returns the name of a link's connection file, which is added to the project. */
  private String connection(String side) {
    String name = Draft.fileName("" + requireNonNullElse(json.get(side + "-link-name"), side));
    String variable = "DB_" + name.toUpperCase(Locale.ROOT).replaceAll("\\W", "_");
    Entries connection = new Entries();
    for (String key : List.of("url", "user", "password")) {
      connection.set(key, "${env:" + variable + "_" + key.toUpperCase(Locale.ROOT) + "}");
    }
    migration.add(
        Project.CONNECTIONS + "/" + name + ".yaml",
        YamlWriter.write(connection.toMap()),
        List.of(
            "CDM's link: set %1$s_URL, %1$s_USER and %1$s_PASSWORD, or write the first two here"
                .formatted(variable)));
    return name;
  }

  private void copyFiles() {
    if (isDatabase("from", from)) {
      throw new Untranslatable("BINARY_FILE copies files, and the source is a database");
    }
    if (from.has("decryption") && !"none".equalsIgnoreCase(from.raw("decryption"))) {
      job.remark("the source files are copied as they are: Millrace cannot decrypt CDM's files");
    }
    String source;
    if (isOnHdfs()) {
      source = requireNonNull(from.text("inputDirectory"));
      // HdfsPut takes a path without a scheme for one on this machine.
      source = source.startsWith("/") ? "hdfs://" + source : source;
    } else {
      source = localSource("The file, folder or glob to copy");
    }
    destination(job.add("copy", "HdfsPut").set("source", source));
    from.pass("inputFormat", "splitType", "fileSeparator", "compressedFileSuffix");
    to.pass("fieldSeparator", "lineSeparator");
  }

  private Entries destination(Entries write) {
    remarkOnCluster();
    write
        .set("outputDirectory", to.textOrAsk("outputDirectory", "The directory to write to"))
        .set("filePrefix", to.text("filePrefix"))
        .set("writeToTempFile", to.choice("writeToTempFile", "true", "false"))
        .set("duplicateFileOpType", to.choice("duplicateFileOpType", "REPLACE", "SKIP", "ABANDON"))
        .set("compression", to.choice("compression", CODECS))
        .set("appendMode", to.choice("appendMode", "true", "false"));
    if (to.has("writeToTempFile") && !to.isOn("writeToTempFile")) {
      job.remark(
          "with writeToTempFile: false, a killed run leaves half a file: consider removing it");
    }
    to.pass("quoteChar");
    encryption(to, "encryption", "", write);
    return write;
  }

  private void remarkOnCluster() {
    job.remark("the cluster: set HADOOP_CONF_DIR to the folder of its core-site.xml");
  }

  private void encryption(Inputs side, String key, String variablePrefix, Entries component) {
    if ("aes-256-gcm".equals(side.choice(key, "NONE", "AES-256-GCM"))) {
      component
          .set("encryption", "AES-256-GCM")
          .set("dek", "${env:" + variablePrefix + "DEK}")
          .set("iv", "${env:" + variablePrefix + "IV}");
      job.remark("the keys are not copied: set %1$sDEK and %1$sIV".formatted(variablePrefix));
      job.remark("Millrace's encrypted files and CDM's cannot be read by the other");
    }
    side.pass("dek", "iv");
  }

  /** CDM stops at a bad row unless it records dirty data. */
  private void limitRejects(Entries component) {
    if (driver.isOn("throttlingConfig.recordDirtyData")) {
      component.set("maxRejects", driver.raw("throttlingConfig.maxErrorRecords"));
    } else {
      component.set("dieOnError", true);
    }
  }
}
