package io.millrace.migrate.talend.family;

import io.millrace.api.expression.Reference;
import io.millrace.migrate.Entries;
import io.millrace.migrate.Untranslatable;
import io.millrace.migrate.talend.item.Field;
import io.millrace.migrate.talend.item.Link;
import io.millrace.migrate.talend.item.Parameters;
import io.millrace.migrate.talend.job.Flow;
import io.millrace.migrate.talend.job.Java;
import io.millrace.migrate.talend.job.Shapes;
import io.millrace.migrate.talend.job.Step;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The small components with one lookup. Each becomes a Map. */
final class Lookups {
  private static final String LOOKUP = "lookup";

  private Lookups() {}

  static void join(Step step) {
    Map<String, String> keys = new LinkedHashMap<>();
    step.parameters()
        .table("JOIN_KEY")
        .forEach(row -> keys.put(row.get("LOOKUP_COLUMN"), Java.row(row.get("INPUT_COLUMN"))));
    Map<String, String> values = new HashMap<>();
    if (step.is("USE_LOOKUP_COLS")) {
      step.parameters()
          .table("LOOKUP_COLS")
          .forEach(row -> values.put(row.get("OUTPUT_COLUMN"), looked(row.get("LOOKUP_COLUMN"))));
    }
    boolean inner = step.is("USE_INNER_JOIN");
    Map<String, Object> outputs =
        map(
            step,
            new Entries()
                .set("keys", keys)
                .set("join", inner ? "inner" : null)
                .set("match", "last")
                .set("matchNulls", true),
            values);
    if (step.readers().stream().anyMatch(link -> link.connector().equals("REJECT"))) {
      outputs.put(
          "unmatched",
          output(
              step,
              new Entries()
                  .set("takes", inner ? "unmatched" : null)
                  .set("filter", inner ? null : "false"),
              step.node().columns("REJECT"),
              Map.of()));
      step.output("REJECT", new Flow(step.id() + ".unmatched", step.node().columns("REJECT")));
    }
  }

  static void replace(Step step) {
    List<Parameters.Row> rows =
        step.parameters().table("COLUMN_OPTIONS").stream()
            .filter(row -> row.is("REPLACE"))
            .toList();
    if (rows.size() != 1 || rows.get(0).is("CASE_INSENSITIVE")) {
      throw new Untranslatable(
          "it replaces in several columns, or in any case; use a Map with a lookup for each");
    }
    String column = rows.get(0).get("SCHEMA_COLUMN");
    String search = step.parameters().get("LOOKUP_SEARCH_COLUMN");
    map(
        step,
        new Entries().set("keys", Map.of(search, Java.row(column))).set("match", "last"),
        Map.of(
            column,
            looked(search)
                + " == null ? "
                + Java.row(column)
                + " : "
                + looked(step.parameters().get("LOOKUP_REPLACEMENT_COLUMN"))));
  }

  static void interval(Step step) {
    Parameters parameters = step.parameters();
    String value = Java.row(parameters.get("MAIN_COLUMN"));
    String filter =
        (step.input().column(parameters.get("MAIN_COLUMN")).isNumber()
                ? "%s %s %s && %s %s %s"
                : "%1$s.compareTo(%3$s) %2$s 0 && %4$s.compareTo(%6$s) %5$s 0")
            .formatted(
                value,
                step.is("LOOKUP_MIN_BOUNDS") ? ">=" : ">",
                looked(parameters.get("LOOKUP_MIN")),
                value,
                step.is("LOOKUP_MAX_BOUNDS") ? "<=" : "<",
                looked(parameters.get("LOOKUP_MAX")));
    map(
        step,
        new Entries().set("filter", filter).set("match", "first"),
        Map.of("LOOKUP", looked(parameters.get("LOOKUP_COLUMN"))));
  }

  private static String looked(String column) {
    return Reference.spell(LOOKUP, column);
  }

  /** Returns the outputs. */
  private static Map<String, Object> map(Step step, Entries lookup, Map<String, String> values) {
    Entries keys = step.transform("Map");
    Link link =
        step.links().stream()
            .filter(Link::lookup)
            .findFirst()
            .orElseThrow(() -> new Untranslatable("it has no lookup"));
    Map<String, Object> outputs = new LinkedHashMap<>();
    outputs.put("main", output(step, new Entries(), step.node().columns(), values));
    keys.set("lookups", Map.of(step.flowOf(link).link(), lookup.set("as", LOOKUP).toMap()))
        .set("outputs", outputs);
    step.output(new Flow(step.id(), step.node().columns()));
    return outputs;
  }

  private static Object output(
      Step step, Entries output, List<Field> columns, Map<String, String> looked) {
    Map<String, String> values = new HashMap<>(looked);
    step.input().names().forEach(name -> values.putIfAbsent(name, Java.row(name)));
    columns.stream()
        .filter(field -> field.isPrimitive() && looked.containsKey(field.name()))
        .forEach(
            field ->
                values.put(
                    field.name(),
                    "coalesce(" + looked.get(field.name()) + ", " + field.unset() + ")"));
    Shapes.columns(output, columns, values, Map.of("row", step.input().columns()));
    return output.toMap();
  }
}
