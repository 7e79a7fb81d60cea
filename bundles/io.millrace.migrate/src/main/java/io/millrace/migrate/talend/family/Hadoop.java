package io.millrace.migrate.talend.family;

import io.millrace.migrate.Entries;
import io.millrace.migrate.talend.item.Field;
import io.millrace.migrate.talend.item.Link;
import io.millrace.migrate.talend.item.Parameters;
import io.millrace.migrate.talend.job.DatePatterns;
import io.millrace.migrate.talend.job.Java;
import io.millrace.migrate.talend.job.Schemas;
import io.millrace.migrate.talend.job.Shapes;
import io.millrace.migrate.talend.job.Step;
import io.millrace.migrate.talend.job.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** MapR-DB's documents, HDFS and HBase. */
final class Hadoop {
  private static final String CONNECTS =
      "Each component that needs the cluster connects by itself.";

  private Hadoop() {}

  static void register(Families families) {
    families.add(
        "tMapROjaiInput",
        step -> {
          step.parameters().pass("RESTRICT_PARTIAL_SORTS");
          ojai(step, step.source("OjaiInput"))
              .set("query", step.values().textUnless("{}", "QUERY"))
              .set("schema", documents(step));
        });
    families.add("tMapROjaiOutput", Hadoop::writeOjai);
    families.add(
        "t(HDFS|HBase)(Connection|Close)",
        step -> {
          cluster(step);
          step.parameters().pass("SET_ZNODE_PARENT");
          Code.nothing(step, CONNECTS);
        });
    families.add(
        "tHDFSInput",
        step -> {
          String header = step.values().count("HEADER");
          step.parameters().pass("UNCOMPRESS");
          if (header != null) {
            step.todo(
                "it skips "
                    + header
                    + " header line(s); set header: true if they name the columns");
          }
          text(step, step.source("HdfsInput").set("path", step.values().needed("FILENAME")))
              .set("encoding", step.is("CUSTOM_ENCODING") ? Text.encoding(step, true) : null)
              .set("schema", Schemas.parsed(step));
          Text.tidy(step, List.of(), true, true);
        });
    families.add("tHDFSOutput", Hadoop::writeHdfs);
    families.add(
        "tHDFS(Put|Get)",
        step -> {
          boolean put = step.node().type().endsWith("Put");
          Entries keys = step.action(put ? "HdfsPut" : "HdfsGet").set("cluster", cluster(step));
          String local = step.values().path("LOCALDIR");
          String remote = step.values().needed("REMOTEDIR");
          keys.set("source", (put ? local : remote) + "/" + mask(step))
              .set("outputDirectory", put ? remote : local)
              .when(put, "appendMode")
              .set(
                  "duplicateFileOpType",
                  step.parameters().get("OVERWRITE").matches("true|always") ? "replace" : null);
        },
        "NB_FILE");
    registerActionsAndHbase(families);
  }

  private static void registerActionsAndHbase(Families families) {
    families.add(
        "tHDFSDelete",
        step ->
            step.action("HdfsDelete")
                .set("cluster", cluster(step))
                .set("path", step.values().needed("PATH"))
                .set("recursive", true));
    families.add(
        "tHDFSExist",
        step ->
            step.action("HdfsExists")
                .set("cluster", cluster(step))
                .set(
                    "path",
                    step.values().needed("HDFS_DIR") + "/" + step.values().needed("RELATIVE_PATH")),
        "EXISTS");
    families.add(
        "tHDFSList",
        step -> {
          step.parameters()
              .pass("GLOBEXPRESSIONS", "ORDER_BY_NOTHING", "ORDER_BY_FILENAME", "ORDER_ACTION_ASC");
          String mode = step.parameters().get("LIST_MODE");
          step.source("HdfsList")
              .set("cluster", cluster(step))
              .set("path", step.values().needed("DIRECTORY") + "/" + mask(step))
              .set(
                  "include",
                  mode.matches("DIRECTORIES|BOTH") ? mode.toLowerCase(Locale.ROOT) : null)
              .when(!step.is("ERROR"), "allowEmpty");
        },
        "CURRENT_FILEPATH",
        "CURRENT_FILE",
        "NB_FILE");
    families.add("tHBaseInput", Hadoop::readHbase);
    families.add("tHBaseOutput", Hadoop::writeHbase);
  }

  /** One glob for a table of masks. */
  static String mask(Step step) {
    List<String> masks =
        step.parameters().column("FILES", "FILEMASK").stream().map(step.values()::of).toList();
    if (step.parameters().column("FILES", "NEWNAME").stream()
        .anyMatch(name -> !step.values().of(name).isEmpty())) {
      step.todo("it renames files on their way");
    }
    return FileActions.glob(masks);
  }

  private static Entries cluster(Step step) {
    Values values = step.values();
    Parameters own = Databases.owner(step).parameters();
    for (Parameters both : List.of(own, step.parameters())) {
      both.pass("USE_KRB", "USE_KEYTAB", "USE_DATANODE_HOSTNAME", "SET_ZNODE_PARENT");
    }
    Map<String, String> properties = new LinkedHashMap<>();
    Stream.of("HADOOP_ADVANCED_PROPERTIES", "HBASE_PARAMETERS")
        .flatMap(table -> own.table(table).stream())
        .forEach(
            row -> properties.put(values.of(row.get("PROPERTY")), values.of(row.get("VALUE"))));
    String fileSystem = values.of(own.get("FS_DEFAULT_NAME"));
    String user = values.of(own.get("USERNAME"));
    Entries cluster = new Entries().set("fileSystem", fileSystem.isEmpty() ? null : fileSystem);
    if (!own.is("USE_KRB")) {
      return cluster
          .set("user", user.isEmpty() || fileSystem.isEmpty() ? null : user)
          .set("properties", properties);
    }
    properties.put("hadoop.security.authentication", "kerberos");
    new TreeMap<>(
            Map.of(
                "NAMENODE_PRINCIPAL",
                "dfs.namenode.kerberos.principal",
                "HBASE_MASTER_PRINCIPAL",
                "hbase.master.kerberos.principal",
                "HBASE_REGIONSERVER_PRINCIPAL",
                "hbase.regionserver.kerberos.principal"))
        .forEach(
            (setting, property) ->
                properties.compute(
                    property,
                    (key, old) -> own.get(setting).isEmpty() ? old : values.of(own.get(setting))));
    if (fileSystem.isEmpty()) {
      properties.put("hbase.security.authentication", "kerberos");
    }
    return cluster
        .set(
            "kerberos",
            own.is("USE_KEYTAB")
                ? new Entries()
                    .set("principal", values.of(own.get("PRINCIPAL")))
                    .set("keytab", values.pathOf(own.get("KEYTAB_PATH")))
                : null)
        .set("properties", properties);
  }

  private static Entries ojai(Step step, Entries keys) {
    Values values = step.values();
    Map<String, String> parents = new LinkedHashMap<>();
    for (Parameters.Row row : step.parameters().table("MAPPING")) {
      String parent = values.of(row.get("PARENT_FIELD_PATH"));
      if (!parent.isEmpty()) {
        parents.put(row.get("SCHEMA_COLUMN"), parent);
      }
    }
    if (step.node().columns().stream().anyMatch(field -> field.type().equals("Document"))) {
      step.todo("it has a Document column; give that the type document and the parent $");
    }
    Entries login = new Entries();
    boolean keytab = step.is("USE_KEYTAB");
    if (step.is("USE_KRB")) {
      login
          .set("login", "kerberos")
          .set("user", values.text("PRINCIPAL"))
          .set("keytab", keytab ? values.path("KEYTAB_PATH") : null)
          .set(
              "password",
              keytab
                  ? null
                  : values.password(
                      step.parameters(), "PRINCIPAL", "kerberos", "Kerberos", "KERBEROS_PASSWORD"));
    }
    return keys.set("url", "ojai:mapr:")
        .set("mapr", login)
        .set("table", values.needed("TABLE"))
        .set("mapping", parents);
  }

  private static Object documents(Step step) {
    return Schemas.stored(step, Schemas.plain(step.node().columns()));
  }

  /** Talend's guide says that Replace empties the table, but its code replaces by _id. */
  private static void writeOjai(Step step) {
    String action = step.parameters().get("DATA_ACTION");
    boolean bulk = step.parameters().is("SET_BULK_WRITE", true);
    Entries keys = ojai(step, step.sink("OjaiOutput"));
    Databases.actionOnTable(step, keys)
        .set(
            "actionOnData",
            switch (action) {
              case "", "INSERT" -> null;
              case "REPLACE" -> "replaceExisting";
              case "INSERT_OR_REPLACE" -> "insertOrReplace";
              default -> action.toLowerCase(Locale.ROOT);
            })
        .set("bulkWrite", bulk ? null : false)
        .set("bulkWriteSize", bulk ? step.values().textUnless("10000", "BULK_WRITE_SIZE") : null)
        .when(step.is("DIE_ON_ERROR"), "dieOnError");
  }

  private static Entries text(Step step, Entries keys) {
    if (step.parameters().get("TYPEFILE").equals("SEQUENCE")
        || step.parameters().get("FILE_ACTION").equals("APPEND")) {
      step.todo("sequence files, and appending to a file, have no counterpart");
    }
    return keys.set("cluster", cluster(step))
        .set("fieldSeparator", step.values().separator("FIELDSEPARATOR"))
        .set("lineSeparator", step.values().separator("ROWSEPARATOR"))
        .set("quote", "");
  }

  private static void writeHdfs(Step step) {
    Shapes.prepareSink(step);
    Map<String, String> dates = new HashMap<>();
    step.node().columns().stream()
        .filter(Field::isDate)
        .forEach(date -> dates.put(date.name(), DatePatterns.format(step, date)));
    step.input(
        Shapes.reshape(
            step,
            step.input(),
            step.input().columns().stream()
                .map(
                    field ->
                        dates.containsKey(field.name()) ? Field.of(field.name(), "String") : field)
                .toList(),
            dates,
            null));
    String path = step.values().needed("FILENAME");
    int cut = path.lastIndexOf('/');
    if (cut <= 0 || path.contains("${java:")) {
      step.todo("say which part of its path is the directory");
    }
    text(
            step,
            step.sink("HdfsOutput")
                .set("outputDirectory", path.substring(0, Math.max(cut, 0)))
                .set("fileName", path.substring(cut + 1)))
        .when(step.is("INCLUDEHEADER"), "header")
        .set("appendMode", true)
        .set(
            "compression",
            step.is("COMPRESS")
                ? step.parameters().get("COMPRESSION").toLowerCase(Locale.ROOT)
                : null)
        .set(
            "duplicateFileOpType",
            step.parameters().get("FILE_ACTION").equals("OVERWRITE") ? "replace" : null);
  }

  private static Entries hbase(Step step, Entries keys, String families) {
    Values values = step.values();
    Parameters own = Databases.owner(step).parameters();
    String port = values.of(own.get("ZOOKEEPER_CLIENT_PORT"));
    Map<String, String> cells = new LinkedHashMap<>();
    step.parameters()
        .table(families)
        .forEach(row -> cells.put(row.get("SCHEMA_COLUMN"), values.of(row.get("FAMILY_COLUMN"))));
    boolean one = Set.copyOf(cells.values()).size() == 1;
    return keys.set("cluster", cluster(step))
        .set(
            "zookeeper",
            values.of(own.get("ZOOKEEPER_QUORUM")).replace(",", ":" + port + ",")
                + ":"
                + port
                + (own.is("SET_ZNODE_PARENT") ? values.of(own.get("ZNODE_PARENT")) : ""))
        .set("table", values.needed("TABLE"))
        .set(one ? "family" : "mapping", one ? cells.values().iterator().next() : cells);
  }

  private static void readHbase(Step step) {
    hbase(step, step.source("HBaseInput"), "MAPPING").set("schema", documents(step));
    step.remark("cells are read as text; set cells: binary if numbers were stored as bytes");
  }

  private static void writeHbase(Step step) {
    step.parameters().pass("USE_BATCH_MODE");
    Shapes.prepareSink(step);
    step.rows()
        .call(
            step.links().stream().filter(Link::carriesRows).map(Link::label).findFirst().orElse(""),
            "row");
    List<Field> columns = new ArrayList<>(step.input().columns());
    columns.add(Field.of("rowKey", "String"));
    String key =
        step.is("CUSTOM_ROW_KEY")
            ? "String.valueOf(" + step.values().java(step.parameters().get("ROW_KEY")) + ")"
            : "\"myRow_\" + Numeric.sequence(" + Java.quote(step.id()) + ", 1, 1)";
    step.input(Shapes.reshape(step, step.input(), columns, Map.of("rowKey", key), null));
    Databases.actionOnTable(step, hbase(step, step.sink("HBaseOutput"), "FAMILIES"))
        .set("rowKey", List.of("rowKey"))
        .set("escapeKey", false)
        .when(step.is("DIE_ON_ERROR"), "dieOnError");
    step.remark("cells are written as text; set cells: binary if readers expect numbers as bytes");
  }
}
