package io.millrace.migrate.talend.family;

import io.millrace.api.expression.Reference;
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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The small components with one lookup. Each becomes a Map. */
final class Lookups {
  private static final String LOOKUP = "lookup";

  private static final String WHOLE = "all";

  private Lookups() {}

  static void register(Families families) {
    families.add("tJoin", Lookups::join);
    families.add("tReplaceList", Lookups::replace);
    families.add("tFuzzyMatch", Lookups::fuzzy);
    families.add("tIntervalMatch", Lookups::interval);
  }

  private static void join(Step step) {
    Map<String, String> keys = new LinkedHashMap<>();
    step.parameters()
        .table("JOIN_KEY")
        .forEach(row -> keys.put(row.get("LOOKUP_COLUMN"), Java.row(row.get("INPUT_COLUMN"))));
    Map<String, String> values = byPlace(step, step.node().columns());
    Map<String, String> rejected = byPlace(step, step.node().columns("REJECT"));
    for (Parameters.Row row :
        step.is("USE_LOOKUP_COLS")
            ? step.parameters().table("LOOKUP_COLS")
            : List.<Parameters.Row>of()) {
      values.put(row.get("OUTPUT_COLUMN"), looked(row.get("LOOKUP_COLUMN")));
      rejected.remove(row.get("OUTPUT_COLUMN"));
    }
    boolean inner = step.is("USE_INNER_JOIN");
    Map<String, Object> outputs =
        map(
                step,
                lookup(step),
                new Entries()
                    .set("keys", keys)
                    .set("join", inner ? "inner" : null)
                    .set("match", "last")
                    .set("matchNulls", true),
                values)
            .outputs();
    if (step.readers().stream().anyMatch(link -> link.connector().equals("REJECT"))) {
      outputs.put(
          "unmatched",
          output(
              step,
              new Entries()
                  .set("takes", inner ? "unmatched" : null)
                  .set("filter", inner ? null : "false"),
              step.node().columns("REJECT"),
              rejected));
      step.output("REJECT", new Flow(step.id() + ".unmatched", step.node().columns("REJECT")));
    }
  }

  /** A tJoin gives each column the input's in the same place, whatever its name. */
  private static Map<String, String> byPlace(Step step, List<Field> columns) {
    Map<String, String> values = new HashMap<>();
    List<String> names = step.input().names();
    for (int index = 0; index < columns.size(); index++) {
      values.put(
          columns.get(index).name(),
          index < names.size() ? Java.row(names.get(index)) : columns.get(index).unset());
    }
    return values;
  }

  private static void replace(Step step) {
    Parameters parameters = step.parameters();
    Map<String, String> values = new HashMap<>();
    for (Parameters.Row row : parameters.table("COLUMN_OPTIONS")) {
      String column = row.get("SCHEMA_COLUMN");
      if (row.is("REPLACE") && (row.is("GLOB") || !step.input().column(column).isText())) {
        step.todo("it replaces in " + column + " by globs, or that is no text");
      } else if (row.is("REPLACE")) {
        values.put(
            column,
            "routines.LookupTexts.replace(%s, %s, %b)"
                .formatted(Java.row(column), looked(WHOLE), row.is("CASE_INSENSITIVE")));
      }
    }
    map(
        step,
        whole(
            step,
            parameters.get("LOOKUP_SEARCH_COLUMN"),
            parameters.get("LOOKUP_REPLACEMENT_COLUMN")),
        new Entries().set("match", "last"),
        values);
  }

  private static void fuzzy(Step step) {
    Parameters parameters = step.parameters();
    if (!parameters.get("MATCHING_TYPE").contains("Levenshtein")) {
      throw new Untranslatable(
          "it matches by sound, and only Levenshtein's distance is carried over");
    }
    String column = parameters.get("LOOKUP_COLUMN");
    String found = "((List<?>) vars.nearest)";
    String matching =
        step.is("GET_UNIQUE")
            ? "(String) " + found + ".get(1)"
            : "join("
                + step.values().java(parameters.get("ITEMSEPARATOR"))
                + ", "
                + found
                + ".stream().skip(1).toArray())";
    String nearest =
        "routines.LookupTexts.nearest(%s, %s, %s, %s, %b)"
            .formatted(
                Java.row(parameters.get("MATCH")),
                looked(WHOLE),
                bound(step, "MIN"),
                bound(step, "MAX"),
                !step.is("CASE_SENSITIVE"));
    map(
            step,
            whole(step, column, column),
            new Entries().set("match", "last"),
            Map.of(
                "VALUE",
                found + ".isEmpty() ? null : (String) " + found + ".get(0)",
                "MATCHING",
                found + ".isEmpty() ? null : " + matching))
        .keys()
        .set(
            "vars",
            Map.of("nearest", new Entries().set("type", "object").set("value", nearest).toMap()));
  }

  private static String bound(Step step, String setting) {
    String java = step.values().java(step.parameters().get(setting));
    return java.isEmpty() ? "0" : java;
  }

  /** Gives each row of the lookup the same map from one of its columns to another. */
  private static Flow whole(Step step, String key, String value) {
    Shapes.Helper all = Shapes.helper(step, "JavaFlex", "List", lookup(step));
    List<Field> columns = List.of(Field.of(WHOLE, "Object"));
    all.keys()
        .set("schema", Schemas.plain(columns))
        .set("start", "var all = new LinkedHashMap<Object, Object>();")
        .set(
            "main",
            "all.put(%s, %s);\nout.%s = all;".formatted(Java.row(key), Java.row(value), WHOLE));
    return new Flow(all.id(), columns);
  }

  private static Flow lookup(Step step) {
    return step.flowOf(
        step.links().stream()
            .filter(Link::lookup)
            .findFirst()
            .orElseThrow(() -> new Untranslatable("it has no lookup")));
  }

  private static void interval(Step step) {
    Parameters parameters = step.parameters();
    String value = Java.row(parameters.get("MAIN_COLUMN"));
    String form =
        step.input().column(parameters.get("MAIN_COLUMN")).isNumber()
            ? "(%3$s == null || %1$s %2$s %3$s)"
            : "(%3$s == null || %1$s.compareTo(%3$s) %2$s 0)";
    String filter =
        String.join(
            " && ",
            "!isNull(" + value + ")",
            form.formatted(
                value,
                step.is("LOOKUP_MIN_BOUNDS") ? ">=" : ">",
                looked(parameters.get("LOOKUP_MIN"))),
            form.formatted(
                value,
                step.is("LOOKUP_MAX_BOUNDS") ? "<=" : "<",
                looked(parameters.get("LOOKUP_MAX"))));
    map(
        step,
        lookup(step),
        new Entries().set("filter", filter).set("match", "first"),
        Map.of("LOOKUP", looked(parameters.get("LOOKUP_COLUMN"))));
  }

  private static String looked(String column) {
    return Reference.spell(LOOKUP, column);
  }

  private record Made(Entries keys, Map<String, Object> outputs) {}

  private static Made map(Step step, Flow rows, Entries lookup, Map<String, String> values) {
    Entries keys = step.transform("Map");
    Map<String, Object> outputs = new LinkedHashMap<>();
    outputs.put("main", output(step, new Entries(), step.node().columns(), values));
    keys.set("lookups", Map.of(rows.link(), lookup.set("as", LOOKUP).toMap()))
        .set("outputs", outputs);
    step.output(new Flow(step.id(), step.node().columns()));
    return new Made(keys, outputs);
  }

  private static Object output(
      Step step, Entries output, List<Field> columns, Map<String, String> looked) {
    Map<String, String> values = new HashMap<>(looked);
    step.input().names().forEach(name -> values.putIfAbsent(name, Java.row(name)));
    columns.stream()
        .filter(
            field ->
                field.isPrimitive() && looked.getOrDefault(field.name(), "").startsWith(LOOKUP))
        .forEach(
            field ->
                values.put(
                    field.name(),
                    "coalesce(" + looked.get(field.name()) + ", " + field.unset() + ")"));
    Shapes.columns(output, columns, values, Map.of("row", step.input().columns()));
    return output.toMap();
  }
}
