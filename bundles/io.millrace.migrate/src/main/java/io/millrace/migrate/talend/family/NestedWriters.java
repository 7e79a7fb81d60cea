package io.millrace.migrate.talend.family;

import io.millrace.migrate.Entries;
import io.millrace.migrate.talend.item.Field;
import io.millrace.migrate.talend.item.Parameters;
import io.millrace.migrate.talend.job.Flow;
import io.millrace.migrate.talend.job.Java;
import io.millrace.migrate.talend.job.Schemas;
import io.millrace.migrate.talend.job.Shapes;
import io.millrace.migrate.talend.job.Step;
import io.millrace.migrate.talend.job.Values;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The writers of XML and JSON, in files and in columns. */
final class NestedWriters {
  private NestedWriters() {}

  static void register(Families families) {
    families.add(
        "tFileOutputJSON",
        step ->
            Text.writer(step, "FileOutputJson")
                .set("format", "document")
                .set(
                    "arrayPath",
                    step.is("GENERATE_JSON_ARRAY") ? null : step.values().text("DATABLOCKNAME")));
    families.add("tFileOutputXML", NestedWriters::writeFlatXml);
    families.add(
        "tAdvancedFileOutputXML",
        step -> {
          step.parameters().pass("DTD_VALID", "XSL_VALID");
          Tree tree = new Tree(step);
          Shapes.prepareSink(step);
          tree.xml(
              List.of(),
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
          step.parameters().pass("COMPACT_FORMAT", "EXPAND_EMPTY_ELM", "REMOVE_HEADER");
          String target = step.parameters().get("XMLFIELD");
          List<String> groups = step.parameters().column("GROUPBYS", "INPUT_COLUMN");
          List<String> kept = step.parameters().column("KEEP", "COLUMN");
          List<String> beside = Stream.concat(groups.stream(), kept.stream()).distinct().toList();
          List<Field> columns = beside.stream().map(step.input()::column).toList();
          new Tree(step)
              .xml(
                  beside,
                  () ->
                      step.transform("WriteXmlField")
                          .set("target", target)
                          .set("groupBy", groups)
                          .set("keep", kept));
          Shapes.give(
              step, new Flow(step.id(), columns).with(Field.of(target, "String")), Map.of());
        });
    families.add("tWriteJSONField", step -> new Tree(step).json());
  }

  private static void writeDocument(Step step) {
    String column = step.input().column(step.parameters().get("DOCUMENT_COL")).name();
    String encoding = step.values().java(step.parameters().get("ENCODING"));
    step.output("FLOW", step.input());
    step.passRowsOn();
    List<Field> text = List.of(Field.of("text", "String"));
    Shapes.Helper declared = Shapes.helper(step, "JavaFlex", "Text", step.input());
    declared
        .keys()
        .set("schema", Schemas.plain(text))
        .set("copy", false)
        .set("dieOnError", true)
        .set("start", "int documents = 0;")
        .set(
            "main",
            """
            if (++documents > 1) throw new IllegalStateException("a second document would replace the first");
            out.text = "<?xml version=\\"1.0\\" encoding=\\"" + %s + "\\"?>\\n" + %s;"""
                .formatted(encoding.isEmpty() ? "\"UTF-8\"" : encoding, Java.row(column)));
    step.input(new Flow(declared.id(), text));
    step.sink("FileOutputFullRow")
        .set("path", step.values().path("FILENAME"))
        .set("encoding", Text.encoding(step, false))
        .set("skipIfEmpty", true)
        .set("dieOnError", true);
    step.remark("it writes one document, as it is; a second stops the job");
  }

  private static void writeFlatXml(Step step) {
    step.parameters().pass("TRIM");
    if (step.is("INPUT_IS_DOCUMENT")) {
      writeDocument(step);
      return;
    }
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
    Entries keys =
        Text.writer(step, "FileOutputXml")
            .set("encoding", Text.encoding(step, false))
            .set(
                "loop",
                "/"
                    + (roots.isEmpty() ? "root" : String.join("/", roots))
                    + "/"
                    + values.needed("ROW_TAG"))
            .set("paths", paths)
            .set("indentBy", 0)
            .set("nullAsEmpty", true)
            .set("escapeQuotes", true);
    Text.split(step, keys);
  }
}
