package io.millrace.migrate.talend.family;

import io.millrace.migrate.Entries;
import io.millrace.migrate.talend.item.Field;
import io.millrace.migrate.talend.item.Parameters;
import io.millrace.migrate.talend.job.Flow;
import io.millrace.migrate.talend.job.Schemas;
import io.millrace.migrate.talend.job.Shapes;
import io.millrace.migrate.talend.job.Step;
import io.millrace.migrate.talend.job.Values;
import io.millrace.model.job.JobComponent;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** XML and JSON, in files and in columns, and the other components that take a column apart. */
final class NestedFiles {
  private NestedFiles() {}

  static void register(Families families) {
    families.add(
        "tFileInputXML",
        step -> {
          step.parameters().pass("IGNORE_NS", "IGNORE_DTD");
          Entries keys =
              step.source("FileInputXml")
                  .set("path", step.values().path("FILENAME"))
                  .set("loop", xmlLoop(step))
                  .set("limit", step.values().count("LIMIT"));
          Text.numbers(step, keys);
          read(step, keys, Text.paths(step, "MAPPING", path -> path));
        });
    families.add(
        "tFileInputJSON",
        step -> {
          Entries keys =
              step.source("FileInputJson")
                  .set("path", step.values().path("FILENAME"))
                  .set("encoding", Text.encoding(step, true));
          read(step, keys, json(step, keys, "MAPPING_JSONPATH", "MAPPINGXPATH"));
        });
    families.add(
        "tExtractXMLField",
        step -> {
          step.parameters().pass("IGNORE_NS");
          Entries keys =
              step.transform("ExtractXmlFields")
                  .set("loop", xmlLoop(step))
                  .set("keepEmpty", false)
                  .set("manyMatches", "first");
          extractPaths(step, keys, "XMLFIELD", Text.paths(step, "MAPPING", path -> path));
        });
    families.add(
        "tExtractJSONFields",
        step -> {
          Entries keys = step.transform("ExtractJsonFields").set("manyMatches", "first");
          extractPaths(step, keys, "JSONFIELD", json(step, keys, "MAPPING_4_JSONPATH", "MAPPING"));
        });
    families.add(
        "tExtractDelimitedFields",
        step -> {
          step.parameters().pass("IGNORE_SOURCE_NULL");
          String separator = step.values().separator("FIELDSEPARATOR");
          extractNew(
              step,
              step.transform("ExtractDelimitedFields")
                  .set("separator", separator == null ? null : RowChanges.unescaped(separator))
                  .when(step.is("TRIM"), "trim")
                  .when(!step.is("CHECK_FIELDS_NUM"), "raggedRows"));
        });
    families.add(
        "tExtractPositionalFields",
        step ->
            extractNew(
                step,
                step.transform("ExtractPositionalFields")
                    .set("widths", TextFiles.widths(step))
                    .set("trim", step.is("TRIM") ? null : false)
                    .when(!step.is("CHECK_FIELDS_NUM"), "raggedRows")));
    families.add(
        "tExtractRegexFields",
        step -> {
          step.parameters().pass("CHECK_FIELDS_NUM");
          Entries keys =
              step.transform("ExtractRegexFields").set("regex", step.values().needed("REGEX"));
          extractNew(step, keys);
          keys.toMap().remove("dieOnError"); // Talend passes over a row that does not match.
        });
    registerWriters(families);
  }

  private static void registerWriters(Families families) {
    families.add(
        "tFileOutputJSON",
        step ->
            Text.writer(step, "FileOutputJson")
                .set("format", "document")
                .set(
                    "arrayPath",
                    step.is("GENERATE_JSON_ARRAY") ? null : step.values().text("DATABLOCKNAME")));
    families.add("tFileOutputXML", NestedFiles::writeFlatXml);
    families.add(
        "tAdvancedFileOutputXML",
        step -> {
          step.parameters().pass("DTD_VALID", "XSL_VALID", "CREATE_EMPTY_ELEMENT");
          Tree tree = new Tree(step);
          Shapes.prepareSink(step);
          tree.xml(
              () ->
                  step.sink("FileOutputXml")
                      .set("path", step.values().path("FILENAME"))
                      .set("encoding", Text.encoding(step, false))
                      .set("indent", step.is("PRETTY_COMPACT") ? false : null)
                      .when(step.is("DELETE_EMPTYFILE"), "skipIfEmpty"));
        });
    families.add(
        "tWriteXMLField",
        step -> {
          step.parameters()
              .pass("CREATE_EMPTY_ELEMENT", "COMPACT_FORMAT", "EXPAND_EMPTY_ELM", "REMOVE_HEADER");
          String target = step.parameters().get("XMLFIELD");
          new Tree(step).xml(() -> step.transform("WriteXmlField").set("target", target));
          Shapes.give(step, new Flow(step.id(), List.of(Field.of(target, "String"))), Map.of());
        });
    families.add("tWriteJSONField", step -> new Tree(step).json());
  }

  private static String xmlLoop(Step step) {
    String loop = step.values().needed("LOOP_QUERY");
    if (loop.equals("/")) {
      step.todo(
          "its loop is the document itself; name the root element, and start the columns' paths there");
    }
    return loop;
  }

  /** Sets the loop, and returns the columns' paths from there. */
  private static Map<String, String> json(
      Step step, Entries keys, String byJsonPath, String byXpath) {
    step.parameters().pass("USE_LOOP_AS_ROOT", "SPLIT_LIST");
    String way = step.parameters().get("READ_BY");
    if (way.equals("JSONPATH")) {
      keys.set("loop", step.values().text("JSON_LOOP_QUERY"));
      return Text.paths(step, byJsonPath, path -> path.replaceFirst("^[$@]\\.(?!\\.)", ""));
    }
    if (way.equals("XPATH") || (way.isEmpty() && step.hasInput())) {
      // An XPath does not say which of its steps are arrays; the last usually is.
      String loop = step.values().needed("LOOP_QUERY");
      keys.set("loop", loop.equals("/") ? null : "$" + loop.replace('/', '.') + "[*]");
      step.remark("its XPaths became JSONPaths; add [*] behind any further step that is an array");
      return Text.paths(step, byXpath, path -> path.replaceAll("(?<!\\.\\.)/", "."));
    }
    // Without a loop, Talend pairs the n-th matches of all paths.
    Map<String, String> paths = Text.paths(step, "MAPPING", path -> path);
    Set<String> loops =
        paths.values().stream()
            .map(
                path ->
                    path.substring(
                        0,
                        path.lastIndexOf("[*]") < 0 ? 0 : path.lastIndexOf("[*]") + "[*]".length()))
            .collect(Collectors.toSet());
    String loop = loops.size() == 1 ? loops.iterator().next() : "";
    if (loops.size() != 1) {
      step.todo("its columns' paths share no loop; give it one, and paths from there");
    }
    keys.set("loop", loop.isEmpty() ? null : loop);
    paths.replaceAll(
        (column, path) ->
            loop.isEmpty()
                ? path
                : path.equals(loop) ? "@" : path.substring(loop.length()).replaceFirst("^\\.", ""));
    return paths;
  }

  private static void read(Step step, Entries keys, Map<String, String> paths) {
    List<Field> fields =
        step.node().columns().stream().filter(field -> paths.containsKey(field.name())).toList();
    keys.set("manyMatches", "first")
        .when(step.is("DIE_ON_ERROR"), "dieOnError")
        .set("schema", Schemas.stored(step, Schemas.parsed(step, fields, paths)));
    Shapes.give(step, new Flow(step.id(), fields), Map.of());
  }

  /** A column without a path is the input's of its name, or null. */
  private static void extractPaths(
      Step step, Entries keys, String setting, Map<String, String> paths) {
    List<Field> fields =
        step.node().columns().stream().filter(field -> paths.containsKey(field.name())).toList();
    extract(
        step,
        keys,
        setting,
        fields.isEmpty() ? List.of(Field.of("unused", "String")) : fields,
        paths);
  }

  /** The fields are those columns of the schema that the input lacks. */
  private static void extractNew(Step step, Entries keys) {
    List<String> old = step.input().names();
    List<Field> fields =
        step.node().columns().stream().filter(field -> !old.contains(field.name())).toList();
    if (fields.isEmpty()) {
      keys.toMap().keySet().retainAll(JobComponent.KEYS);
      keys.set("type", "Replicate");
      step.parameters().pass("TRIM", "CHECK_FIELDS_NUM");
      step.remark("its schema has no column that its input lacks, so it extracts nothing");
      Shapes.give(step, new Flow(step.id(), step.input().columns()), Map.of());
      return;
    }
    extract(step, keys, "FIELD", fields, Map.of());
  }

  private static void extract(
      Step step, Entries keys, String setting, List<Field> fields, Map<String, String> paths) {
    String column = step.parameters().get(setting);
    boolean kept =
        Field.find(step.node().columns(), column) != null && Field.find(fields, column) == null;
    keys.set("column", step.input().column(column).name())
        .when(kept, "keepColumn")
        .when(step.is("DIE_ON_ERROR"), "dieOnError")
        .set("fields", Schemas.parsed(step, fields, paths));
    List<Field> columns = new ArrayList<>(step.input().columns());
    columns.removeIf(field -> !kept && field.name().equals(column));
    columns.addAll(fields);
    Shapes.give(step, new Flow(step.id(), columns), Map.of());
  }

  private static void writeFlatXml(Step step) {
    Values values = step.values();
    Map<String, String> paths = new LinkedHashMap<>();
    for (Parameters.Row row : step.parameters().table("MAPPING")) {
      String column = row.get("SCHEMA_COLUMN");
      String path =
          (row.is("AS_ATTRIBUTE") ? "@" : "")
              + (row.is("SCHEMA_COLUMN_NAME") ? column : values.of(row.get("LABEL")));
      if (!path.equals(column)) {
        paths.put(column, path);
      }
    }
    List<String> roots =
        step.parameters().column("ROOT_TAGS", "TAG").stream().map(values::of).toList();
    Text.writer(step, "FileOutputXml")
        .set("encoding", Text.encoding(step, false))
        .set(
            "loop",
            "/"
                + (roots.isEmpty() ? "root" : String.join("/", roots))
                + "/"
                + values.needed("ROW_TAG"))
        .set("paths", paths);
  }
}
