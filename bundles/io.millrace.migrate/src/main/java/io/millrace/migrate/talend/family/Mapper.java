package io.millrace.migrate.talend.family;

import io.millrace.api.expression.Reference;
import io.millrace.migrate.Entries;
import io.millrace.migrate.Untranslatable;
import io.millrace.migrate.talend.item.Element;
import io.millrace.migrate.talend.item.Field;
import io.millrace.migrate.talend.item.Link;
import io.millrace.migrate.talend.job.Flow;
import io.millrace.migrate.talend.job.Java;
import io.millrace.migrate.talend.job.Rows;
import io.millrace.migrate.talend.job.Shapes;
import io.millrace.migrate.talend.job.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** tMap. Its link names become those of a Map: row, vars and the lookups' IDs. */
final class Mapper {
  private final Step step;
  private final Element data;
  private final Map<String, List<Field>> inputs = new HashMap<>();
  private final Set<String> outerJoined = new HashSet<>();
  private final List<Element> outputs = new ArrayList<>();
  private boolean computes;
  private boolean joinsInner;

  private Mapper(Step step) {
    this.step = step;
    data = step.node().data();
  }

  static void register(Families families) {
    families.add("tMap", step -> new Mapper(step).translate());
  }

  private void translate() {
    step.parameters().pass("LKUP_PARALLELIZE");
    step.input();
    if (data.all("inputTables").isEmpty()
        && data.all("outputTables").isEmpty()
        && !step.readers().isEmpty()) {
      throw new Untranslatable(
          "its tables are missing, or in the form of a release before 5; open and save the job in a later Talend");
    }
    Map<String, Link> lookups = new HashMap<>();
    step.links().stream().filter(Link::lookup).forEach(link -> lookups.put(link.label(), link));
    filterInput();
    inputs.put("row", step.input().columns());
    Entries keys = step.transform("Map");
    data.all("varTables").forEach(table -> step.rows().call(table.get("name"), "vars"));
    findOutputs();
    Map<String, Object> joins = new LinkedHashMap<>();
    for (Element table : data.all("inputTables")) {
      Link link = lookups.get(table.get("name"));
      if (link != null) {
        Flow flow = step.flowOf(link);
        if (joins.containsKey(flow.link())) {
          flow = new Flow(Shapes.helper(step, "Replicate", "Again", flow).id(), flow.columns());
        }
        joins.put(flow.link(), lookup(table, flow));
      }
    }
    keys.set("lookups", joins).set("vars", variables()).set("outputs", writeOutputs());
    keys.when(step.parameters().is("DIE_ON_ERROR", true) && computes, "dieOnError");
  }

  private void filterInput() {
    for (Element table : data.all("inputTables")) {
      if (step.links().stream()
          .anyMatch(link -> !link.lookup() && link.label().equals(table.get("name")))) {
        step.rows().call(table.get("name"), "row");
        String filter = filter(table);
        if (filter != null) {
          Shapes.Helper helper = Shapes.helper(step, "FilterRow", "Filter", step.input());
          helper.keys().set("condition", filter).set("dieOnError", true);
          step.input(new Flow(helper.id(), step.input().columns()));
        }
      }
    }
  }

  /** Talend computes only the tables that a link takes. */
  private void findOutputs() {
    Set<String> linked = step.readers().stream().map(Link::schema).collect(Collectors.toSet());
    for (Element table : data.all("outputTables")) {
      String name = table.get("name");
      if (linked.contains(table.get("isJoinTableOf"))) {
        step.todo(
            "its table "
                + name
                + " joins the output "
                + table.get("isJoinTableOf")
                + "; add it as an output, and a Unite behind both");
      } else if (!linked.contains(name)) {
        step.remark("the output " + name + " is left out, since no active component reads it");
      } else if (table.is("isErrorRejectTable")) {
        step.todo("its ErrorReject table has no counterpart; read " + step.id() + ".reject");
        step.output(name, new Flow(step.id() + ".reject", step.node().columns(name)));
      } else {
        outputs.add(table);
      }
    }
  }

  private Map<String, Object> lookup(Element table, Flow flow) {
    String name = flow.link().contains(".") ? table.get("name") : flow.link();
    step.rows().call(table.get("name"), name);
    inputs.put(name, flow.columns());
    if (table.get("lookupMode").contains("RELOAD")) {
      step.todo(
          "the lookup "
              + name
              + " is reloaded for each row; load it once, and join on what its query was given");
    }
    Map<String, String> keys = new LinkedHashMap<>();
    boolean nulls = false;
    for (Element entry :
        table.get("matchingMode").equals("ALL_ROWS")
            ? List.<Element>of()
            : table.all("mapperTableEntries")) {
      String java = java(entry.get("expression"));
      if (!java.isEmpty()) {
        keys.put(entry.get("name"), java);
        nulls |= !Field.of(entry).isPrimitive();
      }
    }
    String match =
        switch (keys.isEmpty() ? "ALL_ROWS" : table.get("matchingMode")) {
          case "ALL_ROWS", "ALL_MATCHES" -> null;
          case "FIRST_MATCH" -> "first";
          default -> "last";
        };
    String filter = filter(table);
    joinsInner |= table.is("innerJoin");
    if (!table.is("innerJoin")
        || outputs.stream().anyMatch(output -> output.is("rejectInnerJoin"))) {
      outerJoined.add(name);
    }
    return new Entries()
        .set("as", name.equals(flow.link()) ? null : name)
        .set("keys", keys)
        .set("join", table.is("innerJoin") ? "inner" : null)
        .set("match", match)
        .when(nulls, "matchNulls")
        .set("filter", filter)
        .when(filter != null && match != null, "filterAfterMatch")
        .toMap();
  }

  private Map<String, Object> variables() {
    List<Element> entries =
        data.all("varTables").stream()
            .flatMap(table -> table.all("mapperTableEntries").stream())
            .toList();
    Map<String, Object> variables = new LinkedHashMap<>();
    Set<String> readSoFar = new HashSet<>();
    for (Element entry : entries) {
      Field field = Field.of(entry);
      String java = java(entry.get("expression"));
      Reference.findAll(java).stream()
          .filter(one -> one.variable().equals("vars"))
          .forEach(one -> readSoFar.add(one.member()));
      variables.put(
          field.name(),
          new Entries()
              .set("type", field.jobType())
              .set("initial", readSoFar.contains(field.name()) ? field.unset() : null)
              .set("value", java.isEmpty() ? field.unset() : java)
              .toMap());
    }
    return variables;
  }

  private Map<String, Object> writeOutputs() {
    Map<String, Object> written = new LinkedHashMap<>();
    for (Element table : outputs) {
      String own = table.get("name");
      String name =
          outputs.size() == 1 ? "main" : own.matches("reject|component") ? own + "Rows" : own;
      Map<String, String> values = new HashMap<>();
      for (Element entry : table.all("mapperTableEntries")) {
        String java = java(entry.get("expression"));
        if (!java.isEmpty()) {
          values.put(entry.get("name"), java);
        }
      }
      boolean unmatched = table.is("rejectInnerJoin") && joinsInner;
      boolean rest = table.is("reject");
      Entries output =
          new Entries()
              .set(
                  "takes",
                  unmatched ? rest ? "restAndUnmatched" : "unmatched" : rest ? "rest" : null)
              .set(
                  "filter",
                  table.is("rejectInnerJoin") && !unmatched && !rest ? "false" : filter(table));
      List<Field> columns = new ArrayList<>(step.node().columns(own));
      carryAlong(own, columns, values);
      Shapes.columns(output, columns, values, inputs);
      written.put(name, output.toMap());
      step.output(own, new Flow(name.equals("main") ? step.id() : step.id() + "." + name, columns));
    }
    return written.isEmpty() ? Map.of("main", Map.of()) : written;
  }

  /** In Talend, the next component can still read the tMap's inputs. Here they must be columns. */
  private void carryAlong(String output, List<Field> columns, Map<String, String> values) {
    step.readers().stream()
        .filter(link -> link.schema().equals(output))
        .flatMap(link -> step.job().design().node(link.target()).references())
        .filter(
            read ->
                step.links().stream()
                    .anyMatch(in -> in.carriesRows() && in.label().equals(read.variable())))
        .forEach(
            read -> {
              String java = step.values().java(Reference.spell(read.variable(), read.member()));
              Reference own = Java.reference(java);
              Field field =
                  own == null
                      ? null
                      : Field.find(inputs.getOrDefault(own.variable(), List.of()), own.member());
              if (field != null && values.putIfAbsent(Rows.carried(read), java) == null) {
                columns.add(field.named(Rows.carried(read)).asNullable());
              }
            });
  }

  private @Nullable String filter(Element table) {
    String java = table.is("activateExpressionFilter") ? java(table.get("expressionFilter")) : "";
    return java.isEmpty() ? null : java;
  }

  /** A primitive of a lookup that did not match is zero in Talend. */
  private String java(String expression) {
    String java = step.values().java(expression);
    computes |= !java.isEmpty() && Java.reference(java) == null;
    return Java.replace(
        java,
        reference -> {
          Field field =
              Field.find(inputs.getOrDefault(reference.variable(), List.of()), reference.member());
          return field != null && field.isPrimitive() && outerJoined.contains(reference.variable())
              ? "coalesce("
                  + Reference.spell(reference.variable(), reference.member())
                  + ", "
                  + field.unset()
                  + ")"
              : null;
        });
  }
}
