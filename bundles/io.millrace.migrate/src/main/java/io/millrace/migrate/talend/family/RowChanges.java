package io.millrace.migrate.talend.family;

import io.millrace.migrate.Entries;
import io.millrace.migrate.talend.item.Field;
import io.millrace.migrate.talend.item.Link;
import io.millrace.migrate.talend.item.Parameters;
import io.millrace.migrate.talend.job.DatePatterns;
import io.millrace.migrate.talend.job.Flow;
import io.millrace.migrate.talend.job.Java;
import io.millrace.migrate.talend.job.Schemas;
import io.millrace.migrate.talend.job.Shapes;
import io.millrace.migrate.talend.job.Step;
import io.millrace.migrate.talend.job.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Components that do one thing to a flow. */
final class RowChanges {
  private RowChanges() {}

  static void register(Families families) {
    families.add("tFilterRow", Filter::translate);
    families.add("tAggregate(Sorted)?Row", Aggregates::translate);
    families.add("t(External)?SortRow", RowChanges::sort);
    families.add("tUniqRow", RowChanges::unique);
    families.add(
        "tReplicate",
        step -> {
          step.filter("Replicate");
          step.passRowsOn();
        });
    families.add(
        "tFilterColumns",
        step -> {
          List<Field> kept =
              step.node().columns().stream()
                  .map(field -> Field.find(step.input().columns(), field.name()))
                  .filter(Objects::nonNull)
                  .toList();
          step.transform("FilterColumns").set("keep", Field.names(kept));
          Shapes.give(step, new Flow(step.id(), kept), Map.of());
        });
    families.add(
        "tUnite",
        step -> {
          step.input();
          List<String> links =
              step.links().stream()
                  .filter(Link::carriesRows)
                  .map(
                      link -> Shapes.project(step, step.flowOf(link), step.node().columns()).link())
                  .toList();
          step.become("Unite").set("from", links);
          step.output(
              new Flow(step.id(), step.node().columns().stream().map(Field::asNullable).toList()));
        });
    families.add(
        "tSampleRow",
        step -> {
          same(step, "SampleRow").set("rows", step.values().needed("RANGE").strip());
          step.passRowsOn();
        });
    families.add("tConvertType", RowChanges::convert);
    families.add("tReplace", RowChanges::replace);
    families.add(
        "tNormalize",
        step ->
            same(step, "Normalize")
                .set("column", step.parameters().get("NORMALIZE_COLUMN"))
                .set("separator", unescaped(step.values().needed("ITEMSEPARATOR")))
                .set("emptyItems", step.is("DISCARD_TRAILING_EMPTY_STR") ? "dropTrailing" : null)
                .when(step.is("TRIM"), "trim")
                .when(step.is("DEDUPLICATE"), "distinct"));
    families.add("tDenormalize(SortedRow)?", RowChanges::denormalize);
    families.add(
        "tSplitRow",
        step -> {
          Entries keys =
              step.transform("SplitRow").set("schema", Schemas.plain(step.node().columns()));
          keys.set(
                  "rows",
                  step.parameters().table("COL_MAPPING").stream()
                      .map(row -> Sources.values(step, row::get))
                      .toList())
              .set("dieOnError", true);
          step.output(new Flow(step.id(), step.node().columns()));
        });
    registerStores(families);
  }

  private static void registerStores(Families families) {
    families.add("tSchemaComplianceCheck", RowChanges::comply);

    families.add(
        "t(Hash|Buffer)Output",
        step -> {
          boolean linked = step.is("LINK_WITH");
          step.parameters().pass("HASH_KEY_FROM_INPUT_CONNECTOR");
          if (!step.parameters().get("KEYS_MANAGEMENT").matches("|KEEP_ALL")) {
            step.todo("it keeps one row of each key; put a UniqRow before it");
          }
          boolean buffer = step.node().type().equals("tBufferOutput");
          if (buffer
              && step.job().design().nodes().stream()
                  .noneMatch(node -> node.type().equals("tBufferInput"))) {
            ChildJobs.giveBack(step);
            return;
          }
          step.sink("HashOutput")
              .set(
                  "name",
                  buffer
                      ? "buffer"
                      : linked ? step.job().step(step.parameters().get("LIST")).id() : null)
              .when(step.parameters().is("APPEND", true) || linked, "append");
        });
    families.add(
        "t(Hash|Buffer)Input",
        step ->
            step.source("HashInput")
                .set(
                    "name",
                    step.is("LINK_WITH")
                        ? step.job().step(step.parameters().get("LIST")).id()
                        : "buffer")
                .when(step.is("RELEASE_CACHE"), "clear")
                .when(step.is("ALLOW_EMPTY"), "allowEmpty")
                .set("schema", Schemas.plain(step.node().columns())));
  }

  /** Talend's splitters take a regular expression, in which users escape a bar or a point. */
  static String unescaped(String separator) {
    return separator.replaceFirst("^\\\\+(\\p{Punct})$", "$1");
  }

  /** A component that gives its input's columns, of which Talend's schema may keep fewer. */
  private static Entries same(Step step, String type) {
    Entries keys = step.transform(type);
    Shapes.give(step, new Flow(step.id(), step.input().columns()), Map.of());
    return keys;
  }

  /** Null is the least, and a number that is sorted as "alpha" goes by its text. */
  private static void sort(Step step) {
    step.parameters().pass("EXTERNAL");
    List<Field> columns = new ArrayList<>(step.input().columns());
    Map<String, String> texts = new HashMap<>();
    List<String> by = new ArrayList<>();
    for (Parameters.Row row : step.parameters().table("CRITERIA")) {
      Field field = step.input().column(row.get("COLNAME"));
      String name = field.name();
      if (row.get("SORT").equals("alpha") && field.isNumber()) {
        name += "_asText";
        columns.add(Field.of(name, "String"));
        texts.put(name, "toText(" + Java.row(field.name()) + ")");
      }
      by.add(
          name
              + (row.get("ORDER").equals("desc")
                  ? " desc"
                  : field.isPrimitive() ? "" : " nulls first"));
    }
    step.input(Shapes.reshape(step, step.input(), columns, texts, null));
    same(step, by.isEmpty() ? "Replicate" : "SortRow").set("by", by);
  }

  private static void unique(Step step) {
    List<String> keys = step.parameters().ticked("UNIQUE_KEY", "KEY_ATTRIBUTE");
    List<String> exact = step.parameters().ticked("UNIQUE_KEY", "CASE_SENSITIVE");
    List<String> anyCase =
        keys.stream()
            .filter(key -> !exact.contains(key) && step.input().column(key).isText())
            .toList();
    // Without a key, Talend takes every row for unique.
    same(step, keys.isEmpty() ? "Replicate" : "UniqRow")
        .set("keys", keys)
        .set("ignoreCase", anyCase);
    step.passRowsOn();
    Flow duplicates = new Flow(step.id() + ".duplicates", step.input().columns());
    if (step.is("ONLY_ONCE_EACH_DUPLICATED_KEY")
        && step.readers().stream().anyMatch(link -> link.connector().equals("DUPLICATE"))) {
      Shapes.Helper once = Shapes.helper(step, "UniqRow", "Once", duplicates);
      once.keys().set("keys", keys).set("ignoreCase", anyCase);
      duplicates = new Flow(once.id(), duplicates.columns());
    }
    step.output("DUPLICATE", duplicates);
  }

  private static void convert(Step step) {
    step.parameters().pass("EMPTYTONULL", "AUTOCAST");
    Map<String, String> java = new HashMap<>();
    Map<String, String> origins = new HashMap<>();
    if (!step.is("AUTOCAST")) {
      step.parameters()
          .table("MANUALTABLE")
          .forEach(row -> origins.put(row.get("OUTPUT_COLUMN"), row.get("INPUT_COLUMN")));
    }
    List<Field> before = new ArrayList<>();
    Map<String, Object> converted = new LinkedHashMap<>();
    boolean cuts = false;
    for (Field field : step.node().columns()) {
      Field old =
          Field.find(step.input().columns(), origins.getOrDefault(field.name(), field.name()));
      String dated = old == null ? null : dateByJava(step, old, field);
      if (dated != null) {
        before.add(field);
        java.put(field.name(), dated);
        continue;
      }
      before.add(old == null ? field : old.named(field.name()));
      if (old != null) {
        java.put(
            field.name(),
            step.is("EMPTYTONULL")
                    && old.isText()
                    && field.isText()
                    && (step.is("AUTOCAST") || origins.containsKey(field.name()))
                ? "emptyToNull(" + Java.row(old.name()) + ")"
                : Java.row(old.name()));
      }
      if (old != null && !old.declaration().equals(field.declaration())) {
        String pattern =
            old.isText()
                ? DatePatterns.ofColumn(field, true)
                : field.isText() ? DatePatterns.ofColumn(old, false) : null;
        converted.put(
            field.name(),
            pattern == null
                ? field.declaration()
                : new Entries().set("type", field.declaration()).set("pattern", pattern).toMap());
        cuts |= old.isNumber() && !old.isWhole() && field.isWhole();
      }
    }
    step.input(Shapes.reshape(step, step.input(), before, java, null));
    step.transform(converted.isEmpty() ? "Replicate" : "ConvertType")
        .set("columns", converted)
        .set("rounding", cuts ? "down" : null)
        .when(step.is("DIEONERROR") && !converted.isEmpty(), "dieOnError");
    step.output(new Flow(step.id(), step.node().columns()));
  }

  private static @Nullable String dateByJava(Step step, Field from, Field to) {
    if (from.isText() && DatePatterns.needsJava(to, true)) {
      return DatePatterns.parse(step, to, from.name());
    }
    return to.isText() && DatePatterns.needsJava(from, false)
        ? DatePatterns.format(step, from)
        : null;
  }

  private static void replace(Step step) {
    Values values = step.values();
    List<Map<String, Object>> rules = new ArrayList<>();
    Map<String, String> nulled = new HashMap<>();
    boolean strict = step.parameters().is("STRICT_MATCH", true);
    for (Parameters.Row row :
        step.is("SIMPLE_MODE")
            ? step.parameters().table("SUBSTITUTIONS")
            : List.<Parameters.Row>of()) {
      String search = values.of(row.get("SEARCH_PATTERN"));
      boolean whole = row.is("WHOLE_WORD") || search.isEmpty();
      if (row.get("SEARCH_PATTERN").equals("null")) {
        nulled.compute(
            row.get("INPUT_COLUMN"),
            (column, old) ->
                "%s == null ? %s : %s"
                    .formatted(
                        Java.row(column),
                        values.java(row.get("REPLACE_STRING")),
                        old == null ? Java.row(column) : old));
        continue;
      }
      if (row.get("REPLACE_STRING").equals("null") && strict) {
        nulled.compute(
            row.get("INPUT_COLUMN"),
            (column, old) ->
                "%s.%s(%s) ? null : %s"
                    .formatted(
                        values.java(row.get("SEARCH_PATTERN")),
                        row.is("CASE_SENSITIVE") ? "equals" : "equalsIgnoreCase",
                        Java.row(column),
                        old == null ? Java.row(column) : old));
        continue;
      }
      if (row.is("USE_GLOB") && !strict) {
        step.todo("it searches " + row.get("INPUT_COLUMN") + " by a glob; write that as a regex");
      }
      rules.add(
          rule(step, row, strict || !whole ? search : "^" + search + "$", "REPLACE_STRING")
              .set("match", !strict ? "regex" : whole ? "value" : null)
              .when(
                  !row.is("CASE_SENSITIVE") && search.chars().anyMatch(Character::isLetter),
                  "ignoreCase")
              .toMap());
    }
    for (Parameters.Row row :
        step.is("ADVANCED_MODE")
            ? step.parameters().table("ADVANCED_SUBST")
            : List.<Parameters.Row>of()) {
      rules.add(
          rule(step, row, values.of(row.get("SEARCH_COLUMN")), "REPLACE_COLUMN")
              .set("match", "regex")
              .toMap());
    }
    // Talend passes over the columns that are no text.
    rules.removeIf(rule -> !step.input().column(String.valueOf(rule.get("columns"))).isText());
    step.transform(rules.isEmpty() ? "Replicate" : "Replace").set("rules", rules);
    Shapes.give(step, new Flow(step.id(), step.input().columns()), nulled);
  }

  private static Entries rule(Step step, Parameters.Row row, String search, String with) {
    if (row.get(with).equals("null")) {
      step.todo(
          "it replaces a value of " + row.get("INPUT_COLUMN") + " with null; use nullIf in a Map");
    }
    return new Entries()
        .set("columns", row.get("INPUT_COLUMN"))
        .set("search", search)
        .set("with", step.values().of(row.get(with)));
  }

  private static void denormalize(Step step) {
    step.input(Shapes.project(step, step.input(), step.node().columns()));
    List<Parameters.Row> rows = step.parameters().table("DENORMALIZE_COLUMNS");
    Map<String, String> separators = new LinkedHashMap<>();
    rows.forEach(
        row -> separators.put(row.get("INPUT_COLUMN"), step.values().of(row.get("DELIMITER"))));
    if (rows.stream().map(row -> row.is("MERGE")).distinct().count() > 1) {
      step.todo("only some of its columns merge equal values");
    }
    boolean one = Set.copyOf(separators.values()).size() == 1;
    step.transform("Denormalize")
        .set("columns", List.copyOf(separators.keySet()))
        .set(
            one ? "separator" : "separators",
            one ? separators.values().iterator().next() : separators)
        .when(rows.stream().anyMatch(row -> row.is("MERGE")), "distinct")
        .set("includeNulls", true);
    step.output(
        new Flow(
            step.id(),
            step.input().columns().stream()
                .map(
                    field ->
                        separators.containsKey(field.name())
                            ? Field.of(field.name(), "String")
                            : field)
                .toList()));
  }

  private static void comply(Step step) {
    step.parameters()
        .pass("FAST_DATE_CHECK", "STRICT_DATE_CHECK", "IGNORE_TIMEZONE", "EMPTY_IS_NULL");
    Map<String, Parameters.Row> custom = new HashMap<>();
    if (step.is("CUSTOMER")) {
      step.parameters()
          .table("CHECKCOLS")
          .forEach(row -> custom.put(row.get("SCHEMA_COLUMN"), row));
    }
    Map<String, Object> columns = new LinkedHashMap<>();
    for (Field field :
        step.is("CHECK_ANOTHER") ? step.node().columns("OTHER") : step.node().columns()) {
      Parameters.Row row = custom.get(field.name());
      Field old = Field.find(step.input().columns(), field.name());
      String stated =
          row == null
              ? ""
              : row.get("SELECTED_TYPE")
                  .replaceFirst("^(int|long|short|float|double|boolean)$", "String");
      Field due =
          stated.isEmpty() || old == null || !old.isText() ? field : Field.of(field.name(), stated);
      boolean limited = due.isText() && field.length() > 0 && (row == null || row.is("MAX_LENGTH"));
      boolean required = row == null ? !field.nullable() : !row.is("NULLABLE");
      String pattern =
          row == null ? DatePatterns.ofColumn(field, true) : Java.constant(row.get("DATEPATTERN"));
      String type =
          (limited ? "string(" + field.length() + ")" : due.jobType())
              + (required ? " required" : "");
      if (old != null && (limited || required || !due.jobType().equals(old.jobType()))) {
        columns.put(
            field.name(),
            due.isDate() && old.isText()
                ? new Entries().set("type", type).set("pattern", pattern).toMap()
                : type);
      }
    }
    if (columns.isEmpty() && !step.input().columns().isEmpty()) {
      columns.put(step.input().names().get(0), step.input().columns().get(0).jobType());
    }
    same(step, "SchemaComplianceCheck")
        .set("columns", columns)
        .set("emptyIsNull", step.parameters().is("ALL_EMPTY_ARE_NULL", true) ? null : false);
    step.passRowsOn();
  }
}
