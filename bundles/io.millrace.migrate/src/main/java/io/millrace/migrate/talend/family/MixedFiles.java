package io.millrace.migrate.talend.family;

import io.millrace.migrate.Entries;
import io.millrace.migrate.Untranslatable;
import io.millrace.migrate.talend.item.Field;
import io.millrace.migrate.talend.item.Link;
import io.millrace.migrate.talend.item.Parameters;
import io.millrace.migrate.talend.job.Flow;
import io.millrace.migrate.talend.job.Java;
import io.millrace.migrate.talend.job.Schemas;
import io.millrace.migrate.talend.job.Shapes;
import io.millrace.migrate.talend.job.Step;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;

/** Files with several kinds of record. One reader feeds an extractor for each kind. */
final class MixedFiles {
  private static final Field RECORD = Field.of("wholeRecord", "String");

  private MixedFiles() {}

  static void register(Families families) {
    families.add("tFileOutputMS(Delimited|Positional)", MixedOutputs::write);
    families.add("tFileInputMSXML", MixedFiles::xml);
    families.add("tFileInputMSDelimited", MixedFiles::delimited);
    families.add("tFileInputMSPositional", MixedFiles::positional);
  }

  /** Finds the settings of the kind that each link carries. */
  private static void eachKind(Step step, BiConsumer<Link, Parameters.Row> extract) {
    for (Link link : step.readers()) {
      step.parameters().table("SCHEMAS").stream()
          .filter(
              kind ->
                  link.schema().matches("(row_)?" + Pattern.quote(kind.get("SCHEMA")) + "(_\\d+)?"))
          .findFirst()
          .ifPresent(kind -> extract.accept(link, kind));
    }
  }

  private static Entries extract(
      Step step, Link link, String type, Flow records, Map<String, String> paths) {
    List<Field> columns = step.node().columns(link.schema());

    Shapes.Helper helper = Shapes.helper(step, type, "_" + link.label(), records);
    Object fields = Schemas.parsed(step, columns, paths);
    step.output(link.schema(), Shapes.finished(step, new Flow(helper.id(), columns)));
    return helper
        .keys()
        .set("column", RECORD.name())
        .set("fields", fields)
        .when(step.is("DIE_ON_ERROR"), "dieOnError");
  }

  private static void xml(Step step) {
    step.parameters().pass("IGNORE_ORDER", "IGNORE_DTD");
    step.become("FileInputXml")
        .set("path", step.values().path("FILENAME"))
        .set("loop", "/*")
        .set("maxRecordMegabytes", NestedFiles.LARGEST_RECORD)
        .set(
            "schema",
            Map.of(
                RECORD.name(),
                new Entries().set("type", "string").set("source", "outer-xml(.)").toMap()));
    String root = step.values().needed("ROOT_LOOP_QUERY").replaceFirst("/$", "");
    eachKind(
        step,
        (link, kind) -> {
          Map<String, String> paths = new HashMap<>();
          Iterator<String> stated =
              List.of(kind.get("MAPPING").replace("\"", "").split(",", -1)).iterator();
          step.node()
              .columns(link.schema())
              .forEach(
                  field ->
                      paths.put(
                          field.name(), stated.hasNext() ? stated.next().strip() : field.name()));
          String loop = step.values().of(kind.get("LOOP_PATH")).replaceFirst("/\\.$", "");
          extract(step, link, "ExtractXmlFields", new Flow(step.id(), List.of(RECORD)), paths)
              .set("loop", loop.startsWith("/") ? loop : root + "/" + loop)
              .set("keepEmpty", kind.is("CREATE_EMPTY_ROW") ? null : false)
              .set("manyMatches", "first")
              .when(step.is("TRIMALL"), "trim");
        });
    step.parameters().pass("TRIMALL");
  }

  private static void lines(Step step) {
    step.parameters().pass("TRIMALL", "PROCESS_LONG_ROW", "USE_MULTISEPARATORS");
    Text.reader(step, "FileInputFullRow")
        .set("skipEmptyLines", true)
        .set("schema", Schemas.plain(List.of(RECORD)));
    if (step.parameters().table("SCHEMAS").stream()
        .anyMatch(
            kind ->
                !(kind.get("KEY_COLUMN_INDEX") + kind.get("KEY_COLUMN")).replace("\"", "").isEmpty()
                    && !(kind.get("PARENT_RECORD") + kind.get("PARENT_ROW"))
                        .replace("\"", "")
                        .isEmpty())) {
      step.todo(
          "a record takes its parent's key; carry that along in a Map's variable with an initial value");
    }
  }

  private static Flow ofKind(Step step, Link link, String mark, String wanted) {
    Shapes.Helper filter =
        Shapes.helper(
            step, "FilterRow", "Is_" + link.label(), new Flow(step.id(), List.of(RECORD)));
    filter.keys().set("condition", step.values().java(wanted) + ".equals(trim(" + mark + "))");
    return new Flow(filter.id(), List.of(RECORD));
  }

  private static void delimited(Step step) {
    lines(step);
    eachKind(
        step,
        (link, kind) -> {
          String separator =
              step.is("USE_MULTISEPARATORS")
                  ? kind.get("FIELDDELIMITED")
                  : step.parameters().get("FIELDSEPARATOR");
          String mark =
              "splitPart(%s, %s, %s)"
                  .formatted(
                      Java.row(RECORD.name()),
                      step.values().java(separator),
                      Objects.requireNonNullElse(step.values().text("COLUMNINDEX"), "0"));
          extract(
                  step,
                  link,
                  "ExtractDelimitedFields",
                  ofKind(step, link, mark, kind.get("RECORD")),
                  Map.of())
              .set("separator", step.values().of(separator))
              .when(step.is("TRIMALL"), "trim")
              .set("raggedRows", true);
        });
  }

  private static void positional(Step step) {
    lines(step);
    String place = step.values().needed("HEADER_RECORD_POSITION");
    if (!place.matches("\\d+-\\d+")) {
      throw new Untranslatable("the place of its records' mark is not in the form 0-3");
    }
    String mark = "substring(" + Java.row(RECORD.name()) + ", " + place.replace("-", ", ") + ")";
    eachKind(
        step,
        (link, kind) ->
            extract(
                    step,
                    link,
                    "ExtractPositionalFields",
                    ofKind(step, link, mark, kind.get("HEADER")),
                    Map.of())
                .set("widths", step.values().of(kind.get("PATTERN")))
                .set("trim", step.is("TRIMALL") ? null : false)
                .when(!kind.is("CHECK_ROW_SIZE"), "raggedRows"));
  }
}
